"""One page's segmentations as votes for candidate blocks. This is the slow part, and needs no weights."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from pageseg.consensus.box_relations import are_versions, overlap_deeply
from pageseg.consensus.comparison import matches
from pageseg.consensus.drawn_tree import DrawnTree, group_trees
from pageseg.consensus.similar_blocks import DEFAULT_TOLERANCE, Member
from pageseg.consensus.tree_vote import check_granularity
from pageseg.geometry import Block, edges_of

NO_LABEL = -1
NO_BLOCK = -2
UNKNOWN = -3

_MOST_RIVALS = 12
_ROWS_AT_ONCE = 256


@dataclass(frozen=True, slots=True)
class Poll:
    people: tuple[str, ...]
    labels: tuple[str, ...]
    votes: NDArray[np.int32]
    """A row for each drawn block, in the order of the candidates: its candidate, its person and its label."""
    edges: NDArray[np.float64]
    """Each vote's left, top, right and bottom."""
    rivals: NDArray[np.int32]
    """Rows of a candidate and another that takes its place: they overlap deeply, and nobody drew both."""
    answers: NDArray[np.int32]
    """What the reference says of each candidate: a label, NO_LABEL or NO_BLOCK. UNKNOWN with no reference."""
    undrawn: int = 0
    """The reference's blocks that nobody drew."""
    depth: int = 1
    """The most levels that anybody drew."""
    granularity: int = 0
    """It limits a tree's top-level blocks."""
    spare: tuple[int, ...] = ()
    """The candidates at a level that most people, or the reference, left out there. They tell nothing of anybody."""

    @property
    def agreement(self) -> float | None:
        """The block F1 between two of the people, pooled over all pairs."""
        if len(self.people) < 2 or not len(self.votes):
            return None
        sizes = np.bincount(self.votes[:, 0])
        return float((sizes * (sizes - 1)).sum() / (len(self.votes) * (len(self.people) - 1)))

    @property
    def is_unanimous(self) -> bool:
        """Everybody drew the same blocks, and gave them the same labels."""
        return self.agreement == 1 and len(np.unique(self.votes[:, [0, 2]], axis=0)) == len(self.answers)

    def without_spare(self) -> Poll:
        if not self.spare:
            return self
        stays = np.isin(np.arange(len(self.answers)), self.spare, invert=True)
        numbers, rows = (stays.cumsum() - 1).astype(np.int32), stays[self.votes[:, 0]]
        votes = np.column_stack((numbers[self.votes[rows, 0]], self.votes[rows, 1:]))
        rivals = numbers[self.rivals[stays[self.rivals].all(axis=1)]]
        return replace(self, votes=votes, edges=self.edges[rows], rivals=rivals, answers=self.answers[stays], spare=())

    def to_json(self) -> dict[str, Any]:
        arrays = {name: getattr(self, name).ravel().tolist() for name in ("votes", "edges", "rivals", "answers")}
        tree = {"depth": self.depth, "granularity": self.granularity, "spare": self.spare} if self.depth > 1 else {}
        return {"people": self.people, "labels": self.labels, "undrawn": self.undrawn, **arrays, **tree}

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> Poll:
        return Poll(
            tuple(data["people"]),
            tuple(data["labels"]),
            np.array(data["votes"], np.int32).reshape(-1, 3),
            np.array(data["edges"], np.float64).reshape(-1, 4),
            np.array(data["rivals"], np.int32).reshape(-1, 2),
            np.array(data["answers"], np.int32),
            data["undrawn"],
            data.get("depth", 1),
            data.get("granularity", 0),
            tuple(data.get("spare", ())),
        )


