"""The text of a file that names no encoding, as editors and spreadsheets save it."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from pageseg.errors import InputError
from pageseg.translation import gettext as _

MOST_HELD_BYTES = 100 * 2**20
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def decode_text(data: bytes) -> str:
    """By its byte order mark, or else as UTF-8 if it is valid as that, or else as Windows-1252."""
    from bs4 import UnicodeDammit  # With lxml it takes 6 MiB, which an idle server does not need.

    # Latin-1 has the five bytes that Windows-1252 lacks, so the library never comes to guess.
    return (data and UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup) or ""


def open_text(path: Path) -> TextIO:
    """In whichever UTF the file has. A byte that is not UTF-8 is kept, for a parser to report in its place."""
    with path.open("rb") as file:
        encoding = json.detect_encoding(file.read(4))
    return path.open(encoding=encoding, errors="surrogateescape" if encoding.startswith("utf-8") else "replace")


def text_lines(data: bytes) -> Iterator[str]:
    """With their line ends. `io.StringIO` would copy the text, at four bytes a character."""
    return (line[0] for line in _LINE.finditer(decode_text(data)))


def file_lines(path: Path) -> Iterator[str]:
    """Only the whole of a file tells its encoding, so one that is too large to hold has to be UTF-8."""
    if path.stat().st_size <= MOST_HELD_BYTES:
        yield from text_lines(path.read_bytes())
        return
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            yield from file
    except UnicodeDecodeError as error:
        message = _("A table of over %(megabytes)s MB must be in UTF-8. Save it as CSV in UTF-8.")
        raise InputError(message % {"megabytes": MOST_HELD_BYTES // 2**20}) from error
