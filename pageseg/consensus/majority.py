"""The `majority` method: the blocks that more than half of the contributors drew, and everybody's scores."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_low
from typing import NamedTuple

from pageseg.consensus.overlap_trim import trim_overlaps
from pageseg.consensus.result import VotedBlock
from pageseg.consensus.similar_blocks import DEFAULT_TOLERANCE, group_blocks
from pageseg.geometry import Block


class Votes(NamedTuple):
    """How many contributors, its own included, drew a block, and how many of them gave it its label."""

    geometric: int
    semantic: int


@dataclass(frozen=True, slots=True)
class Tally:
    best: tuple[VotedBlock, ...]
    votes: tuple[tuple[Votes, ...], ...]
    """For each segmentation, in the order given, the votes of each of its blocks."""


def majority(segmentations: Sequence[Sequence[Block]], tolerance: float = DEFAULT_TOLERANCE) -> tuple[VotedBlock, ...]:
    """The best segmentation, from one segmentation for each contributor."""
    return tally(segmentations, tolerance).best


def tally(segmentations: Sequence[Sequence[Block]], tolerance: float = DEFAULT_TOLERANCE) -> Tally:
    votes = [[Votes(0, 0)] * len(blocks) for blocks in segmentations]
    kept = []
    for group in group_blocks(segmentations, tolerance):
        blocks = [segmentations[person][index] for person, index in group]
        labels = Counter(block.label for block in blocks if block.label is not None)
        by_label = {label: Votes(len(group), labels.get(label or "", 0)) for label in (None, *labels)}
        for (person, index), block in zip(group, blocks, strict=True):
            votes[person][index] = by_label[block.label]
        if 2 * len(group) > len(segmentations):
            label = min(labels, key=lambda name: (-labels[name], name), default=None)
            kept.append(VotedBlock(_median_block(blocks, label), *by_label[label]))
    return Tally(trim_overlaps(sorted(kept, key=_by_support)), tuple(map(tuple, votes)))


def score(votes: Sequence[Votes]) -> int:
    """A segmentation's score: the sum of its blocks' two scores."""
    return sum(geometric + semantic for geometric, semantic in votes)


def support(votes: Sequence[Votes]) -> int:
    """The part of the score that comes from other people, which is what score boards count."""
    return sum(geometric - 1 + max(semantic - 1, 0) for geometric, semantic in votes)


def _median_block(blocks: Sequence[Block], label: str | None) -> Block:
    return Block.from_edges(
        median_low(block.x for block in blocks),
        median_low(block.y for block in blocks),
        median_low(block.right for block in blocks),
        median_low(block.bottom for block in blocks),
        label,
    )


def _by_support(voted: VotedBlock) -> tuple[float | str, ...]:
    block = voted.block
    return -voted.geometric_score, -voted.semantic_score, -block.area, block.y, block.x, block.width, block.label or ""