def take_poll(
    segmentations: Mapping[str, Sequence[Block]],
    tolerance: float = DEFAULT_TOLERANCE,
    reference: Sequence[Block] | None = None,
    *,
    nested: bool = True,
    granularity: int = 0,
) -> Poll:
    """From each person's blocks by their name. A reference tells `learn` the answers, and does not vote.

    `nested` and `granularity` are as for `majority`.
    """
    check_granularity(granularity)
    people = tuple(sorted(segmentations))
    work = [segmentations[name] for name in people]
    trees = [DrawnTree(blocks, tolerance, nested=nested) for blocks in work]
    members, depth = group_trees(trees, tolerance), max((tree.depth for tree in trees), default=1)
    groups = [[(person, work[person][index]) for person, index in group] for group in members]
    labels = sorted({block.label for blocks in (*work, reference or ()) for block in blocks if block.label})
    numbers: dict[str | None, int] = {label: number for number, label in enumerate(labels)}
    rows = [
        (candidate, person, numbers.get(block.label, NO_LABEL))
        for candidate, group in enumerate(groups)
        for person, block in group
    ]
    votes, edges = np.array(rows, np.int32).reshape(-1, 3), edges_of(block for group in groups for _, block in group)
    medians = median_edges(edges, votes[:, 0], np.ones(len(votes))).tolist()
    boxes = [Block(left, top, right - left, bottom - top) for left, top, right, bottom in medians]
    answers = np.full(len(groups), UNKNOWN if reference is None else NO_BLOCK, np.int32)
    undrawn = 0
    if reference is not None:
        found = matches(boxes, reference, tolerance)
        undrawn = len(reference) - len(found)
        for candidate, index in found.items():
            answers[candidate] = numbers.get(reference[index].label, NO_LABEL)
    voters = [{person for person, _ in group} for group in groups]
    poll = Poll(people, tuple(labels), votes, edges, _rivals(edges_of(boxes), voters), answers, undrawn)
    if depth == 1:
        return poll
    return replace(poll, depth=depth, granularity=granularity, spare=_spare(poll, edges_of(boxes), trees, members))


def median_edges(
    edges: NDArray[np.float64], candidates: NDArray[np.int32], weights: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Each candidate's weighted median of each side, from rows in their order. With equal weights, the lower one."""
    sizes = np.bincount(candidates)
    starts, medians = sizes.cumsum() - sizes, np.empty((len(sizes), 4))
    for size in set(sizes.tolist()):
        alike = np.flatnonzero(sizes == size)
        rows = starts[alike, None] + np.arange(size)
        order = edges[rows].argsort(axis=1)
        sums = np.take_along_axis(weights[rows, None], order, axis=1).cumsum(axis=1)
        middle = (2 * sums >= sums[:, -1:] * (1 - 1e-9)).argmax(axis=1, keepdims=True)
        medians[alike] = np.take_along_axis(edges[rows], np.take_along_axis(order, middle, axis=1), axis=1)[:, 0]
    return medians


def _rivals(edges: NDArray[np.float64], voters: Sequence[set[int]]) -> NDArray[np.int32]:
    """Each candidate's rivals with most votes."""
    boxes = shapely.box(edges[:, 0], edges[:, 1], edges[:, 2], edges[:, 3])
    tree = shapely.STRtree(boxes)
    sizes = np.array([len(people) for people in voters], np.intp)
    rivals: list[list[int]] = [[] for _ in voters]
    for start in range(0, len(boxes), _ROWS_AT_ONCE):
        own, other = tree.query(boxes[start : start + _ROWS_AT_ONCE])
        own += start
        deep = overlap_deeply(edges[own], edges[other]) & (own != other)
        own, other = own[deep], other[deep]
        order = np.lexsort((other, -sizes[other]))
        for candidate, rival in zip(own[order].tolist(), other[order].tolist(), strict=True):
            if len(rivals[candidate]) < _MOST_RIVALS and voters[candidate].isdisjoint(voters[rival]):
                rivals[candidate].append(rival)
    pairs = [(candidate, rival) for candidate, found in enumerate(rivals) for rival in found]
    return np.array(pairs, np.int32).reshape(-1, 2)


def _spare(
    poll: Poll, edges: NDArray[np.float64], trees: Sequence[DrawnTree], groups: Sequence[Sequence[Member]]
) -> tuple[int, ...]:
    """So that nobody is taken for careless because they drew more levels than the others."""
    is_known = (poll.answers != UNKNOWN).any()
    stands = poll.answers != NO_BLOCK if is_known else 2 * np.bincount(poll.votes[:, 0]) > len(trees)
    anchors: list[list[int]] = [[] for _ in trees]
    for candidate in np.flatnonzero(stands).tolist():
        for person, index in groups[candidate]:
            anchors[person].append(index)
    other_levels = [tree.other_levels(own) for tree, own in zip(trees, anchors, strict=True)]
    versions = [[candidate] for candidate in range(len(groups))]
    for candidate, rival in poll.rivals[are_versions(*edges[poll.rivals.T])].tolist():
        versions[candidate].append(rival)

    def is_left_out(candidate: int) -> bool:
        if is_known:
            return not stands[versions[candidate]].any()
        return 2 * len({person for version in versions[candidate] for person, _ in groups[version]}) <= len(trees)

    return tuple(
        candidate
        for candidate, group in enumerate(groups)
        if any(index in other_levels[person] for person, index in group) and is_left_out(candidate)
    )
