"""A wrapper's records as the table that its page shows."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress, islice

from extraction.wrappers.models import ExtractedPage, StoredWrapper
from pageseg.mining.wrappers.table import Table
from repository.models import Capture

MOST_RECORDS_OF_A_PAGE = 100


@dataclass(frozen=True)
class Line:
    capture: Capture
    cells: list[list[tuple[str, str]]]
    """The values of each column, each with its box."""


@dataclass(frozen=True)
class ShownTable:
    columns: list[str]
    lines: list[Line]
    is_cut: bool


def shown_table(stored: StoredWrapper, table: Table, rows: Iterable[ExtractedPage]) -> ShownTable:
    """Without the columns that are empty on all these pages."""
    lines, is_cut = [], False
    for row in rows:
        texts, boxes = (table.rows(stored.as_edited(part)) for part in (row.data, row.boxes))
        records = zip(texts, boxes, strict=True)
        for record in islice(records, MOST_RECORDS_OF_A_PAGE):
            lines.append(Line(row.capture, [list(zip(*cell, strict=True)) for cell in zip(*record, strict=True)]))
        is_cut = is_cut or next(records, None) is not None
    used = [any(line.cells[index] for line in lines) for index in range(len(table.columns))]
    lines = [Line(line.capture, list(compress(line.cells, used))) for line in lines]
    return ShownTable(list(compress(table.columns, used)), lines, is_cut)
