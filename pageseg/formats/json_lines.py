"""Reading a file with a JSON record on each line, of which some are malformed."""

import itertools
import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from pageseg.errors import InputError
from pageseg.formats.json_text import parse_json
from pageseg.formats.records import Item, Notice, attempt
from pageseg.limits import Limits
from pageseg.text_files import open_text
from pageseg.translation import gettext as _

_LINES_SEARCHED = 100


def first_keys(path: Path, limits: Limits) -> list[set[str]]:
    """The keys of each object that fills one of the first lines. Empty for one document that is spread over lines."""
    keys, count, listed = [], 0, 0
    for count, (_number, line) in enumerate(itertools.islice(_lines(path, limits), _LINES_SEARCHED), 1):
        if count == 1 and (line in (b"[", b"{") or line.startswith(b"[{")):
            return []
        try:
            record = parse_json(line.removesuffix(b","), "")
        except InputError:
            continue
        if line.endswith(b","):
            listed += 1
        elif isinstance(record, dict):
            keys.append(set(record))
    return keys if count > 1 and len(keys) > listed else []


def read_items(path: Path, name: str, limits: Limits, read: Callable[[Any, str], Iterable[Item]]) -> Iterator[Item]:
    """`read` takes a record and its place."""
    for number, line in _lines(path, limits):
        place = _("%(name)s, line %(line)s") % {"name": name, "line": number}
        try:
            record = json.loads(line.decode())
        except (ValueError, RecursionError):
            message = _("The line is not one whole JSON record in UTF-8, and is left out. Correct it, or remove it.")
            yield Notice(place, message, is_error=True)
        else:
            yield from attempt(place, read, record, place)


def _lines(path: Path, limits: Limits) -> Iterator[tuple[int, bytes]]:
    """Those that are not empty, with their numbers. One that is too long is cut, and so is malformed."""
    with open_text(path) as file:
        for number, line in enumerate(iter(lambda: file.readline(limits.upload_bytes), ""), 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = file.readline(limits.upload_bytes)
            if content := line.lstrip("\ufeff").strip():
                yield number, content.encode(errors="surrogateescape")
