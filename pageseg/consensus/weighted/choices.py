"""A vote as choices for a reviewer: the variants of each block, and the segmentation that some of them make."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pageseg.consensus.result import VotedBlock
from pageseg.consensus.trimming import trim_overlaps
from pageseg.consensus.weighted.poll import RIVAL_SHARE
from pageseg.consensus.weighted.voting import Variant
from pageseg.errors import InputError
from pageseg.geometry import Block, edges_of


def by_place(variants: Sequence[Variant]) -> list[list[Variant]]:
    """In reading order. A kept variant leads a place, and any other joins the leader that it is most like."""
    places: list[list[Variant]] = []
    for variant in sorted(variants, key=lambda variant: not variant.is_kept):
        leaders = [place[0].block for place in places]
        shared, areas = _shared_areas(variant.block, leaders)
        likeness = shared / (areas + variant.block.area - shared) * _is_deep(variant.block, shared, areas)
        if variant.is_kept or not likeness.any():
            places.append([variant])
        else:
            places[likeness.argmax()].append(variant)
    return sorted(places, key=lambda place: (place[0].block.y, place[0].block.x))


def assemble(chosen: dict[str, Block]) -> list[Block]:
    """From blocks by name. Slight overlaps are trimmed off the larger block, and a deep one is refused."""
    names, blocks = list(chosen), list(chosen.values())
    for index, block in enumerate(blocks):
        deep = _is_deep(block, *_shared_areas(block, blocks[:index]))
        if deep.any():
            raise Clash(names[deep.argmax()], names[index])
    by_size = sorted(blocks, key=lambda block: block.area)
    return [voted.block for voted in trim_overlaps([VotedBlock(block, 1, 1) for block in by_size])]


class Clash(InputError):
    def __init__(self, first: str, second: str) -> None:
        super().__init__(f"{first} and {second} cover the same part of the page. Choose one of them.")
        self.first, self.second = first, second


def _shared_areas(block: Block, others: Sequence[Block]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """What each of the others shares with the block, and its own area."""
    edges = edges_of(others)
    sides = np.minimum(edges[:, 2:], (block.right, block.bottom)) - np.maximum(edges[:, :2], (block.x, block.y))
    return sides.clip(min=0).prod(axis=1), (edges[:, 2:] - edges[:, :2]).prod(axis=1)


def _is_deep(block: Block, shared: NDArray[np.float64], areas: NDArray[np.float64]) -> NDArray[np.bool_]:
    return shared > RIVAL_SHARE * np.minimum(areas, block.area)
