"""CSV with a row for each block."""

import csv
import dataclasses
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pageseg.errors import InputError
from pageseg.formats import fields
from pageseg.formats.csv_table import find_header, read_rows
from pageseg.formats.destination import Destination
from pageseg.formats.json_text import json_bytes, parse_json
from pageseg.formats.records import DataSet, Item, Notice, PageRecord, SegmentationRecord, attempt
from pageseg.formats.spool import Spool
from pageseg.geometry import Block
from pageseg.translation import gettext as _

_PAGE = {"page": "id", "capture": "capture", "url": "url", "title": "title", "category": "category"}
_SIZE = {"page_width": "width", "page_height": "height"}
_AUTHOR = ("kind", "author", "version", "granularity")
_RECTANGLE = ("x", "y", "width", "height")
_DETAILS = ("geometric_score", "semantic_score", "text", "links", "images", "nodes", "elements", "hash")
COLUMNS = (*_PAGE, *_SIZE, *_AUTHOR, "block", "label", *_RECTANGLE, "polygons", *_DETAILS)
_REQUIRED = (*_SIZE, *_RECTANGLE)
_OPTIONAL = (*_PAGE, *_AUTHOR, "block", "label", "polygons")
# Text that a spreadsheet would run gets an apostrophe. So does such text that has one already, to keep them apart.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@]|[\t\r])")


def write(page: PageRecord, segmentation: SegmentationRecord) -> bytes:
    return _encoded([COLUMNS, *_rows(page, segmentation)])


def write_data_set(data_set: DataSet, destination: Destination) -> None:
    with destination.document("blocks.csv") as file:
        file.write(_encoded([COLUMNS]))
        for page in data_set.pages:
            for segmentation in page.segmentations:
                file.write(_encoded(_rows(page, segmentation)))


def recognises(start: bytes) -> bool:
    return find_header(start, _RECTANGLE) is not None


def read_items(path: Path, name: str) -> Iterator[Item]:
    """The rows may have been sorted in any way."""
    with Spool() as spool:
        with path.open("rb") as file:
            for line, cells in read_rows(file, _("The table"), _REQUIRED, _OPTIONAL):
                row = dict(zip((*_REQUIRED, *_OPTIONAL), map(_unguarded, cells), strict=True))
                if _is_total(row):
                    yield Notice(
                        _("%(name)s, line %(line)s") % {"name": name, "line": line},
                        _("It is a row of totals, and is left out."),
                    )
                else:
                    spool.add(_page_key(row), {**row, "line": line})
        for rows in spool.groups():
            yield from attempt(
                name, _read_page, rows, _("%(name)s, line %(line)s") % {"name": name, "line": rows[0]["line"]}
            )


def _is_total(row: dict[str, str]) -> bool:
    names = [row[key].strip().casefold() for key in ("page", "url", "kind", "author", "label")]
    return "".join(names) in ("total", "totals", "sum")


def _page_key(row: dict[str, str]) -> list[Any]:
    """Sizes count as numbers, so that 1366 and 1366.0 are one page. A bad one is reported when its page is read."""
    names = [row[key].strip() for key in ("page", "capture", "url")]
    try:
        return [*names, *(fields.number(row, key) for key in _SIZE)]
    except InputError:
        return [*names, *(row[key] for key in _SIZE)]


def _rows(page: PageRecord, segmentation: SegmentationRecord) -> Iterator[list[Any]]:
    description = page.description()
    shared = {**{column: description[key] for column, key in (_PAGE | _SIZE).items()}, **segmentation.identity()}
    for item in page.described_blocks(segmentation):
        values = {**shared, "block": item.index + 1, **item.block.to_json(), **item.details()}
        yield [_cell(values.get(column)) for column in COLUMNS]


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        return json_bytes(value).decode()
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _encoded(rows: Iterable[Iterable[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return fields.storable(text.getvalue()).encode()


def _read_page(rows: list[dict[str, Any]], place: str) -> Iterator[Item]:
    by_author: dict[SegmentationRecord, list[tuple[float, Block]]] = {}
    for row in rows:
        with fields.within(_("line %(line)s") % {"line": row["line"]}):
            block = fields.block({**row, "polygons": parse_json(row["polygons"].strip() or "[]", '"polygons"')})
            numbered = (fields.number(row, "block", 0), block)
            by_author.setdefault(fields.segmentation(row, [], "anonymous"), []).append(numbered)
    segmentations = [
        dataclasses.replace(author, blocks=tuple(block for _, block in sorted(drawn, key=lambda pair: pair[0])))
        for author, drawn in by_author.items()
    ]
    with fields.within(_("line %(line)s") % {"line": rows[0]["line"]}):
        size = {key: fields.number(rows[0], column) for column, key in _SIZE.items()}
        yield fields.page({key: rows[0][column] for column, key in _PAGE.items()} | size, segmentations, place)
