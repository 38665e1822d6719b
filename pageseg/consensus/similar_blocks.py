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
_Proposal = tuple[int, float, int, int]
"""Minus the group's size, its summed distance, the seed's rank by position, and the seed."""
_ROWS_AT_ONCE = 64


def group_blocks(segmentations: Sequence[Sequence[Block]], tolerance: float = DEFAULT_TOLERANCE) -> list[list[Member]]:
    """Every block in exactly one group, with at most one block of each contributor in a group."""
    members = _in_canonical_order(segmentations)
    edges = edges_of(segmentations[person][index] for person, index in members)
    people = np.array([person for person, _ in members], dtype=np.intp)
    if not members:
        return []
    order, starts = _independent_clusters(edges, tolerance)
    agreed = _all_agree(edges[order], people[order], starts, tolerance).tolist()
    groups: list[list[Member]] = []
    for cluster, is_agreed in zip(np.split(order, starts[1:]), agreed, strict=True):
        if is_agreed:
            groups.append([members[index] for index in cluster.tolist()])
        elif people[cluster[0]] == people[cluster[-1]]:
            groups.extend([members[index]] for index in cluster.tolist())
        else:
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


def _independent_clusters(edges: _Edges, tolerance: float) -> tuple[_Indices, _Indices]:
    """The blocks by cluster, and where each starts. A gap wider than the tolerance, on any edge, separates the work."""
    clusters = np.zeros(len(edges), dtype=np.intp)
    for side in (1, 0, 3, 2, 1, 0):
        order = np.lexsort((edges[:, side], clusters))
        starts = (np.diff(clusters[order]) != 0) | (np.diff(edges[order, side]) > tolerance)
        clusters[order] = np.concatenate(([0], np.cumsum(starts)))
    order = np.argsort(clusters, kind="stable")
    return order, np.flatnonzero(np.diff(clusters[order], prepend=-1))


def _all_agree(edges: _Edges, people: _Indices, starts: _Indices, tolerance: float) -> NDArray[np.bool_]:
    """The usual case, which needs no search: a cluster has one block of each contributor, and every two are similar."""
    left, top, right, bottom = (np.maximum.reduceat(edges, starts) - np.minimum.reduceat(edges, starts)).T
    is_second = np.diff(people, prepend=-1) == 0
    is_second[starts] = False
    are_similar = np.maximum(left, right) ** 2 + np.maximum(top, bottom) ** 2 <= tolerance**2
    return are_similar & ~np.logical_or.reduceat(is_second, starts)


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
        self.proposed: dict[int, NDArray[np.int32]] = {}
        """Each seed's group when it was last worked out. -1 stands for a contributor with no similar block."""

    def groups(self) -> Iterator[NDArray[np.int32]]:
        # Taking blocks away never improves a proposal, so an old one is a bound, and is redone only at the top.
        heap = self._proposals(self.by_position.tolist())
        heapq.heapify(heap)
        remaining, batch = len(self.edges), 1
        while remaining:
            if outdated := self._pop_outdated(heap, batch):
                for proposal in self._proposals(outdated):
                    heapq.heappush(heap, proposal)
                batch *= 4
                continue
            group = self._group_of(heapq.heappop(heap)[-1])
            self.free[group] = False
            remaining, batch = remaining - len(group), 1
            yield group

    def _pop_outdated(self, heap: list[_Proposal], most: int) -> list[int]:
        """The seeds at the top that have lost a member and lie in one tile, and so can be redone together."""
        seeds: list[int] = []
        while heap and len(seeds) < most:
            seed = heap[0][-1]
            if self.free[seed]:
                if (seeds and self.tiles.of[seed] != self.tiles.of[seeds[0]]) or self.free[self._group_of(seed)].all():
                    break
                seeds.append(seed)
            heapq.heappop(heap)
        return seeds

    def _group_of(self, seed: int) -> NDArray[np.int32]:
        proposed = self.proposed[seed]
        return proposed[proposed >= 0]

    def _proposals(self, seeds: list[int]) -> list[_Proposal]:
        proposals: list[_Proposal] = []
        for rows in self.tiles.batches(seeds, _ROWS_AT_ONCE):
            nearest, squares = self._nearest_of_each_person(rows)
            similar = squares <= self.tolerance**2
            self.proposed.update(zip(rows, np.where(similar, nearest, -1).astype(np.int32), strict=True))
            sizes, sums = similar.sum(axis=1), (np.sqrt(squares) * similar).sum(axis=1).round(6)
            proposals.extend(zip((-sizes).tolist(), sums.tolist(), self.rank[rows].tolist(), rows, strict=True))
        return proposals

    def _nearest_of_each_person(self, rows: list[int]) -> tuple[_Indices, _Edges]:
        """Those blocks, and their squared distances. Of equally near ones it is the row itself, or else the first."""
        columns, squares = self._squared_distances(rows)
        people = self.people[columns]
        is_first = np.concatenate(([True], people[1:] != people[:-1]))
        if is_first.all():
            return columns, squares
        starts, places = np.flatnonzero(is_first), is_first.cumsum() - 1
        least = np.minimum.reduceat(squares, starts, axis=1)
        nearest = np.minimum.reduceat(np.where(squares == least[:, places], columns, len(self.edges)), starts, axis=1)
        nearest[np.arange(len(rows)), places[columns.searchsorted(rows)]] = rows
        return nearest, least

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
