"""CSV with a row for each block."""

import dataclasses
import json
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pageseg.errors import InputError
from pageseg.formats import fields
from pageseg.formats.csv_table import Row, csv_line, find_header, scan_rows, unguarded
from pageseg.formats.destination import Destination
from pageseg.formats.json_text import json_bytes, parse_json
from pageseg.formats.records import DataSet, Item, Notice, PageRecord, SegmentationRecord, attempt
from pageseg.formats.spool import Spool
from pageseg.formats.stated_parents import UNSAID, with_parents
from pageseg.geometry import Block
from pageseg.text_files import file_lines
from pageseg.translation import gettext as _

_PAGE = {"page": "id", "capture": "capture", "url": "url", "title": "title", "category": "category"}
_NAMES = ("capture", "page", "url")
_SIZE = {"page_width": "width", "page_height": "height"}
_AUTHOR = ("kind", "author", "version", "granularity")
_RECTANGLE = ("x", "y", "width", "height")
_DETAILS = ("geometric_score", "semantic_score", "text", "links", "images", "nodes", "elements", "hash")
COLUMNS = (*_PAGE, *_SIZE, *_AUTHOR, "block", "label", *_RECTANGLE, "polygons", *_DETAILS)
_TREE = ("parent", "nested_blocks")
_MARK = "assisted_by"
_REQUIRED = (*_SIZE, *_RECTANGLE)
_OPTIONAL = (*_PAGE, *_AUTHOR, "block", "label", "polygons", "confidence", *_TREE, _MARK)


def write(page: PageRecord, segmentation: SegmentationRecord) -> bytes:
    columns = (*_columns(page), *segmentation.assistance())
    return _encoded([columns, *_rows(page, segmentation, columns)])


def write_data_set(data_set: DataSet, destination: Destination) -> None:
    """Only a table with assisted work has a column for the mark, so the rows wait on disk until that is known."""
    columns: tuple[str, ...] = ()
    is_marked = False
    with destination.document("blocks.csv") as file, tempfile.TemporaryFile() as waiting:
        for page in data_set.pages:
            columns = columns or _columns(page)
            for segmentation in page.segmentations:
                is_marked |= bool(segmentation.assisted_by)
                lines = [fields.storable(csv_line(row)) for row in _rows(page, segmentation, columns)]
                waiting.write(json.dumps([lines, segmentation.assisted_by]).encode() + b"\n")
        file.write(_encoded([(*columns, _MARK) if is_marked else columns or COLUMNS]))
        waiting.seek(0)
        for lines, mark in map(json.loads, waiting):
            ending = _encoded([["", _cell(mark or None)]]) if is_marked else b"\r\n"
            file.write(b"".join(line.removesuffix("\r\n").encode() + ending for line in lines))


def recognises(start: str) -> bool:
    return find_header(start, _RECTANGLE) is not None


def read_items(path: Path, name: str) -> Iterator[Item]:
    """The rows may have been sorted in any way. A page with a bad row is left out whole, and the others are read."""
    pages = _PageNames()
    with Spool() as spool:
        for found in scan_rows(file_lines(path), _("The table"), _REQUIRED, _OPTIONAL):
            row = dict(zip((*_REQUIRED, *_OPTIONAL), map(unguarded, found.cells), strict=True))
            if not found.error and _is_total(row):
                yield Notice(_place(name, found.line), _("It is a row of totals, and is left out."))
                continue
            try:
                key = _page_key(row, found)
            except InputError as error:
                pages.add_bad(row, found)
                yield Notice(name, str(error), is_error=True)
            else:
                pages.add(row)
                spool.add(key, {**row, "line": found.line})
        damaged, stray_lines = pages.damaged()
        for line in stray_lines:
            message = _("It names none of the pages that were read. If it is a block of one, that page lacks it.")
            yield Notice(_place(name, line), message, is_error=True)
        for rows in spool.groups():
            if bad_line := damaged.get(_names(rows[0])):
                yield _left_out(rows[0], _place(name, bad_line))
                continue
            for item in attempt(name, _read_page, rows, _place(name, rows[0]["line"])):
                yield item
                if isinstance(item, Notice) and any(_names(rows[0])):
                    yield _left_out(rows[0], name)


