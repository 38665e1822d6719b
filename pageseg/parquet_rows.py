"""JSON Lines as Parquet, a group of rows at a time."""

import json
from collections.abc import Iterable, Iterator
from typing import IO, Any

import pyarrow as pa
from pyarrow import parquet


def write_parquet(lines: Iterable[bytes], file: IO[bytes], schema: Any, group_bytes: int) -> None:
    """Short values take about twenty times `group_bytes` in memory."""
    # Arrow's own allocator keeps what it has freed, and grows for hundreds of groups.
    pool = pa.system_memory_pool()
    with parquet.ParquetWriter(file, schema, compression="zstd", memory_pool=pool) as writer:
        for group in _groups(lines, group_bytes):
            rows = pa.array(map(json.loads, group), pa.struct(schema), size=len(group), memory_pool=pool)
            writer.write_batch(pa.RecordBatch.from_struct_array(rows))


def _groups(lines: Iterable[bytes], group_bytes: int) -> Iterator[list[bytes]]:
    group, size = [], 0
    for line in lines:
        group.append(line)
        if (size := size + len(line)) >= group_bytes:
            yield group
            group, size = [], 0
    if group:
        yield group
