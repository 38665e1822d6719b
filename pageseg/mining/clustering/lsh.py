"""Clustering in close to linear time: only pages that share a band of their signature are compared."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from pageseg.mining.clustering.greedy_merge import LEAST_RESEMBLANCE
from pageseg.mining.clustering.minhash import signature
from pageseg.mining.frequencies import Hashes

# 42 bands of 3 rows bring together 94% of the pairs that resemble each other by 0.4, and 4% of those at 0.1.
_BANDS, _ROWS = 42, 3
_MOST_PASSES = 4


class _Cluster:
    def __init__(self, paths: Hashes, pages: int, members: list[int]) -> None:
        self.members = members
        self.pages = pages
        self.template = paths
        self._joined: list[tuple[Hashes, int]] = [(paths, pages)]
        self._revised_at = pages

    def resemblance(self, other: "_Cluster") -> float:
        mine, theirs = self.template, other.template
        shared = np.count_nonzero(mine.take(np.searchsorted(mine, theirs), mode="clip") == theirs)
        return shared / (len(mine) + len(theirs) - shared)

    def absorb(self, other: "_Cluster") -> None:
        self.members += other.members
        self.pages += other.pages
        self._joined.append((other.template, other.pages))
        # Revising at each doubling keeps the total work linear.
        if self.pages >= 2 * self._revised_at:
            self._revised_at = self.pages
            holders: Counter[int] = Counter()
            for paths, pages in self._joined:
                holders.update(paths.tolist() if pages == 1 else dict.fromkeys(paths.tolist(), pages))
            if held_by_most := sorted(path for path, count in holders.items() if 2 * count > self.pages):
                self.template = np.array(held_by_most, dtype=np.uint32)


def cluster(sets: Sequence[Hashes], weights: Sequence[int]) -> list[list[int]]:
    clusters = [_Cluster(paths, weight, [n]) for n, (paths, weight) in enumerate(zip(sets, weights, strict=True))]
    for _ in range(_MOST_PASSES):
        before = len(clusters)
        clusters = sorted(_join_neighbours(clusters), key=lambda each: -each.pages)
        if len(clusters) == before:
            break
    return [each.members for each in clusters]


def _join_neighbours(clusters: list[_Cluster]) -> list[_Cluster]:
    """Each cluster joins the most similar earlier one that owns one of its buckets, or else stays."""
    buckets = _buckets(clusters)
    owners = np.full(int(buckets.max()) + 1, -1, dtype=np.int32)
    kept: list[_Cluster] = []
    for newcomer, own_buckets in zip(clusters, buckets, strict=True):
        candidates = sorted(set(owners[own_buckets].tolist()) - {-1})
        resemblance, best = max(((kept[each].resemblance(newcomer), each) for each in candidates), default=(0, -1))
        if resemblance >= LEAST_RESEMBLANCE:
            kept[best].absorb(newcomer)
        else:
            best = len(kept)
            kept.append(newcomer)
        owners[own_buckets] = best
    return kept


def _buckets(clusters: list[_Cluster]) -> np.ndarray:
    """A bucket number for each cluster and band."""
    keys = np.empty((len(clusters), _BANDS), dtype=np.uint64)
    mixers = np.array([1, 0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F], dtype=np.uint64)
    for row, each in zip(keys, clusters, strict=True):
        row[:] = signature(each.template)[: _BANDS * _ROWS].reshape(_BANDS, _ROWS) @ mixers
    return np.unique(keys, return_inverse=True)[1].reshape(keys.shape)
