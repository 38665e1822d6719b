"""A sparse table of true and false."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Incidence:
    """The true columns of a row are `columns[starts[row] : starts[row + 1]]`."""

    starts: NDArray[np.intp]
    columns: NDArray[np.int32]
    width: int

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        return np.diff(self.starts)

    @cached_property
    def rows(self) -> NDArray[np.int32]:
        """The row of each of `columns`."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.counts)

    @cached_property
    def transposed(self) -> Incidence:
        starts = np.concatenate([[0], np.bincount(self.columns, minlength=self.width).cumsum()])
        return Incidence(starts, self.rows[np.argsort(self.columns, kind="stable")], len(self))

    def in_any(self, rows: NDArray[Any]) -> NDArray[np.intp]:
        """The columns that are true in any of these rows, in rising order."""
        found = np.zeros(self.width, dtype=np.bool_)
        found[self.columns[self.places_of(rows)]] = True
        return np.flatnonzero(found)

    def part(self, rows: NDArray[Any], columns: NDArray[np.intp]) -> NDArray[np.float32]:
        """These rows and distinct columns, as ones and zeros."""
        places = np.full(self.width, len(columns))
        places[columns] = np.arange(len(columns))
        part = np.zeros((len(rows), len(columns) + 1), dtype=np.float32)
        part[np.repeat(np.arange(len(rows)), self.counts[rows]), places[self.columns[self.places_of(rows)]]] = 1
        return part[:, :-1]

    def places_of(self, rows: NDArray[Any]) -> NDArray[np.intp]:
        """Where these rows stand in `columns`, one after another."""
        counts = self.counts[rows]
        return np.arange(counts.sum()) + np.repeat(self.starts[rows] - counts.cumsum() + counts, counts)
