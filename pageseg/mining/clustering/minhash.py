"""Clustering by a description length that is estimated from MinHash signatures."""

from collections.abc import Sequence

import numpy as np

from pageseg.mining.clustering.greedy_merge import LEAST_RESEMBLANCE, Indices, Numbers, merge_greedily, path_costs
from pageseg.mining.frequencies import Hashes

SIGNATURE_LENGTH = 128
# Each odd multiplier permutes the 32-bit hashes.
_MULTIPLIERS = np.array([(0x9E3779B1 * (n + 1) ** 5 >> 3) % 2**32 | 1 for n in range(SIGNATURE_LENGTH)], np.uint32)


def signature(paths: Hashes) -> Hashes:
    return ((paths[:, None] + _MULTIPLIERS) * _MULTIPLIERS).min(axis=0)


def cluster(sets: Sequence[Hashes], weights: Sequence[int]) -> list[list[int]]:
    return merge_greedily("minhash", sets, _Clusters)


class _Clusters:
    """TEXT's extended MinHash: with each least hash, how many of the cluster's pages hold it.

    Two clusters' signatures then give a random sample of all their paths, with each path's holders in both.
    """

    def __init__(self, sets: Sequence[Hashes]) -> None:
        self.least = np.array([signature(paths) for paths in sets])
        self.holders = np.ones(self.least.shape, dtype=np.float32)
        self.pages = np.ones(len(sets), dtype=np.float32)
        self.entries = np.array([len(paths) for paths in sets], dtype=np.float32)

    def savings(self, one: int, others: Indices) -> Numbers:
        mine, theirs = self._sample(one, others)
        pages, their_pages = self.pages[one], self.pages[others, None]
        in_mine, in_theirs = 2 * mine > pages, 2 * theirs > their_pages
        is_alike = (in_mine & in_theirs).sum(axis=1) > LEAST_RESEMBLANCE * (in_mine | in_theirs).sum(axis=1)
        saved = (
            path_costs(mine, pages) + path_costs(theirs, their_pages) - path_costs(mine + theirs, pages + their_pages)
        )
        distinct_paths = (self.entries[one] + self.entries[others]) / (mine + theirs).mean(axis=1)
        return np.where(is_alike, saved.mean(axis=1) * distinct_paths, 0)

    def merge(self, kept: int, gone: int) -> None:
        mine, theirs = self._sample(kept, np.array([gone]))
        self.holders[kept] = (mine + theirs)[0]
        self.least[kept] = np.minimum(self.least[kept], self.least[gone])
        self.pages[kept] += self.pages[gone]
        self.entries[kept] += self.entries[gone]

    def _sample(self, one: int, others: Indices) -> tuple[Numbers, Numbers]:
        mine, theirs = self.least[one], self.least[others]
        return self.holders[one] * (mine <= theirs), self.holders[others] * (theirs <= mine)
