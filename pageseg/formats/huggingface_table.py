"""A split's `metadata.parquet`. From JSON Lines, `datasets` would guess the types, and fail on an empty column."""

import json
from collections.abc import Iterable
from typing import IO, Any

import pyarrow as pa

from pageseg.parquet_rows import write_parquet

_GROUP_BYTES = 2**19
# A list holds its items' type, and a dictionary is a record of lists of equal length.
_COLUMNS: dict[str, Any] = {
    "file_name": "string",
    "image_id": "int64",
    "width": "int32",
    "height": "int32",
    "objects": {"id": "int64", "area": "float64", "bbox": ["float64"], "category": "label", "text": "string"},
    **dict.fromkeys(("page", "capture", "url", "title", "site"), "string"),
    **dict.fromkeys(("page_height", "tile", "top"), "int32"),
    **dict.fromkeys(("kind", "author", "version"), "string"),
    "granularity": "int32",
    "assisted_by": ["string"],
}


def write(lines: Iterable[bytes], label_names: list[str], file: IO[bytes]) -> None:
    features = {name: _feature(kind, label_names) for name, kind in _COLUMNS.items()}
    metadata = {"huggingface": json.dumps({"info": {"features": features}})}
    schema = pa.schema([(name, _arrow_type(kind)) for name, kind in _COLUMNS.items()], metadata)
    write_parquet(lines, file, schema, _GROUP_BYTES)


def _arrow_type(kind: Any) -> Any:
    if isinstance(kind, dict):
        return pa.struct([(name, pa.list_(_arrow_type(inner))) for name, inner in kind.items()])
    if isinstance(kind, list):
        return pa.list_(_arrow_type(kind[0]))
    return pa.type_for_alias("int64" if kind == "label" else kind)


def _feature(kind: Any, label_names: list[str]) -> dict[str, Any]:
    """`Sequence` is the one name for lists that `datasets` reads both before and after its version 4."""
    if isinstance(kind, dict):
        return {"_type": "Sequence", "feature": {name: _feature(inner, label_names) for name, inner in kind.items()}}
    if isinstance(kind, list):
        return {"_type": "Sequence", "feature": _feature(kind[0], label_names)}
    return {"_type": "ClassLabel", "names": label_names} if kind == "label" else {"_type": "Value", "dtype": kind}
