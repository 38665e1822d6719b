"""Rows as Parquet, with one schema whatever the options and the pages."""

from collections.abc import Iterable
from typing import IO

import pyarrow as pa

from pageseg.parquet_rows import write_parquet

_GROUP_BYTES = 2**22
_BOX = pa.struct([(name, pa.int32()) for name in ("x", "y", "width", "height")])
_TEXTS = pa.list_(pa.string())
CHUNKS = pa.list_(pa.struct([("headings", _TEXTS), ("markdown", pa.string()), ("xpaths", _TEXTS), ("box", _BOX)]))
SCHEMA = pa.schema(
    [
        pa.field("file", pa.string(), nullable=False),
        pa.field("cluster", pa.int64(), nullable=False),
        *(
            (name, pa.string())
            for name in ("url", "duplicate_of", "title", "author", "date", "language", "site", "type")
        ),
        pa.field("text", pa.string(), nullable=False),
        ("chunks", CHUNKS),
    ]
)


def write(lines: Iterable[bytes], file: IO[bytes]) -> None:
    write_parquet(lines, file, SCHEMA, _GROUP_BYTES)
