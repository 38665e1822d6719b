"""Trees and boxes as arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pageseg.learners.arrays import Floats, Indices, running_sums
from pageseg.subtrees import subtree_ends

Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Tree:
    """Items in an order where each one's descendants follow it up to `ends`."""

    parents: Indices

    @cached_property
    def ends(self) -> Indices:
        return subtree_ends(self.parents.tolist())

    def sum_below(self, values: Floats | Flags, items: Indices | slice = slice(None)) -> Floats:
        """Over each item and its descendants."""
        running = running_sums(values.astype(np.float64, copy=False))
        return running[self.ends[items]] - running[:-1][items]

    def sum_above(self, values: Floats | Flags) -> Floats:
        """Over each item's ancestors."""
        changes = np.zeros((len(values) + 1, *values.shape[1:]))
        changes[1:] = values
        np.subtract.at(changes, self.ends, values)
        return np.cumsum(changes[:-1], axis=0)

    def greatest_above(self, values: Floats) -> Floats:
        """Of each item and its ancestors."""
        greatest, above = values, np.maximum(self.parents, 0)
        while above.any():
            greatest, above = np.maximum(greatest, greatest[above]), above[above]
        return np.maximum(greatest, values[0])

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.parents]
        for index, parent in enumerate(self.parents[1:].tolist(), 1):
            children[parent].append(index)
        return children


def with_odds(chances: Floats, factors: Floats | float) -> Floats:
    """The chances whose odds are these times greater."""
    return chances * (factors / (1 + (factors - 1) * chances))


def reduce_ranges(operation: np.ufunc, values: Floats, starts: Indices, ends: Indices, empty: float) -> Floats:
    """Such as the maximum of `values[start:end]`, for each range."""
    first = starts.min(initial=len(values))
    padded = np.concatenate([values[first : ends.max(initial=0)], np.full((1, *values.shape[1:]), empty)])
    reduced = operation.reduceat(padded, np.column_stack([starts, ends]).ravel() - first)[::2]
    reduced[starts == ends] = empty
    return reduced
