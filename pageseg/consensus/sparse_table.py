"""A sparse table of numbers. SciPy's would be half of the library's size on disk."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pageseg.metrics.incidence import Incidence

_TERMS_AT_ONCE = 100_000
# Up to this, adding into every cell is quicker than sorting the terms.
_CELLS_FOR_A_TERM = 8


@dataclass(frozen=True)
class SparseTable:
    cells: Incidence
    values: NDArray[np.float64]
    """One for each of `cells.columns`."""

    @classmethod
    def ones(cls, cells: Incidence) -> SparseTable:
        return cls(cells, np.ones(len(cells.columns)))

    @classmethod
    def of_terms(
        cls, rows: NDArray[Any], columns: NDArray[Any], terms: NDArray[np.float64], height: int, width: int
    ) -> SparseTable:
        """Each cell is the sum of the terms that name it. They are all above zero."""
        keys = rows.astype(np.int64) * width + columns
        if height * width <= _CELLS_FOR_A_TERM * len(terms):
            sums = np.bincount(keys, terms)
            filled = np.flatnonzero(sums > 0)
            sums = sums[filled]
        else:
            filled, places = np.unique(keys, return_inverse=True)
            sums = np.bincount(places, terms)
        starts = filled.searchsorted(np.arange(height + 1) * width)
        return cls(Incidence(starts, (filled % width).astype(np.int32), width), sums.astype(float, copy=False))

    @classmethod
    def stacked(cls, tables: Sequence[SparseTable]) -> SparseTable:
        starts = np.concatenate([[0], *(table.cells.counts for table in tables)]).cumsum()
        cells = Incidence(starts, np.concatenate([table.cells.columns for table in tables]), tables[0].cells.width)
        return cls(cells, np.concatenate([table.values for table in tables]))

    def __matmul__(self, other: SparseTable) -> SparseTable:
        counts = other.cells.counts[self.cells.columns]
        terms_before = np.concatenate([[0], counts.cumsum()])[self.cells.starts[:-1]]
        tops = [0, *np.flatnonzero(np.diff(terms_before // _TERMS_AT_ONCE)) + 1]
        bands = []
        for top, bottom in zip(tops, [*tops[1:], len(self.cells)], strict=True):
            band = slice(self.cells.starts[top], self.cells.starts[bottom])
            places = other.cells.places_of(self.cells.columns[band])
            rows = np.repeat(self.cells.rows[band] - top, counts[band])
            terms = np.repeat(self.values[band], counts[band]) * other.values[places]
            bands.append(self.of_terms(rows, other.cells.columns[places], terms, bottom - top, other.cells.width))
        return self.stacked(bands)

    def dense(self) -> NDArray[np.float64]:
        table = np.zeros((len(self.cells), self.cells.width))
        table[self.cells.rows, self.cells.columns] = self.values
        return table
