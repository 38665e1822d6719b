"""The text of a file that names no encoding, as editors and spreadsheets save it."""

import codecs
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from pageseg.errors import InputError
from pageseg.translation import gettext as _

MOST_HELD_BYTES = 100 * 2**20
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def decode_text(data: bytes) -> str:
    """By its byte order mark, or else as UTF-8 if it is valid as that, or else as Windows-1252."""
    data = data.removeprefix(codecs.BOM_UTF8)
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
    for encoding in (json.detect_encoding(data) if is_wide else "utf-8", "windows-1252"):
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    # It has the five bytes that Windows-1252 lacks.
    return data.decode("latin-1")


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
