"""One page's segmentations as votes for candidate blocks. This is the slow part, and needs no weights."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from pageseg.consensus.comparison import matches
from pageseg.consensus.similar_blocks import DEFAULT_TOLERANCE, group_blocks
from pageseg.geometry import Block, edges_of

NO_LABEL = -1
NO_BLOCK = -2
UNKNOWN = -3

RIVAL_SHARE = 1 / 3
"""Two blocks cannot both be true if they share more of the smaller one than this."""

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

    def to_json(self) -> dict[str, Any]:
        arrays = {name: getattr(self, name).ravel().tolist() for name in ("votes", "edges", "rivals", "answers")}
        return {"people": self.people, "labels": self.labels, "undrawn": self.undrawn, **arrays}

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
        )


def take_poll(
    segmentations: Mapping[str, Sequence[Block]],
    tolerance: float = DEFAULT_TOLERANCE,
    reference: Sequence[Block] | None = None,
) -> Poll:
    """From each person's blocks by their name. A reference tells `learn` the answers, and does not vote."""
    people = tuple(sorted(segmentations))
    work = [segmentations[name] for name in people]
    groups = [[(person, work[person][index]) for person, index in group] for group in group_blocks(work, tolerance)]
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
    return Poll(
        people,
        tuple(labels),
        votes,
        edges,
        _rivals(edges_of(boxes), [{person for person, _ in group} for group in groups]),
        answers,
        undrawn,
    )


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
    tree, areas = shapely.STRtree(boxes), shapely.area(boxes)
    sizes = np.array([len(people) for people in voters], np.intp)
    rivals: list[list[int]] = [[] for _ in voters]
    for start in range(0, len(boxes), _ROWS_AT_ONCE):
        own, other = tree.query(boxes[start : start + _ROWS_AT_ONCE])
        own += start
        shared = np.minimum(edges[own, 2:], edges[other, 2:]) - np.maximum(edges[own, :2], edges[other, :2])
        deep = shared.prod(axis=1) > RIVAL_SHARE * np.minimum(areas[own], areas[other])
        deep &= own != other
        own, other = own[deep], other[deep]
        order = np.lexsort((other, -sizes[other]))
        for candidate, rival in zip(own[order].tolist(), other[order].tolist(), strict=True):
            if len(rivals[candidate]) < _MOST_RIVALS and voters[candidate].isdisjoint(voters[rival]):
                rivals[candidate].append(rival)
    pairs = [(candidate, rival) for candidate, found in enumerate(rivals) for rival in found]
    return np.array(pairs, np.int32).reshape(-1, 2)
