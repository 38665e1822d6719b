"""Making the kept blocks of a vote disjoint."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pageseg.consensus.result import VotedBlock
from pageseg.geometry import Block


def trim_overlaps(by_support: Sequence[VotedBlock]) -> tuple[VotedBlock, ...]:
    """Earlier blocks stay whole, and later ones keep their largest free rectangle. The result is in reading order."""
    kept: list[VotedBlock] = []
    edges = np.empty((len(by_support), 4))
    for voted in by_support:
        block = voted.block
        left, top, right, bottom = edges[: len(kept)].T
        hits = (left < block.right) & (right > block.x) & (top < block.bottom) & (bottom > block.y)
        for index in np.flatnonzero(hits).tolist():
            block = _largest_part_outside(block, kept[index].block)
        if block.width > 0 and block.height > 0:
            edges[len(kept)] = (block.x, block.y, block.right, block.bottom)
            kept.append(replace(voted, block=block))
    return tuple(sorted(kept, key=lambda voted: (voted.block.y, voted.block.x)))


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
