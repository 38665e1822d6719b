"""Rows as Parquet, with one schema whatever the options and the pages."""

import json
from collections.abc import Iterable, Iterator
from typing import IO

import pyarrow as pa
from pyarrow import parquet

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
_GROUP_BYTES = 2**22


def write(lines: Iterable[bytes], file: IO[bytes]) -> None:
    # Arrow's own allocator keeps what it has freed, and grows for hundreds of groups.
    pool = pa.system_memory_pool()
    with parquet.ParquetWriter(file, SCHEMA, compression="zstd", memory_pool=pool) as writer:
        for group in _groups(lines):
            rows = pa.array(map(json.loads, group), pa.struct(SCHEMA), size=len(group), memory_pool=pool)
            writer.write_batch(pa.RecordBatch.from_struct_array(rows))


def _groups(lines: Iterable[bytes]) -> Iterator[list[bytes]]:
    group, size = [], 0
    for line in lines:
        group.append(line)
        if (size := size + len(line)) >= _GROUP_BYTES:
            yield group
            group, size = [], 0
    if group:
        yield group
