"""CSV tables: read as people and spreadsheets save them, and written so that no spreadsheet runs their text."""

import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from pageseg.errors import InputError
from pageseg.text_files import text_lines
from pageseg.translation import gettext as _

HEADER_SEARCH_BYTES = 16_384
_SEPARATORS = ",;\t|"
_HEADER_SEARCH_ROWS = 20
# Spreadsheets that separate cells with semicolons write a thousand as 1.000, and a half as 0,5.
_GROUPED = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_DECIMAL_COMMA = re.compile(r"(?!-?[1-9]\d{0,2},\d{3}$)-?\d+,\d+")
# Text that a spreadsheet would run gets an apostrophe. So does such text that has one already, to keep them apart.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@]|[\t\r])")
# An open quote may be followed to the end of the file, so many of them would take quadratic time.
_MOST_LINES_READ_AGAIN = 5_000_000
# One text node can hold a whole article, far more than the csv module's default allows.
csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]
    """In the order of the columns that were asked for."""
    written: list[str]
    """All its cells, in the order of the file."""
    error: str = ""
    """Why it is malformed, with the file and the line. Its cells may then be missing or out of place."""


def csv_line(cells: Iterable[object]) -> str:
    """Only a text can get an apostrophe, so a negative number stays a number. None is an empty cell."""
    line = io.StringIO()
    csv.writer(line).writerow(map(_written, cells))
    return line.getvalue()


def _written(cell: object) -> object:
    if isinstance(cell, float) and "e" in repr(cell):
        return f"{Decimal(repr(cell)):f}"
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    """The text that `csv_line` was given."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def read_rows(
    data: bytes, name: str, columns: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[tuple[int, list[str]]]:
    """Each row's line number and cells, for a table that is of no use unless it is whole."""
    for row in scan_rows(text_lines(data), name, columns, optional):
        if row.error:
            raise InputError(row.error)
        yield row.line, row.cells


def scan_rows(lines: Iterator[str], name: str, columns: Sequence[str], optional: Sequence[str] = ()) -> Iterator[Row]:
    """Each row, with its cells in the order of `columns` and then `optional`. A malformed one costs only its line.

    The header is the first row that names all `columns`, in any order and letter case. Empty rows are skipped.
    """
    start = list(itertools.islice(lines, 2 * _HEADER_SEARCH_ROWS))
    if (found := find_header("".join(start)[:HEADER_SEARCH_BYTES], columns)) is None:
        raise InputError(
            _("%(name)s has no header row, or lacks a column. Start it with the columns %(columns)s.")
            % {"name": name, "columns": ", ".join(columns)}
        )
    separator, header_lines, header = found
    places = [header.index(column) if column in header else None for column in (*columns, *optional)]
    least = max(header.index(column) for column in columns) + 1
    records = _Records(itertools.chain(start[header_lines:], lines), separator, header_lines)
    for written, quote_error in records:
        if not quote_error and (not "".join(written).strip() or _names(written) == header):
            continue
        place, error = {"name": name, "line": records.line}, ""
        if quote_error:
            error = _("%(name)s, line %(line)s: %(error)s. Correct the quotes there.") % {**place, "error": quote_error}
        elif len(written) < least or "".join(written[len(header) :]).strip():
            error = _(
                "%(name)s, line %(line)s has %(cells)s cells and the header has %(columns)s. "
                "Correct or remove that line."
            ) % {**place, "cells": len(written), "columns": len(header)}
        if error:
            written = records.first_line_only()
            if records.lines_read_again > _MOST_LINES_READ_AGAIN:
                raise InputError(error)
        cells = ["" if index is None or index >= len(written) else written[index] for index in places]
        if not error and separator == ";" and (grouped := next(filter(_GROUPED.fullmatch, cells[: len(columns)]), "")):
            error = _(
                "%(name)s, line %(line)s: the point in %(cell)s may mark thousands or decimals. "
                "Save the file with no thousands separators, and with commas between the cells."
            ) % {**place, "cell": grouped}
        if separator != ",":
            cells[: len(columns)] = map(_with_decimal_point, cells[: len(columns)])
        yield Row(records.line, cells, written, error)


def find_header(start: str, columns: Sequence[str]) -> tuple[str, int, list[str]] | None:
    """The separator, and the last line and the names of the row that has all `columns`, from the start of a file."""
    for separator in _SEPARATORS:
        rows = csv.reader(io.StringIO(start, newline=""), delimiter=separator, skipinitialspace=True)
        for row in itertools.islice(rows, _HEADER_SEARCH_ROWS):
            if set(columns) <= set(_names(row)):
                return separator, rows.line_num, _names(row)
    return None


class _Records:
    """A table's records. It can take back the lines that a stray quote has swallowed."""

    def __init__(self, lines: Iterator[str], separator: str, lines_before: int) -> None:
        self._lines, self._separator = lines, separator
        self._taken: list[str] = []
        self._given_back: list[str] = []
        self.line = lines_before + 1
        """Where the latest record starts."""
        self.lines_read_again = 0

    def __iter__(self) -> Iterator[tuple[list[str], str]]:
        """Each one's cells, or what is wrong with its quotes."""
        while True:
            self.line, self._taken = self.line + len(self._taken), []
            reader = csv.reader(iter(self._take, ""), delimiter=self._separator, skipinitialspace=True, strict=True)
            try:
                yield next(reader), ""
            except csv.Error as error:
                yield [], str(error)
            except StopIteration:
                return

    def first_line_only(self) -> list[str]:
        """Goes on after the first line of the latest record, and gives what stands between that line's separators."""
        first, *swallowed = self._taken
        self._taken = [first]
        self._given_back += reversed(swallowed)
        self.lines_read_again += len(swallowed)
        return [cell.strip('" \r\n') for cell in first.split(self._separator)]

    def _take(self) -> str:
        if line := self._given_back.pop() if self._given_back else next(self._lines, ""):
            self._taken.append(line)
        return line


def _with_decimal_point(cell: str) -> str:
    """1,366 may be thousands too. It stays, for the caller to refuse."""
    return cell.replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell.strip()) else cell


def _names(row: Sequence[str]) -> list[str]:
    return ["_".join(cell.lower().split()) for cell in row]
