"""Boosted decision trees as plain arrays, so that using them needs NumPy alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pageseg.segmenters.learned.arrays import Floats


@dataclass(frozen=True)
class Forest:
    """Complete binary trees of one depth. The children of split i are 2i + 1 and 2i + 2."""

    features: NDArray[np.int16]
    """Trees × splits: the column that each split tests."""
    thresholds: NDArray[np.float32]
    """Trees × splits: a greater value goes right."""
    leaves: NDArray[np.float16]
    """Trees × leaves × classes."""

    def probabilities(self, rows: NDArray[np.float32]) -> Floats:
        """Rows × classes."""
        trees, splits = self.features.shape
        features, thresholds, values = self.features.ravel().astype(np.intp), self.thresholds.ravel(), rows.ravel()
        row_starts = np.arange(len(rows))[:, None] * rows.shape[1]
        tree_starts = np.arange(trees) * splits
        places = np.zeros((len(rows), trees), dtype=np.intp)
        for _ in range(splits.bit_length()):
            at = places + tree_starts
            places += places + 1 + (values.take(features.take(at) + row_starts) > thresholds.take(at))
        reached = places + (np.arange(trees) * (splits + 1) - splits)
        return softmax(np.column_stack([scores.take(reached).sum(axis=1) for scores in self._scores_by_class]))

    @cached_property
    def _scores_by_class(self) -> Floats:
        return np.ascontiguousarray(self.leaves.reshape(-1, self.leaves.shape[2]).T, dtype=np.float64)

    def is_well_formed(self, columns: int, classes: int) -> bool:
        if self.features.ndim != 2 or self.features.size == 0:
            return False
        trees, splits = self.features.shape
        return bool(
            (self.features.dtype, self.thresholds.dtype, self.leaves.dtype) == (np.int16, np.float32, np.float16)
            and splits & (splits + 1) == 0
            and self.thresholds.shape == (trees, splits)
            and self.leaves.shape == (trees, splits + 1, classes)
            and 0 <= self.features.min() <= self.features.max() < columns
            and np.isfinite(self.leaves).all()
        )


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)
