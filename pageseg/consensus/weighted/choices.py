"""A vote as choices for a reviewer: the variants of each block, and the segmentation that some of them make."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pageseg.box_pairs import near_each
from pageseg.consensus.overlap_trim import trim_overlaps
from pageseg.consensus.result import VotedBlock
from pageseg.consensus.weighted.page_vote import Variant
from pageseg.consensus.weighted.poll import RIVAL_SHARE
from pageseg.errors import InputError
from pageseg.geometry import Block, edges_of


def by_place(variants: Sequence[Variant]) -> list[list[Variant]]:
    """In reading order. A kept variant leads a place, and any other joins the leader that it is most like."""
    ordered = sorted(variants, key=lambda variant: not variant.is_kept)
    edges, leads = edges_of(variant.block for variant in ordered), np.zeros(len(ordered), dtype=np.bool_)
    places: dict[int, list[Variant]] = {}
    for index, (variant, near) in enumerate(zip(ordered, near_each(edges, edges), strict=True)):
        leaders = near[leads[near]]
        shared, areas = _shared_areas(variant.block, edges[leaders])
        likeness = shared / (areas + variant.block.area - shared) * _is_deep(variant.block, shared, areas)
        if variant.is_kept or not likeness.any():
            places[index], leads[index] = [variant], True
        else:
            places[leaders[likeness.argmax()]].append(variant)
    return sorted(places.values(), key=lambda place: (place[0].block.y, place[0].block.x))


def assemble(chosen: dict[str, Block]) -> list[Block]:
    """From blocks by name. Slight overlaps are trimmed off the larger block, and a deep one is refused."""
    names, blocks = list(chosen), list(chosen.values())
    edges = edges_of(blocks)
    for index, near in enumerate(near_each(edges, edges)):
        earlier = near[near < index]
        deep = _is_deep(blocks[index], *_shared_areas(blocks[index], edges[earlier]))
        if deep.any():
            raise Clash(names[earlier[deep.argmax()]], names[index])
    by_size = sorted(blocks, key=lambda block: block.area)
    return [voted.block for voted in trim_overlaps([VotedBlock(block, 1, 1) for block in by_size])]


class Clash(InputError):
    def __init__(self, first: str, second: str) -> None:
        super().__init__(f"{first} and {second} cover the same part of the page. Choose one of them.")
        self.first, self.second = first, second


def _shared_areas(block: Block, edges: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """What each of these boxes shares with the block, and its own area."""
    sides = np.minimum(edges[:, 2:], (block.right, block.bottom)) - np.maximum(edges[:, :2], (block.x, block.y))
    return sides.clip(min=0).prod(axis=1), (edges[:, 2:] - edges[:, :2]).prod(axis=1)


def _is_deep(block: Block, shared: NDArray[np.float64], areas: NDArray[np.float64]) -> NDArray[np.bool_]:
    return shared > RIVAL_SHARE * np.minimum(areas, block.area)
