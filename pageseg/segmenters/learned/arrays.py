"""Trees and boxes as arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pageseg.learners.arrays import Floats, Indices, running_sums
from pageseg.subtrees import subtree_ends


@dataclass(frozen=True)
class Tree:
    """Items in an order where each one's descendants follow it up to `ends`."""

    parents: Indices

    @cached_property
    def ends(self) -> Indices:
        return subtree_ends(self.parents.tolist())

    def sum_below(self, values: Floats, items: Indices | slice = slice(None)) -> Floats:
        """Over each item and its descendants."""
        running = running_sums(values)
        return running[self.ends[items]] - running[:-1][items]

    def sum_above(self, values: Floats) -> Floats:
        """Over each item's ancestors."""
        changes = np.zeros((len(values) + 1, *values.shape[1:]))
        changes[1:] = values
        np.subtract.at(changes, self.ends, values)
        return np.cumsum(changes[:-1], axis=0)


def areas(edges: Floats) -> Floats:
    return (edges[..., 2] - edges[..., 0]) * (edges[..., 3] - edges[..., 1])


def shared_areas(first: Floats, second: Floats) -> Floats:
    """Of each box of `first` with each box of `second`."""
    width = np.minimum(first[:, None, 2], second[:, 2]) - np.maximum(first[:, None, 0], second[:, 0])
    height = np.minimum(first[:, None, 3], second[:, 3]) - np.maximum(first[:, None, 1], second[:, 1])
    return np.maximum(width, 0) * np.maximum(height, 0)
