"""Comparing a segmentation with another block by block, by the similarity that the votes use."""

from collections.abc import Sequence
from dataclasses import dataclass

from pageseg.consensus.similar_blocks import DEFAULT_TOLERANCE, group_blocks
from pageseg.geometry import Block


@dataclass(frozen=True, slots=True)
class Comparison:
    """Blocks are given by their index: `extra` in the segmentation, and `missed` in the truth."""

    matched: dict[int, int]
    relabelled: dict[int, int]
    """The matches whose label is not the one that the truth gives."""
    extra: list[int]
    missed: list[int]

    @property
    def errors(self) -> int:
        return len(self.extra) + len(self.missed)

    @property
    def f1(self) -> float:
        return 2 * len(self.matched) / (2 * len(self.matched) + self.errors) if self.errors else 1.0


def matches(blocks: Sequence[Block], truth: Sequence[Block], tolerance: float = DEFAULT_TOLERANCE) -> dict[int, int]:
    """For each block that has one, its similar block of the truth. The nearest pairs are taken first."""
    pairs = (dict(group) for group in group_blocks([blocks, truth], tolerance) if len(group) == 2)
    return dict(sorted((pair[0], pair[1]) for pair in pairs))


def compare(blocks: Sequence[Block], truth: Sequence[Block], tolerance: float = DEFAULT_TOLERANCE) -> Comparison:
    matched = matches(blocks, truth, tolerance)
    return Comparison(
        matched,
        {own: true for own, true in matched.items() if truth[true].label not in (None, blocks[own].label)},
        sorted(set(range(len(blocks))) - matched.keys()),
        sorted(set(range(len(truth))) - set(matched.values())),
    )
