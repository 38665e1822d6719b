"""How blocks nest. Their shapes alone say so, so a plain list of blocks is a tree in every format and store."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pageseg.box_pairs import near_pairs
from pageseg.boxes import areas
from pageseg.geometry import Block, edges_of

TOP = -1
"""The parent of a block that lies in no other."""
TOLERANCE = 1
"""In pixels: how far blocks may overlap and still lie apart, or a block stick out of its parent."""
# Fractional coordinates add up with rounding noise.
_SLACK = TOLERANCE + 1e-6


def parents(blocks: Sequence[Block]) -> list[int]:
    """For each block, the index of the smallest one that it lies in, or `TOP`. Of equals, the first."""
    edges, sizes = edges_of(blocks), np.array([block.area for block in blocks], dtype=np.float64)
    found = np.full(len(blocks), TOP)
    for inner, outer in near_pairs(edges, edges):
        held = are_held(blocks, edges, inner, outer)
        children, holders = smallest_holders(inner[held], outer[held], sizes)
        found[children] = holders
    return found.tolist()


def smallest_holders(
    inner: NDArray[np.intp], outer: NDArray[np.intp], sizes: NDArray[np.float64]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Of pairs of indices into `sizes`: each inner one once, with its smallest outer one. Of equals, the first."""
    order = np.lexsort((outer, sizes[outer], inner))
    children, firsts = np.unique(inner[order], return_index=True)
    return children, outer[order][firsts]


def are_held(
    blocks: Sequence[Block], edges: NDArray[np.float64], inner: NDArray[np.intp], outer: NDArray[np.intp]
) -> NDArray[np.bool_]:
    """For pairs of indices into the blocks and their edges: whether the one lies in the other's box and polygons."""
    held = lies_in(edges[inner], edges[outer])
    polygons = [index for index in np.unique(outer[held]).tolist() if blocks[index].polygons]
    for pair in np.flatnonzero(held & np.isin(outer, polygons)).tolist():
        shape = blocks[outer[pair]].to_shape().buffer(_SLACK, join_style="mitre")
        held[pair] = shape.covers(blocks[inner[pair]].to_shape())
    return held


def lies_in(inner: NDArray[np.float64], outer: NDArray[np.float64]) -> NDArray[np.bool_]:
    """For rows of edges. Two boxes that each fit in the other are one box drawn twice: neither lies in the other."""
    margins = (inner - outer) * (1, 1, -1, -1)
    return (margins >= -_SLACK).all(axis=-1) & (margins > _SLACK).any(axis=-1) & (areas(inner) < areas(outer))


def levels(parent_of: Sequence[int]) -> list[int]:
    """Each block's level, from 1 at the top."""
    found = [0] * len(parent_of)
    for start in range(len(parent_of)):
        path, index = [], start
        while index != TOP and not found[index]:
            path.append(index)
            index = parent_of[index]
        for level, member in enumerate(reversed(path), 1 if index == TOP else found[index] + 1):
            found[member] = level
    return found


def from_the_top(parent_of: Sequence[int]) -> list[int]:
    """The indices level by level, so each parent is before its children."""
    return sorted(range(len(parent_of)), key=levels(parent_of).__getitem__)


def depth(blocks: Sequence[Block]) -> int:
    """The number of levels. It is 1 for flat blocks."""
    return max(levels(parents(blocks)), default=0)


def top_level(blocks: Sequence[Block]) -> list[Block]:
    return down_to(blocks, 1)


def leaves(blocks: Sequence[Block]) -> list[Block]:
    return down_to(blocks, len(blocks))


def down_to(blocks: Sequence[Block], level: int) -> list[Block]:
    """The flat segmentation at a level: its blocks, and those above it that hold none."""
    return cut_at(blocks, parents(blocks), level)


def cut_at(blocks: Sequence[Block], parent_of: Sequence[int], level: int) -> list[Block]:
    """`down_to`, for a caller that takes several levels and finds the parents once."""
    holders = set(parent_of)
    return [
        block
        for index, (block, own) in enumerate(zip(blocks, levels(parent_of), strict=True))
        if own == level or (own < level and index not in holders)
    ]