class _PageNames:
    """Finds the pages that malformed rows were meant for."""

    def __init__(self) -> None:
        self._by_name: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        self._bad: dict[tuple[tuple[str, ...], frozenset[str]], int] = {}

    def add(self, row: dict[str, str]) -> None:
        names = _names(row)
        for name in list(filter(None, names)) or [""]:
            self._by_name[name].add(names)

    def add_bad(self, row: dict[str, str], found: Row) -> None:
        # Out of its column, a page's number cannot be told from a coordinate.
        words = frozenset(cell for cell in map(str.strip, found.written) if cell and not cell.isdigit())
        self._bad.setdefault((_names(row), words), found.line)

    def damaged(self) -> tuple[dict[tuple[str, ...], int], list[int]]:
        """A bad line for each page that has one, and the bad lines that name no page."""
        lines: dict[tuple[str, ...], int] = {}
        stray = []
        for (names, words), line in self._bad.items():
            known = (name for name in (*filter(None, names), *sorted(words), "") if name in self._by_name)
            if (name := next(known, None)) is None:
                stray.append(line)
            else:
                lines |= {page: line for page in self._by_name[name] if page not in lines}
        return lines, stray


def _names(row: dict[str, str]) -> tuple[str, ...]:
    return tuple(row[key].strip() for key in _NAMES)


def _place(name: str, line: int) -> str:
    return _("%(name)s, line %(line)s") % {"name": name, "line": line}


def _left_out(row: dict[str, str], place: str) -> Notice:
    page = (row["url"] or row["page"] or row["capture"] or "–")[:200]
    message = _("The page %(page)s is left out, because not all its blocks can be read.")
    return Notice(place, message % {"page": page}, is_error=True)


def _is_total(row: dict[str, str]) -> bool:
    names = [row[key].strip().casefold() for key in ("page", "url", "kind", "author", "label")]
    return "".join(names) in ("total", "totals", "sum")


def _page_key(row: dict[str, str], found: Row) -> list[Any]:
    """Sizes count as numbers, so that 1366 and 1366.0 are one page."""
    if found.error:
        raise InputError(found.error)
    with fields.within(_("line %(line)s") % {"line": found.line}):
        return [*_names(row), *(fields.number(row, key) for key in _SIZE)]


def _columns(page: PageRecord) -> tuple[str, ...]:
    """The header is written before the blocks are seen, so only a flat collection goes without the tree's columns."""
    return (*COLUMNS, *(() if page.nested_blocks is False else _TREE), *(["split"] if page.split else []))


def _rows(page: PageRecord, segmentation: SegmentationRecord, columns: tuple[str, ...]) -> Iterator[list[Any]]:
    description = page.description()
    shared = {**{column: description[key] for column, key in (_PAGE | _SIZE).items()}, **segmentation.identity()}
    # A spreadsheet would translate "true" into its own language.
    shared["nested_blocks"] = 1 if page.nested_blocks else None
    shared["split"] = page.split
    for item in page.described_blocks(segmentation):
        values = {**shared, "block": item.index + 1, **item.block.to_json(), **item.details()}
        values |= item.parent_field(lambda index: index + 1)
        yield [_cell(values.get(column)) for column in columns]


def _cell(value: Any) -> Any:
    return json_bytes(value).decode() if isinstance(value, list) else value


def _encoded(rows: Iterable[Iterable[Any]]) -> bytes:
    return fields.storable("".join(map(csv_line, rows))).encode()


def _read_page(rows: list[dict[str, Any]], place: str) -> Iterator[Item]:
    by_author: dict[SegmentationRecord, list[tuple[float, Block, str]]] = {}
    is_nested = False
    for row in rows:
        with fields.within(_("line %(line)s") % {"line": row["line"]}):
            block = fields.block({**row, "polygons": parse_json(row["polygons"].strip() or "[]", '"polygons"')})
            numbered = (fields.number(row, "block", 0), block, row["parent"])
            is_nested |= fields.flag(row, "nested_blocks")
            by_author.setdefault(fields.segmentation(row, [], "anonymous"), []).append(numbered)
    segmentations = []
    for author, drawn in by_author.items():
        numbers, blocks, parents = zip(*sorted(drawn, key=lambda each: each[0]), strict=True)
        work = dataclasses.replace(author, blocks=blocks)
        # An empty cell cannot be told from a missing column.
        segmentations.append(with_parents(work, [parent.strip() or UNSAID for parent in parents], numbers))
    with fields.within(_("line %(line)s") % {"line": rows[0]["line"]}):
        size = {key: fields.number(rows[0], column) for column, key in _SIZE.items()}
        description = {key: rows[0][column] for column, key in _PAGE.items()}
        yield fields.page({**description, **size, "nested_blocks": is_nested}, segmentations, place)
