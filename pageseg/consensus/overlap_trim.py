"""Making the kept blocks of a vote disjoint."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pageseg.box_pairs import near_each
from pageseg.consensus.result import VotedBlock
from pageseg.geometry import Block, edges_of

# Trimming a fractional edge may move the opposite one by its rounding.
_MARGINS = (-1e-6, -1e-6, 1e-6, 1e-6)


def trim_overlaps(by_support: Sequence[VotedBlock]) -> tuple[VotedBlock, ...]:
    """Earlier blocks stay whole, and later ones keep their largest free rectangle. The result is in reading order."""
    parts = free_parts([voted.block for voted in by_support])
    kept = (
        by_support[index] if block is by_support[index].block else replace(by_support[index], block=block)
        for index, block in parts.items()
    )
    return tuple(sorted(kept, key=lambda voted: (voted.block.y, voted.block.x)))


def free_parts(by_support: Sequence[Block]) -> dict[int, Block]:
    """By its index, what the earlier ones leave of each block, if anything."""
    kept: dict[int, Block] = {}
    edges = edges_of(by_support)
    is_kept = np.zeros(len(edges), dtype=np.bool_)
    for index, near in enumerate(near_each(edges + _MARGINS, edges.copy())):
        block, earlier = by_support[index], near[is_kept[near]]
        if len(earlier):
            left, top, right, bottom = edges[earlier].T
            hits = (left < block.right) & (right > block.x) & (top < block.bottom) & (bottom > block.y)
            for other in earlier[hits].tolist():
                block = _largest_part_outside(block, kept[other])
        if block.width > 0 and block.height > 0:
            edges[index], is_kept[index] = (block.x, block.y, block.right, block.bottom), True
            kept[index] = block
    return kept


def _largest_part_outside(block: Block, obstacle: Block) -> Block:
    left, top, right, bottom = block.x, block.y, block.right, block.bottom
    if min(right, obstacle.right) <= max(left, obstacle.x) or min(bottom, obstacle.bottom) <= max(top, obstacle.y):
        return block
    parts = (
        (left, top, right, max(top, obstacle.y)),
        (left, min(bottom, obstacle.bottom), right, bottom),
        (left, top, max(left, obstacle.x), bottom),
        (min(right, obstacle.right), top, right, bottom),
    )
    return max((Block.from_edges(*part, block.label) for part in parts), key=lambda part: part.area)
