"""A parsed page as bytes. They may wait in a shared folder, so unpacking builds plain records, and calls no more."""

import dataclasses
import io
import pickle
import sys
from collections import Counter
from enum import Enum
from typing import Any

from pageseg.errors import DamagedWork
from pageseg.mining.main_text.chunk_places import Places
from pageseg.mining.main_text.extract import ParsedPage

_HOMES_OF_RECORDS = ("pageseg.dom.", "pageseg.mining.outline.", "pageseg.mining.main_text.")
_CONTAINERS = {(each.__module__, each.__name__): each for each in (Counter, Places)}


class _Packer(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        # Some versions of Python would name `getattr`.
        return (type(value), (value.value,)) if isinstance(value, Enum) else NotImplemented


class _Unpacker(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> type:
        if container := _CONTAINERS.get((module, name)):
            return container
        found = vars(sys.modules[module]).get(name) if module.startswith(_HOMES_OF_RECORDS) else None
        is_own = isinstance(found, type) and found.__module__ == module
        if found and is_own and (dataclasses.is_dataclass(found) or issubclass(found, tuple | Enum)):
            return found
        raise pickle.UnpicklingError(f"{module}.{name} is no part of a page")


def pack(page: ParsedPage) -> bytes:
    packed = io.BytesIO()
    _Packer(packed, pickle.HIGHEST_PROTOCOL).dump(page)
    return packed.getvalue()


def unpack(packed: bytes) -> ParsedPage:
    try:
        page = _Unpacker(io.BytesIO(packed)).load()
    except MemoryError:
        raise
    except Exception as error:
        raise DamagedWork(str(error)) from error
    if not isinstance(page, ParsedPage):
        raise DamagedWork("a record is no page")
    return page
