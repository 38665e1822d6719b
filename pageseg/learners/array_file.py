"""A model's file: NumPy arrays and one JSON text in a zip. Reading it runs no code."""

import dataclasses
import io
import json
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from pageseg.errors import InputError

T = TypeVar("T")

MAX_BYTES = 64 * 2**20
_FACTS = "model.json"
_DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError, EOFError, MemoryError, RuntimeError)


def write_arrays(facts: Mapping[str, Any], parts: Mapping[str, Any]) -> bytes:
    """Each part is an array, a nest of dataclasses of arrays, or None. The same model always gives the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_FACTS), json.dumps(facts), zipfile.ZIP_DEFLATED)
        for name, part in parts.items():
            for path, array in _arrays(name, part):
                content = io.BytesIO()
                np.save(content, array, allow_pickle=False)
                archive.writestr(zipfile.ZipInfo(path), content.getvalue(), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def read_arrays(data: bytes, build: Callable[[Mapping[str, Any], zipfile.ZipFile], T], writer: str) -> T:
    """`build` makes the model from the facts and the archive. `writer` is the command that writes such files."""
    remedy = f"Give a file that `{writer}` wrote."
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
                raise InputError(f"The model holds over {MAX_BYTES >> 20} MB. {remedy}")
            return build(json.loads(archive.read(_FACTS)), archive)
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"The file is not a model, or is damaged. {remedy}") from error


@contextmanager
def naming_the_model_file(path: object, writer: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}. Give a file that `{writer}` wrote.") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def read_part(archive: zipfile.ZipFile, name: str, kind: type[T]) -> T:
    """A dataclass of arrays."""
    fields = dataclasses.fields(kind)  # type: ignore[arg-type]
    return kind(*(read_array(archive, f"{name}/{field.name}.npy") for field in fields))


def read_array(archive: zipfile.ZipFile, path: str) -> NDArray[Any]:
    return np.load(io.BytesIO(archive.read(path)), allow_pickle=False)


def _arrays(name: str, part: Any) -> Iterator[tuple[str, Any]]:
    """Each array under the path of its fields."""
    if isinstance(part, np.ndarray):
        yield f"{name}.npy", part
    elif part is not None:
        for field in dataclasses.fields(part):
            yield from _arrays(f"{name}/{field.name}", getattr(part, field.name))
