"""A wrapper's records as the table that its page shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import compress

from django.utils.formats import number_format

from extraction.wrappers.models import ExtractedPage, StoredWrapper
from pageseg.errors import InputError
from pageseg.mining.values import Conventions
from pageseg.mining.wrappers import UNPLACED
from pageseg.mining.wrappers.pattern import FieldType
from pageseg.mining.wrappers.table import Table
from pageseg.mining.wrappers.typed_data import typed_value

MOST_RECORDS_OF_A_PAGE = 100
_LEAST_RECORDS_OF_A_PAGE = 3
# Every edit draws the table again, so a wide one shows fewer rows.
_MOST_CELLS = 4000
_MOST_VALUES_OF_A_CELL = 4


@dataclass(frozen=True)
class Column:
    name: str
    key: str
    """The name under which its field was learned. Empty for a column that MoB adds."""
    type: FieldType

    @property
    def is_numeric(self) -> bool:
        return self.type in (FieldType.NUMBER, FieldType.PRICE)


@dataclass(frozen=True)
class ShownValue:
    text: str
    box: str
    typed: str = ""
    doubt: str = ""
    """Why the text gives no value of its field's type."""


@dataclass(frozen=True)
class Cell:
    column: Column
    values: list[ShownValue]
    more: int


@dataclass(frozen=True)
class PageLines:
    row: ExtractedPage
    lines: list[list[Cell]]
    more: int
    """How many of its rows only the downloads have."""


@dataclass(frozen=True)
class ShownTable:
    columns: list[Column]
    pages: list[PageLines]
    empty_columns: int


def shown_table(stored: StoredWrapper, table: Table, rows: Sequence[ExtractedPage]) -> ShownTable:
    """Without the columns that are empty on all these pages, unless somebody picked them."""
    firsts, parts, picked = stored.learned_names, stored.edited.named_parts(), set(stored.picked)
    columns = [
        Column(name, firsts.get(name, name) if name in parts else "", table.types.get(name, FieldType.TEXT))
        for name in table.columns
    ]
    edited = [stored.as_edited(row.data) for row in rows]
    texts = [list(table.rows(data)) if table.has_records(data) else [] for data in edited]
    used = [
        column.key in picked or (column.name != UNPLACED and any(line[index] for page in texts for line in page))
        for index, column in enumerate(columns)
    ]
    most = _MOST_CELLS // max(len(rows) * sum(used), 1)
    most = max(_LEAST_RECORDS_OF_A_PAGE, min(most, MOST_RECORDS_OF_A_PAGE))
    pages = []
    for row, records in zip(rows, texts, strict=True):
        blanks = ([[""] * len(cell) for cell in record] for record in records)
        places = table.rows(stored.as_edited(row.boxes)) if row.boxes else blanks
        conventions = row.reading[0]
        lines = [
            [_cell(*each, conventions) for each in compress(zip(columns, record, boxes, strict=True), used)]
            for record, boxes in zip(records[:most], places, strict=False)
        ]
        pages.append(PageLines(row, lines, len(records) - len(lines)))
    empty = sum(bool(column.key) and not is_used for column, is_used in zip(columns, used, strict=True))
    return ShownTable(list(compress(columns, used)), pages, empty)


def _cell(column: Column, texts: list[str], boxes: list[str], conventions: Conventions) -> Cell:
    shown = zip(texts[:_MOST_VALUES_OF_A_CELL], boxes, strict=False)
    values = [_value(column.type, text, box, conventions) for text, box in shown]
    return Cell(column, values, len(texts) - len(values))


def _value(field_type: FieldType, text: str, box: str, conventions: Conventions) -> ShownValue:
    if field_type in (FieldType.TEXT, FieldType.ADDRESS):
        return ShownValue(text, box)
    try:
        value = typed_value(field_type, text, conventions)
    except InputError as error:
        return ShownValue(text, box, doubt=str(error))
    if field_type is FieldType.PRICE:
        amount = Decimal(str(value["amount"]))
        places = max(2, len(f"{amount:f}".partition(".")[2]))
        value = f"{number_format(amount, places, force_grouping=True)} {value['currency'] or ''}".strip()
    elif field_type is FieldType.NUMBER:
        value = number_format(value)
    return ShownValue(text, box, str(value))
