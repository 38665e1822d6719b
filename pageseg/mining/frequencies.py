"""How many pages hold each term or path."""

import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint32]
"""Sorted and distinct."""

_RANGES = 1024
_RANGE_STARTS = np.arange(_RANGES, dtype=np.uint32) * (2**32 // _RANGES)
_ENTRY_BYTES = 8


class _Batch(NamedTuple):
    """Some pages' distinct hashes, in order and each with a count, as entries of a file."""

    pages: int
    offset: int
    cuts: NDArray[np.int32]
    """The entry at which each range of hashes starts, and the end of the last."""

    def seek(self, file: IO[bytes], first: int, end: int) -> int:
        """Goes to the entries of these ranges, and gives their number."""
        file.seek(self.offset + _ENTRY_BYTES * int(self.cuts[first]))
        return int(self.cuts[min(end, _RANGES)] - self.cuts[first])

    def read(self, file: IO[bytes], first: int = 0, end: int = _RANGES) -> NDArray[np.uint32]:
        return np.frombuffer(file.read(_ENTRY_BYTES * self.seek(file, first, end)), dtype=np.uint32).reshape(-1, 2)


def with_frequencies(pages: Sequence[Hashes], batch_size: int = 2**17) -> Iterator[tuple[Hashes, Hashes]]:
    """Each page, with the exact count of each of its hashes. Memory holds about `batch_size` hashes."""
    with tempfile.SpooledTemporaryFile(batch_size) as file:
        batches = [_count(batch, file) for batch in _batched(pages, batch_size)]
        if len(batches) > 1:
            _add_up(batches, file)
        remaining = iter(pages)
        for batch in batches:
            hashes, counts = batch.read(file).T.copy()
            for page in islice(remaining, batch.pages):
                yield page, counts[np.searchsorted(hashes, page)]


def _batched(pages: Iterable[Hashes], batch_size: int) -> Iterator[list[Hashes]]:
    batch, size = [], 0
    for page in pages:
        batch.append(page)
        # A page takes room even if it is empty.
        size += len(page) + batch_size // 2048
        if size > batch_size:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _count(pages: list[Hashes], file: IO[bytes]) -> _Batch:
    hashes, counts = np.unique(np.concatenate(pages), return_counts=True)
    offset = file.seek(0, os.SEEK_END)
    file.write(np.column_stack([hashes, counts]).astype(np.uint32).tobytes())
    return _Batch(len(pages), offset, np.append(np.searchsorted(hashes, _RANGE_STARTS), len(hashes)).astype(np.int32))


def _add_up(batches: list[_Batch], file: IO[bytes]) -> None:
    """Replaces each batch's counts with those of all batches, a few ranges of hashes at a time."""
    step = max(1, _RANGES // (2 * len(batches)))
    for first in range(0, _RANGES, step):
        entries = np.concatenate([batch.read(file, first, first + step) for batch in batches])
        places = np.unique(entries[:, 0], return_inverse=True)[1]
        entries[:, 1] = np.bincount(places, weights=entries[:, 1])[places]
        for batch in batches:
            count = batch.seek(file, first, first + step)
            file.write(entries[:count].tobytes())
            entries = entries[count:]
