"""Reading a CSV table as people and spreadsheets save it."""

import csv
import io
import itertools
from collections.abc import Iterator, Sequence

from pageseg.errors import InputError

_SEPARATORS = ",;\t|"
_HEADER_SEARCH_ROWS = 20
# One text node can hold a whole article, far more than the csv module's default allows.
csv.field_size_limit(2**31 - 1)


def read_rows(
    data: bytes, name: str, columns: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[tuple[int, list[str]]]:
    """Each row's line number and its cells, in the order of `columns` and then `optional`.

    The header is the first row that names all `columns`, in any order and letter case. Empty rows are skipped.
    """
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is not UTF-8 text (byte {error.start:,}). Save it as UTF-8.") from error
    separator, header_row, header = _find_header(text, name, columns)
    places = [header.index(column) if column in header else None for column in (*columns, *optional)]
    least = max(header.index(column) for column in columns) + 1
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for row in itertools.islice(rows, header_row + 1, None):
            if not "".join(row).strip() or (len(row) == len(header) and _names(row[:1]) == header[:1] != [""]):
                continue
            if len(row) < least or any(cell.strip() for cell in row[len(header) :]):
                raise InputError(
                    f"{name}, line {rows.line_num} has {len(row)} cells and the header has {len(header)}. "
                    "Correct or remove that line."
                )
            yield rows.line_num, [row[place] if place is not None and place < len(row) else "" for place in places]
    except csv.Error as error:
        raise InputError(f"{name}, line {rows.line_num}: {error}. Correct the quotes there.") from error


def _find_header(text: str, name: str, columns: Sequence[str]) -> tuple[str, int, list[str]]:
    start = text[:100_000]
    for separator in _SEPARATORS:
        rows = csv.reader(io.StringIO(start, newline=""), delimiter=separator, skipinitialspace=True)
        for index, row in enumerate(itertools.islice(rows, _HEADER_SEARCH_ROWS)):
            if set(columns) <= set(_names(row)):
                return separator, index, _names(row)
    raise InputError(f"{name} has no header row. Start it with the columns {', '.join(columns)}.")


def _names(row: Sequence[str]) -> list[str]:
    return [cell.strip().lower() for cell in row]
