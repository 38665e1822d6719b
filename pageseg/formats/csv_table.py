"""Reading a CSV table as people and spreadsheets save it."""

import codecs
import csv
import io
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import IO

from pageseg.errors import InputError
from pageseg.translation import gettext as _

HEADER_SEARCH_BYTES = 16_384
_SEPARATORS = ",;\t|"
_HEADER_SEARCH_ROWS = 20
# Spreadsheets that separate cells with semicolons write a thousand as 1.000, and a half as 0,5.
_GROUPED = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_DECIMAL_COMMA = re.compile(r"(?!-?[1-9]\d{0,2},\d{3}$)-?\d+,\d+")
# One text node can hold a whole article, far more than the csv module's default allows.
csv.field_size_limit(2**31 - 1)


def read_rows(
    source: bytes | IO[bytes], name: str, columns: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[tuple[int, list[str]]]:
    """Each row's line number and its cells, in the order of `columns` and then `optional`.

    The header is the first row that names all `columns`, in any order and letter case. Empty rows are skipped.
    """
    file = io.BytesIO(source) if isinstance(source, bytes) else source
    start = file.read(HEADER_SEARCH_BYTES)
    file.seek(0)
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise InputError(_("%(name)s is UTF-16 text. Save it as CSV in UTF-8.") % {"name": name})
    if (found := find_header(start, columns)) is None:
        raise InputError(
            _("%(name)s has no header row, or lacks a column. Start it with the columns %(columns)s.")
            % {"name": name, "columns": ", ".join(columns)}
        )
    separator, header_row, header = found
    places = [header.index(column) if column in header else None for column in (*columns, *optional)]
    least = max(header.index(column) for column in columns) + 1
    with io.TextIOWrapper(file, "utf-8-sig", newline="") as text:
        rows = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for row in itertools.islice(rows, header_row + 1, None):
                if not "".join(row).strip() or _names(row) == header:
                    continue
                if len(row) < least or "".join(row[len(header) :]).strip():
                    raise InputError(
                        _(
                            "%(name)s, line %(line)s has %(cells)s cells and the header has %(columns)s. "
                            "Correct or remove that line."
                        )
                        % {"name": name, "line": rows.line_num, "cells": len(row), "columns": len(header)}
                    )
                cells = ["" if place is None or place >= len(row) else row[place] for place in places]
                if separator == ";" and (grouped := next(filter(_GROUPED.fullmatch, cells[: len(columns)]), None)):
                    raise InputError(
                        _(
                            "%(name)s, line %(line)s: the point in %(cell)s may mark thousands or decimals. "
                            "Save the file with no thousands separators, and with commas between the cells."
                        )
                        % {"name": name, "line": rows.line_num, "cell": grouped}
                    )
                if separator == ";":
                    cells[: len(columns)] = map(_with_decimal_point, cells[: len(columns)])
                yield rows.line_num, cells
        except csv.Error as error:
            raise InputError(
                _("%(name)s, line %(line)s: %(error)s. Correct the quotes there.")
                % {"name": name, "line": rows.line_num, "error": error}
            ) from error
        except UnicodeDecodeError as error:
            raise InputError(_("%(name)s is not UTF-8 text. Save it as CSV in UTF-8.") % {"name": name}) from error


def find_header(start: bytes, columns: Sequence[str]) -> tuple[str, int, list[str]] | None:
    """The separator, and the index and names of the row that has all `columns`, from the start of a file."""
    text = start.decode("utf-8-sig", errors="replace")
    for separator in _SEPARATORS:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        for index, row in enumerate(itertools.islice(rows, _HEADER_SEARCH_ROWS)):
            if set(columns) <= set(_names(row)):
                return separator, index, _names(row)
    return None


def _with_decimal_point(cell: str) -> str:
    """1,366 may be thousands too. It stays, for the caller to refuse."""
    return cell.replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell.strip()) else cell


def _names(row: Sequence[str]) -> list[str]:
    return ["_".join(cell.lower().split()) for cell in row]
