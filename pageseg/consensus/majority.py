"""The `majority` method: the blocks that more than half of the contributors drew, and everybody's scores."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from statistics import median_low
from typing import NamedTuple

from pageseg.consensus.drawn_tree import DrawnTree, group_trees
from pageseg.consensus.overlap_trim import trim_overlaps
from pageseg.consensus.result import VotedBlock
from pageseg.consensus.similar_blocks import DEFAULT_TOLERANCE
from pageseg.consensus.tree_vote import Candidate, check_granularity, voted_tree
from pageseg.geometry import Block


class Votes(NamedTuple):
    """How many contributors, its own included, drew a block, and how many of them gave it its label."""

    geometric: int
    semantic: int


_NO_VOTES = Votes(0, 0)


@dataclass(frozen=True, slots=True)
class Tally:
    best: tuple[VotedBlock, ...]
    votes: tuple[tuple[Votes, ...], ...]
    """For each segmentation, in the order given, the votes of each of its blocks. A near-copy has none."""


def majority(
    segmentations: Sequence[Sequence[Block]],
    tolerance: float = DEFAULT_TOLERANCE,
    *,
    nested: bool = True,
    granularity: int = 0,
) -> tuple[VotedBlock, ...]:
    """The best segmentation, from one segmentation for each contributor.

    Where somebody's blocks lie inside one another it is a tree, with no more top-level blocks than `granularity`
    allows. `nested=False` takes such blocks for overlaps, and always gives flat ones.
    """
    return tally(segmentations, tolerance, nested=nested, granularity=granularity).best


def tally(
    segmentations: Sequence[Sequence[Block]],
    tolerance: float = DEFAULT_TOLERANCE,
    *,
    nested: bool = True,
    granularity: int = 0,
) -> Tally:
    check_granularity(granularity)
    trees = [DrawnTree(blocks, tolerance, nested=nested) for blocks in segmentations]
    depth = max((tree.depth for tree in trees), default=1)
    votes = [[_NO_VOTES] * len(blocks) for blocks in segmentations]
    candidates = []
    for group in group_trees(trees, tolerance):
        drawn = {person: segmentations[person][index] for person, index in group}
        labels = Counter(block.label for block in drawn.values() if block.label is not None)
        by_label = {label: Votes(len(group), labels.get(label or "", 0)) for label in (None, *labels)}
        for person, index in group:
            votes[person][index] = by_label[drawn[person].label]
        if depth > 1 or 2 * len(group) > len(trees):
            label = min(labels, key=lambda name: (-labels[name], name), default=None)
            candidates.append((VotedBlock(_median_block(drawn.values(), label), *by_label[label]), drawn))
    candidates.sort(key=lambda candidate: _by_support(candidate[0]))
    if depth == 1:
        return Tally(trim_overlaps([voted for voted, _ in candidates]), tuple(map(tuple, votes)))
    ranked = [Candidate(voted.block, drawn, 2 * len(drawn) > len(trees)) for voted, drawn in candidates]
    best = (replace(candidates[each][0], block=block) for each, block in voted_tree(ranked, granularity, depth).items())
    return Tally(tuple(best), tuple(map(_without_near_copies, trees, votes)))


def score(votes: Sequence[Votes]) -> int:
    """A segmentation's score: the sum of its blocks' two scores."""
    return sum(geometric + semantic for geometric, semantic in votes)


def support(votes: Sequence[Votes]) -> int:
    """The part of the score that comes from other people, which is what score boards count."""
    return sum(max(geometric - 1, 0) + max(semantic - 1, 0) for geometric, semantic in votes)


def _without_near_copies(tree: DrawnTree, votes: Sequence[Votes]) -> tuple[Votes, ...]:
    """Of blocks that are near-copies of one another only one scores, chosen so that their author gets the most."""
    counted = list(votes)
    for stack in tree.stacks:
        # The best choice among the first so many, after its support and its score.
        choices: list[tuple[int, int, tuple[int, ...]]] = [(0, 0, ())]
        unlike = 0
        for index in stack:
            while stack[unlike] != index and not tree.is_near_copy(index, stack[unlike]):
                unlike += 1
            points, total, chosen = choices[unlike]
            with_it = points + support([votes[index]]), total + score([votes[index]]), (*chosen, index)
            choices.append(max(choices[-1], with_it, key=lambda choice: choice[:2]))
        for index in set(stack) - set(choices[-1][2]):
            counted[index] = _NO_VOTES
    return tuple(counted)


def _median_block(blocks: Collection[Block], label: str | None) -> Block:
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
