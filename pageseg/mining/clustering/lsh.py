"""Clustering in close to linear time: only pages that share a band of their signature are compared."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from pageseg.mining.clustering.greedy_merge import LEAST_RESEMBLANCE
from pageseg.mining.clustering.minhash import signature
from pageseg.mining.frequencies import Hashes
from pageseg.spool import Lookup, Spool

# 42 bands of 3 rows bring together 94% of the pairs that resemble each other by 0.4, and 4% of those at 0.1.
_BANDS, _ROWS = 42, 3
_MIXERS = np.array([1, 0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F], dtype=np.uint64)
_MOST_PASSES = 4
_BLOCK = 1024


class _Clusters:
    """A cluster has the number of the set that it began as. Its template is on disk."""

    def __init__(self, sets: Sequence[Hashes], weights: Sequence[int]) -> None:
        self.pages = array("i", weights)
        self._weights = weights
        self._revised_at = array("i", weights)
        self._revisions: Spool[Hashes] = Spool()
        # A template's place is among the sets, or past them among the revisions.
        self._places = array("i", range(len(sets)))
        revisions = self._revisions
        self._stored = lru_cache(512)(lambda place: sets[place] if place < len(sets) else revisions[place - len(sets)])
        # Linked lists of the clusters that each has absorbed.
        self._first, self._last, self._next = (array("i", [-1]) * len(sets) for _ in range(3))

    def template(self, number: int) -> Hashes:
        return self._stored(self._places[number])

    def resemblance(self, one: int, other: int) -> float:
        mine, theirs = self.template(one), self.template(other)
        shared = np.count_nonzero(mine.take(np.searchsorted(mine, theirs), mode="clip") == theirs)
        return shared / (len(mine) + len(theirs) - shared)

    def absorb(self, kept: int, gone: int) -> None:
        if self._first[kept] < 0:
            self._first[kept] = gone
        else:
            self._next[self._last[kept]] = gone
        self._last[kept] = gone
        self.pages[kept] += self.pages[gone]
        # Revising at each doubling keeps the total work linear.
        if self.pages[kept] >= 2 * self._revised_at[kept]:
            self._revise(kept)

    def members(self, number: int) -> Iterator[int]:
        yield number
        for absorbed in self._absorbed(number):
            yield from self.members(absorbed)

    def _absorbed(self, number: int) -> Iterator[int]:
        absorbed = self._first[number]
        while absorbed >= 0:
            yield absorbed
            absorbed = self._next[absorbed]

    def _revise(self, number: int) -> None:
        self._revised_at[number] = self.pages[number]
        holders = Counter(dict.fromkeys(self._stored(number).tolist(), self._weights[number]))
        for absorbed in self._absorbed(number):
            paths, pages = self.template(absorbed).tolist(), self.pages[absorbed]
            holders.update(paths if pages == 1 else dict.fromkeys(paths, pages))
        if held_by_most := sorted(path for path, count in holders.items() if 2 * count > self.pages[number]):
            self._places[number] = len(self.pages) + len(self._revisions)
            self._revisions.append(np.array(held_by_most, dtype=np.uint32))


def cluster(sets: Sequence[Hashes], weights: Sequence[int]) -> Iterator[Sequence[int]]:
    clusters = _Clusters(sets, weights)
    numbers: Sequence[int] = range(len(sets))
    for _ in range(_MOST_PASSES):
        before, kept = len(numbers), np.array(_join_neighbours(clusters, numbers))
        numbers = kept[np.argsort(-np.array(clusters.pages)[kept], kind="stable")].data
        if len(numbers) == before:
            break
    return (array("i", clusters.members(number)) for number in numbers)


def _join_neighbours(clusters: _Clusters, numbers: Sequence[int]) -> Sequence[int]:
    """Each cluster joins the most similar earlier one that owns one of its buckets, or else stays."""
    # For each newcomer, the place among the kept where it went. The last is that of no neighbour.
    owners = np.full(len(numbers) + 1, -1, dtype=np.int32)
    kept = array("i")
    for place, neighbours in enumerate(_neighbours(Lookup(clusters.template, numbers))):
        newcomer, candidates = numbers[place], set(owners[neighbours].tolist()) - {-1}
        resemblances = ((clusters.resemblance(kept[each], newcomer), each) for each in candidates)
        resemblance, best = max(resemblances, default=(0, -1))
        if resemblance >= LEAST_RESEMBLANCE:
            clusters.absorb(kept[best], newcomer)
        else:
            best = len(kept)
            kept.append(newcomer)
        owners[place] = best
    return kept


def _neighbours(templates: Sequence[Hashes]) -> Iterator[np.ndarray]:
    """For each template and band, the last earlier template in its bucket, or -1.

    The table is on disk in blocks, each one band of some templates, so that it can be read by band and by template.
    """
    blocks: Spool[np.ndarray] = Spool()
    for start in range(0, len(templates), _BLOCK):
        places = range(start, min(start + _BLOCK, len(templates)))
        keys = [signature(templates[place])[: _BANDS * _ROWS].reshape(_BANDS, _ROWS) @ _MIXERS for place in places]
        for band_keys in np.array(keys).T.copy():
            blocks.append(band_keys)
    for band in range(_BANDS):
        places = range(band, len(blocks), _BANDS)
        earlier = _earlier_equal(np.concatenate([blocks[place] for place in places]))
        for row, place in enumerate(places):
            blocks[place] = earlier[row * _BLOCK : (row + 1) * _BLOCK]
    for start in range(0, len(blocks), _BANDS):
        yield from np.column_stack([blocks[start + band] for band in range(_BANDS)])


def _earlier_equal(keys: np.ndarray) -> np.ndarray:
    order = np.argsort(keys, kind="stable")
    keys = keys[order]
    earlier = np.full(len(keys), -1, dtype=np.int32)
    repeats = keys[1:] == keys[:-1]
    earlier[order[1:][repeats]] = order[:-1][repeats]
    return earlier
