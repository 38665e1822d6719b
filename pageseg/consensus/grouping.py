"""Grouping different contributors' similar blocks (Garcia and Sanoja, 2019).

Similarity is not transitive, so groups are taken greedily: each block proposes itself plus every other
contributor's nearest similar block, and the largest, tightest proposal is taken first.
"""

import heapq
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from pageseg.geometry import Block, edges_of

DEFAULT_TOLERANCE = 30

Member = tuple[int, int]
"""The index of a segmentation, and of a block in it."""

_Indices = NDArray[np.intp]
_Edges = NDArray[np.float64]
_ROWS_AT_ONCE = 64


def group_blocks(segmentations: Sequence[Sequence[Block]], tolerance: float = DEFAULT_TOLERANCE) -> list[list[Member]]:
    """Every block in exactly one group, with at most one block of each contributor in a group."""
    members = _in_canonical_order(segmentations)
    edges = edges_of(segmentations[person][index] for person, index in members)
    people = np.array([person for person, _ in members], dtype=np.intp)
    groups: list[list[Member]] = []
    for cluster in _independent_clusters(edges, tolerance):
        if people[cluster[0]] == people[cluster[-1]]:
            groups.extend([members[index]] for index in cluster.tolist())
            continue
        if _all_agree(edges[cluster], people[cluster], tolerance):
            groups.append([members[index] for index in cluster.tolist()])
            continue
        for group in _Cluster(edges[cluster], people[cluster], tolerance).groups():
            groups.append([members[index] for index in cluster[group].tolist()])
    return groups


def _in_canonical_order(segmentations: Sequence[Sequence[Block]]) -> list[Member]:
    """Contributors and their blocks ordered by content, so that the order of upload decides no tie."""
    keyed = [
        sorted(((b.x, b.y, b.width, b.height, b.label or ""), index) for index, b in enumerate(blocks))
        for blocks in segmentations
    ]
    people = sorted(range(len(keyed)), key=lambda person: [key for key, _ in keyed[person]])
    return [(person, index) for person in people for _, index in keyed[person]]


def _independent_clusters(edges: _Edges, tolerance: float) -> list[_Indices]:
    """Similar blocks differ by at most the tolerance on each edge, so a wider gap separates the work."""
    if not len(edges):
        return []
    clusters = np.zeros(len(edges), dtype=np.intp)
    for side in (1, 0, 3, 2, 1, 0):
        order = np.lexsort((edges[:, side], clusters))
        starts = (np.diff(clusters[order]) != 0) | (np.diff(edges[order, side]) > tolerance)
        clusters[order] = np.concatenate(([0], np.cumsum(starts)))
    order = np.argsort(clusters, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(clusters[order])) + 1)


def _all_agree(edges: _Edges, people: _Indices, tolerance: float) -> bool:
    """The usual case, which needs no search: one block of each contributor, and every two are similar."""
    left, top, right, bottom = (edges.max(axis=0) - edges.min(axis=0)).tolist()
    return max(left, right) ** 2 + max(top, bottom) ** 2 <= tolerance**2 and len(set(people.tolist())) == len(people)


class _Cluster:
    """Blocks that may be similar, each contributor's next to one another."""

    def __init__(self, edges: _Edges, people: _Indices, tolerance: float) -> None:
        self.edges = edges
        self.people = people
        self.tolerance = tolerance
        self.free = np.ones(len(edges), dtype=bool)
        self.by_position = np.lexsort(edges.T[::-1])
        self.rank = np.argsort(self.by_position)

    def groups(self) -> Iterator[_Indices]:
        # Taking blocks away never improves a proposal, so an old one is a bound, and is redone only at the top.
        taken = 0
        heap = self._proposals(self.by_position, taken)
        heapq.heapify(heap)
        remaining, batch = len(self.edges), 1
        while remaining:
            outdated: list[int] = []
            while heap and len(outdated) < batch and (heap[0][4] != taken or not self.free[heap[0][3]]):
                seed = heapq.heappop(heap)[3]
                if self.free[seed]:
                    outdated.append(seed)
            if outdated:
                for proposal in self._proposals(np.array(outdated), taken):
                    heapq.heappush(heap, proposal)
                batch *= 4
                continue
            group = self._members(heapq.heappop(heap)[3])
            self.free[group] = False
            taken, remaining, batch = taken + 1, remaining - len(group), 1
            yield group

    def _proposals(self, seeds: _Indices, taken: int) -> list[tuple[int, float, int, int, int]]:
        """For each seed: minus its group's size, the summed distance, its rank by position, itself, and `taken`."""
        proposals: list[tuple[int, float, int, int, int]] = []
        for start in range(0, len(seeds), _ROWS_AT_ONCE):
            rows = seeds[start : start + _ROWS_AT_ONCE]
            columns, squares = self._squared_distances(rows)
            firsts = np.flatnonzero(np.diff(self.people[columns], prepend=-1))
            nearest = squares if len(firsts) == len(columns) else np.minimum.reduceat(squares, firsts, axis=1)
            similar = nearest <= self.tolerance**2
            sums = (np.sqrt(nearest) * similar).sum(axis=1).round(6)
            keys = zip(
                similar.sum(axis=1).tolist(), sums.tolist(), self.rank[rows].tolist(), rows.tolist(), strict=True
            )
            proposals.extend((-size, total, rank, seed, taken) for size, total, rank, seed in keys)
        return proposals

    def _members(self, seed: int) -> _Indices:
        columns, (squares,) = self._squared_distances(np.array([seed]))
        squares[columns == seed] = -1
        similar = squares <= self.tolerance**2
        by_nearness = columns[similar][np.argsort(squares[similar], kind="stable")]
        return by_nearness[np.unique(self.people[by_nearness], return_index=True)[1]]

    def _squared_distances(self, rows: _Indices) -> tuple[_Indices, _Edges]:
        """The free blocks within reach of the rows, and the squared Hausdorff distances to them."""
        own = self.edges[rows]
        in_reach = (self.edges >= own.min(axis=0) - self.tolerance) & (self.edges <= own.max(axis=0) + self.tolerance)
        columns = np.flatnonzero(self.free & in_reach.all(axis=1))
        other = self.edges[columns].T.copy()
        left, top = other[0] - own[:, 0, None], other[1] - own[:, 1, None]
        right, bottom = own[:, 2, None] - other[2], own[:, 3, None] - other[3]
        outward = np.maximum(left, right).clip(min=0) ** 2 + np.maximum(top, bottom).clip(min=0) ** 2
        inward = np.minimum(left, right).clip(max=0) ** 2 + np.minimum(top, bottom).clip(max=0) ** 2
        return columns, np.maximum(outward, inward)
