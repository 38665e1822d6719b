"""Boosted decision trees as plain arrays, so that using them needs NumPy alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pageseg.learners.arrays import Floats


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
        values, row_starts = rows.ravel(), np.arange(len(rows))[:, None] * rows.shape[1]
        places = np.tile(np.arange(len(self.features)), (len(rows), 1))
        for features, thresholds in self._levels:
            # No index is out of range, and "wrap" spares the check.
            cells = features.take(places, mode="wrap")
            cells += row_starts
            goes_right = values.take(cells, mode="wrap") > thresholds.take(places, mode="wrap")
            places += places
            places += goes_right
        return softmax(np.column_stack([scores.take(places).sum(axis=1) for scores in self._scores_by_class]))

    @cached_property
    def _levels(self) -> list[tuple[NDArray[np.intp], NDArray[np.float32]]]:
        """The splits of all trees, by depth. Place i leads to the places 2i and 2i + 1 of the next depth."""
        depths = (slice(2**depth - 1, 2 ** (depth + 1) - 1) for depth in range(self.features.shape[1].bit_length()))
        return [(self.features[:, part].ravel().astype(np.intp), self.thresholds[:, part].ravel()) for part in depths]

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
