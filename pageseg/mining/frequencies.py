"""How many pages hold each term or path."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint32]
"""Sorted and distinct."""


class Frequencies:
    """Exact counts, in memory that follows the number of distinct hashes and not the number of pages."""

    def __init__(self, pages: Iterable[Hashes], batch_size: int = 2_000_000) -> None:
        self._hashes: Hashes = np.empty(0, dtype=np.uint32)
        self._counts: NDArray[np.int32] = np.empty(0, dtype=np.int32)
        batch, size = [self._hashes], 0
        for page in pages:
            batch.append(page)
            size += len(page)
            if size > batch_size:
                self._add(batch)
                batch, size = [page[:0]], 0
        self._add(batch)

    def of(self, page: Hashes) -> NDArray[np.int32]:
        """The count of each hash of a page that was counted."""
        return self._counts[np.searchsorted(self._hashes, page)]

    def _add(self, batch: list[Hashes]) -> None:
        hashes, counts = np.unique(np.concatenate(batch), return_counts=True)
        places = np.searchsorted(self._hashes, hashes)
        known = places < len(self._hashes)
        known[known] = self._hashes[places[known]] == hashes[known]
        self._counts[places[known]] += counts[known]
        self._hashes = np.insert(self._hashes, places[~known], hashes[~known])
        self._counts = np.insert(self._counts, places[~known], counts[~known])
