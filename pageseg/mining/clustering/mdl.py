"""Clustering by the exact description length of templates and exceptions."""

from collections.abc import Sequence

import numpy as np

from pageseg.mining.clustering.greedy_merge import LEAST_RESEMBLANCE, Indices, Numbers, merge_greedily, path_costs
from pageseg.mining.frequencies import Hashes


def cluster(sets: Sequence[Hashes], weights: Sequence[int]) -> list[list[int]]:
    return merge_greedily("mdl", sets, _Clusters)


class _Clusters:
    def __init__(self, sets: Sequence[Hashes]) -> None:
        paths = np.unique(np.concatenate(sets))
        self.holders = np.zeros((len(sets), len(paths)), dtype=np.int16)
        for row, page in zip(self.holders, sets, strict=True):
            row[np.searchsorted(paths, page)] = 1
        self.pages = np.ones(len(sets), dtype=np.float32)
        self.costs = self.holders.sum(axis=1, dtype=np.float32)
        self.template_sizes = self.costs.copy()

    def savings(self, one: int, others: Indices) -> Numbers:
        template = np.flatnonzero(2 * self.holders[one] > self.pages[one])
        shared = (2 * self.holders[np.ix_(others, template)] > self.pages[others, None]).sum(axis=1)
        is_alike = shared >= LEAST_RESEMBLANCE * (len(template) + self.template_sizes[others] - shared)
        alike = others[is_alike]
        holders = self.holders[alike] + self.holders[one]
        merged = path_costs(
            holders[:, holders.any(axis=0)].astype(np.float32), self.pages[alike, None] + self.pages[one]
        )
        savings = np.zeros(len(others), dtype=np.float32)
        savings[is_alike] = self.costs[one] + self.costs[alike] - merged.sum(axis=1)
        return savings

    def merge(self, kept: int, gone: int) -> None:
        self.holders[kept] += self.holders[gone]
        self.pages[kept] += self.pages[gone]
        self.costs[kept] = path_costs(self.holders[kept].astype(np.float32), self.pages[kept]).sum()
        self.template_sizes[kept] = np.count_nonzero(2 * self.holders[kept] > self.pages[kept])
