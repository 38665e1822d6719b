"""Greedy merging by description length, which `mdl` computes and `minhash` estimates."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from pageseg.errors import InputError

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


def check_size(method: str, count: int) -> None:
    if count > MOST_LAYOUTS:
        raise InputError(
            f"{method} compares every pair of pages, and takes at most {MOST_LAYOUTS:,} that differ in layout."
            f" These have {count:,}. Use lsh."
        )


def merge_greedily(
    count: int, savings: Callable[[int, Indices], Numbers], merge: Callable[[int, int], None]
) -> list[list[int]]:
    """Merges the pair that saves most until no pair saves anything."""
    groups = {index: [index] for index in range(count)}
    table = np.zeros((count, count), dtype=np.float32)
    for index in range(1, count):
        table[index, :index] = table[:index, index] = savings(index, np.arange(index))
    while table.flat[best := int(table.argmax())] > 0:
        kept, gone = divmod(best, count)
        merge(kept, gone)
        groups[kept] += groups.pop(gone)
        table[gone] = table[:, gone] = 0
        others = np.array([index for index in groups if index != kept], dtype=np.intp)
        table[kept, others] = table[others, kept] = savings(kept, others)
    return list(groups.values())
