"""Lists that are too long for memory."""

import os
import pickle
import tempfile
import weakref
from array import array
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

T = TypeVar("T")
_HELD_BYTES = 2**18


class Spool(Sequence[T]):
    """Lives in a temporary file, until it is closed or forgotten."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_HELD_BYTES)  # noqa: SIM115
        self._offsets = array("q")
        self.close = weakref.finalize(self, self._file.close)

    def append(self, item: T) -> None:
        self._offsets.append(0)
        self[-1] = item

    def __setitem__(self, index: int, item: T) -> None:
        self._offsets[index] = self._file.seek(0, os.SEEK_END)
        pickle.dump(item, self._file, pickle.HIGHEST_PROTOCOL)

    def __getitem__(self, index: Any) -> Any:
        self._file.seek(self._offsets[index])
        return pickle.load(self._file)

    def __len__(self) -> int:
        return len(self._offsets)


class Lookup(Sequence[T]):
    """Finds each item when it is asked for, from its key."""

    def __init__(self, find: Callable[[int], T], keys: Sequence[int]) -> None:
        self._find, self._keys = find, keys

    def __getitem__(self, index: Any) -> Any:
        return self._find(self._keys[index])

    def __len__(self) -> int:
        return len(self._keys)
