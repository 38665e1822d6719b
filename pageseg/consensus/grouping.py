"""Grouping different contributors' similar blocks (Garcia and Sanoja, 2019).

Similarity is not transitive, so groups are taken greedily: each block proposes itself plus every other
contributor's nearest similar block, and the largest, tightest proposal is taken first.
"""

import heapq
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from pageseg.consensus.tiles import Tiles
from pageseg.geometry import Block, edges_of

DEFAULT_TOLERANCE = 30

Member = tuple[int, int]
"""The index of a segmentation, and of a block in it."""

_Indices = NDArray[np.intp]
_Edges = NDArray[np.float64]
_Proposal = tuple[int, float, int, int, int]
"""Minus the group's size, its summed distance, the seed's rank by position, the seed, and the groups taken before."""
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
        self.tiles = Tiles(edges[:, :2], tolerance)
        self.by_position = np.lexsort(edges.T[::-1])
        self.rank = np.argsort(self.by_position)
        self.taken = 0

    def groups(self) -> Iterator[_Indices]:
        # Taking blocks away never improves a proposal, so an old one is a bound, and is redone only at the top.
        heap = self._proposals(self.by_position.tolist())
        heapq.heapify(heap)
        remaining, batch = len(self.edges), 1
        while remaining:
            if batch > 1 and (outdated := self._pop_outdated(heap, batch)):
                for proposal in self._proposals(outdated):
                    heapq.heappush(heap, proposal)
                batch *= 4
                continue
            minus_size, total, rank, seed, taken = heapq.heappop(heap)
            if not self.free[seed]:
                continue
            group, now = self._group_of(seed)
            if taken != self.taken and (-len(group), now) > (minus_size, total):
                heapq.heappush(heap, (-len(group), now, rank, seed, self.taken))
                batch = 4
                continue
            self.free[group] = False
            self.taken += 1
            remaining, batch = remaining - len(group), 1
            yield group

    def _pop_outdated(self, heap: list[_Proposal], most: int) -> list[int]:
        """The seeds at the top that lie in one tile, and so can be redone together."""
        seeds: list[int] = []
        while heap and len(seeds) < most:
            _, _, _, seed, taken = heap[0]
            if self.free[seed]:
                if taken == self.taken or (seeds and self.tiles.of[seed] != self.tiles.of[seeds[0]]):
                    break
                seeds.append(seed)
            heapq.heappop(heap)
        return seeds

    def _proposals(self, seeds: list[int]) -> list[_Proposal]:
        proposals: list[_Proposal] = []
        for rows in self.tiles.batches(seeds, _ROWS_AT_ONCE):
            columns, squares = self._squared_distances(rows)
            people = self.people[columns]
            starts = np.flatnonzero(np.concatenate(([True], people[1:] != people[:-1])))
            nearest = squares if len(starts) == len(columns) else np.minimum.reduceat(squares, starts, axis=1)
            similar = nearest <= self.tolerance**2
            sums = (np.sqrt(nearest) * similar).sum(axis=1).round(6)
            keys = zip(similar.sum(axis=1).tolist(), sums.tolist(), self.rank[rows].tolist(), rows, strict=True)
            proposals.extend((-size, total, rank, seed, self.taken) for size, total, rank, seed in keys)
        return proposals

    def _group_of(self, seed: int) -> tuple[_Indices, float]:
        """What the seed proposes now, and its summed distance."""
        columns, (squares,) = self._squared_distances([seed])
        similar = squares <= self.tolerance**2
        columns, squares = columns[similar], squares[similar]
        people = self.people[columns]
        order = np.lexsort((columns != seed, squares, people))
        people = people[order]
        nearest = order[np.concatenate(([True], people[1:] != people[:-1]))]
        return columns[nearest], float(np.sqrt(squares[nearest]).sum().round(6))

    def _squared_distances(self, rows: list[int]) -> tuple[_Indices, _Edges]:
        """The free blocks within reach of rows of one tile, and the squared Hausdorff distances to them."""
        columns = self.tiles.around(rows[0])
        columns = columns[self.free[columns]]
        own, other = self.edges[rows], self.edges[columns]
        if len(rows) > 1:
            in_reach = (other >= own.min(axis=0) - self.tolerance) & (other <= own.max(axis=0) + self.tolerance)
            columns = columns[in_reach.all(axis=1)]
            other = self.edges[columns]
        other = other.T.copy()
        left, top = other[0] - own[:, 0, None], other[1] - own[:, 1, None]
        right, bottom = own[:, 2, None] - other[2], own[:, 3, None] - other[3]
        outward = np.maximum(np.maximum(left, right), 0) ** 2 + np.maximum(np.maximum(top, bottom), 0) ** 2
        inward = np.minimum(np.minimum(left, right), 0) ** 2 + np.minimum(np.minimum(top, bottom), 0) ** 2
        return columns, np.maximum(outward, inward)
