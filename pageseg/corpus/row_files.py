"""The forms of a file of rows. Each is written from lines of JSON, and has the same bytes for the same rows."""

import gzip
import json
from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from typing import IO, Any

from pageseg.errors import InputError
from pageseg.extras import require_extra

Writer = Callable[[Iterable[bytes], IO[bytes]], None]


def line_of(row: dict[str, Any]) -> bytes:
    return json.dumps(row, ensure_ascii=False).encode(errors="replace") + b"\n"


def writer_for(out: Path) -> Writer:
    name = out.name.lower()
    if name.endswith((".jsonl", ".ndjson")):
        return _write_lines
    if name.endswith((".jsonl.gz", ".ndjson.gz")):
        return _write_gzipped
    if name.endswith(".parquet"):
        require_extra("parquet", InputError)
        # The door to PyArrow, which takes as much memory as all the rest.
        return lambda lines, file: import_module("pageseg.corpus.parquet").write(lines, file)
    raise InputError(f"The ending of {out} names no format. End it with .jsonl, .jsonl.gz or .parquet.")


def _write_lines(lines: Iterable[bytes], file: IO[bytes]) -> None:
    file.writelines(lines)


def _write_gzipped(lines: Iterable[bytes], file: IO[bytes]) -> None:
    with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as packed:
        packed.writelines(lines)
