"""Comparing a segmentation with another block by block, by the similarity that the votes use."""

from collections.abc import Sequence
from dataclasses import dataclass

from pageseg.box_pairs import near_pairs
from pageseg.consensus.box_relations import are_versions
from pageseg.consensus.drawn_tree import DrawnTree, group_trees
from pageseg.consensus.similar_blocks import DEFAULT_TOLERANCE, Member, group_blocks
from pageseg.geometry import Block, edges_of


@dataclass(frozen=True, slots=True)
class Comparison:
    """Blocks are given by their index: `extra` in the segmentation, and `missed` in the truth."""

    matched: dict[int, int]
    relabelled: dict[int, int]
    """The matches whose label is not the one that the truth gives."""
    extra: list[int]
    missed: list[int]
    spare: list[int]
    """Nested blocks at a level that the truth does not have there. They are neither right nor wrong."""

    @property
    def errors(self) -> int:
        return len(self.extra) + len(self.missed)

    @property
    def f1(self) -> float:
        return 2 * len(self.matched) / (2 * len(self.matched) + self.errors) if self.errors else 1.0


def matches(blocks: Sequence[Block], truth: Sequence[Block], tolerance: float = DEFAULT_TOLERANCE) -> dict[int, int]:
    """For each block that has one, its similar block of the truth. The nearest pairs are taken first."""
    return _pairs(group_blocks([blocks, truth], tolerance))


def compare(
    blocks: Sequence[Block], truth: Sequence[Block], tolerance: float = DEFAULT_TOLERANCE, *, nested: bool = True
) -> Comparison:
    """Blocks match at any level. `nested=False` takes blocks that lie inside one another for overlaps."""
    tree = DrawnTree(blocks, tolerance, nested=nested)
    matched = _pairs(group_trees([tree, DrawnTree(truth, tolerance, nested=nested)], tolerance))
    missed = sorted(set(range(len(truth))) - set(matched.values()))
    others = sorted(tree.other_levels(matched) - matched.keys())
    spare = _unopposed(blocks, others, [truth[index] for index in missed]) if others else []
    return Comparison(
        matched,
        {own: true for own, true in matched.items() if truth[true].label not in (None, blocks[own].label)},
        sorted(set(range(len(blocks))) - matched.keys() - set(spare)),
        missed,
        spare,
    )


def _pairs(groups: Sequence[Sequence[Member]]) -> dict[int, int]:
    pairs = (dict(group) for group in groups if len(group) == 2)
    return dict(sorted((pair[0], pair[1]) for pair in pairs))


def _unopposed(blocks: Sequence[Block], indices: Sequence[int], missed: Sequence[Block]) -> list[int]:
    """Those that are no failed attempt at a missed block."""
    own, true = edges_of(blocks[index] for index in indices), edges_of(missed)
    opposed = set()
    for one, other in near_pairs(own, true):
        opposed.update(one[are_versions(own[one], true[other])].tolist())
    return [index for number, index in enumerate(indices) if number not in opposed]
