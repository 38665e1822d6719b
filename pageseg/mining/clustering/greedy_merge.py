"""Greedy merging by description length, which `mdl` computes and `minhash` estimates."""

from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from pageseg.errors import InputError
from pageseg.mining.frequencies import Hashes

Numbers = NDArray[np.float32]
Indices = NDArray[np.intp]

MOST_LAYOUTS = 3_000
LEAST_RESEMBLANCE = 0.4
"""The Jaccard coefficient below which two templates are never one."""


def path_costs(holders: Numbers, pages: Numbers) -> Numbers:
    """The cost of a path that `holders` of a cluster's `pages` hold, in names of paths.

    Either it is in the template, and each page without it is an exception, or each page with it is one.
    """
    return np.minimum(holders, 1 + pages - holders)


class Clusters(Protocol):
    def savings(self, one: int, others: Indices) -> Numbers: ...

    def merge(self, kept: int, gone: int) -> None: ...


def merge_greedily(
    method: str, sets: Sequence[Hashes], make: Callable[[Sequence[Hashes]], Clusters]
) -> list[list[int]]:
    """Merges the pair that saves most until no pair saves anything."""
    if (count := len(sets)) > MOST_LAYOUTS:
        raise InputError(
            f"{method} compares every pair of pages, and takes at most {MOST_LAYOUTS:,} that differ in layout."
            f" These have {count:,}. Use lsh."
        )
    clusters = make(list(sets))
    groups = {index: [index] for index in range(count)}
    table = np.zeros((count, count), dtype=np.float32)
    for index in range(1, count):
        table[index, :index] = table[:index, index] = clusters.savings(index, np.arange(index))
    while table.flat[best := int(table.argmax())] > 0:
        kept, gone = divmod(best, count)
        clusters.merge(kept, gone)
        groups[kept] += groups.pop(gone)
        table[gone] = table[:, gone] = 0
        others = np.array([index for index in groups if index != kept], dtype=np.intp)
        table[kept, others] = table[others, kept] = clusters.savings(kept, others)
    return list(groups.values())
