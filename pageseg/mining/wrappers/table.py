"""A wrapper's nested data as the rows of a table."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from pageseg.formats.csv_table import csv_line
from pageseg.mining.values import Conventions
from pageseg.mining.wrappers.data_keys import Path, data_keys, kept_fields, records_at, set_path, walk_keys
from pageseg.mining.wrappers.pattern import ITEM_URL, NOTES, PAGE, UNPLACED, FieldType, Wrapper
from pageseg.mining.wrappers.typed_data import noted_value, shortened
from pageseg.translation import gettext as _

Cells = dict[str, list[Any]]
_UNKNOWN = Conventions()


class Table:
    """A row for each page, or for each record of a set. `records` overrides what the wrapper says."""

    def __init__(self, wrapper: Wrapper, records: str | None = None, *, as_written: bool = False) -> None:
        records = records or wrapper.rows
        self.records = None if records == PAGE else records
        self._path = set_path(wrapper, records) if self.records else ()
        self._as_written = as_written
        keys = list(walk_keys(data_keys(wrapper)))
        chosen = {key.name for _path, key in keys if key.chosen and key.name not in self._path}
        fields = [(path, key) for path, key in keys if not (key.is_set or key.dropped)]
        own = [key for path, key in fields if _leads_to(self._path, path)]
        around = [key for path, key in fields if path and _leads_to(path, self._path)]
        asked = [key for path, key in fields if not chosen.isdisjoint((*path, key.name))]
        self._keys = {key.name: key for key in (*own, *around, *asked)}
        self._other_sets = {
            key.name: (*path, key.name)
            for path, key in keys
            if _leads_to(path, self._path) and (inner := kept_fields(key.members))
            if not any(field.name in self._keys for field in inner)
        }
        self.columns = [*self._keys, UNPLACED]
        self.types = {name: key.type for name, key in self._keys.items()}
        self.unread = 0
        """How many values `csv_lines` has left out so far, each with a note."""

    def rows(self, data: Mapping[str, Any]) -> Iterator[list[list[Any]]]:
        """Each cell is the list of a field's values. The page's unplaced text is in its first row."""
        for cells in self._cells(data):
            yield [cells.get(column, []) for column in self.columns]

    def has_records(self, data: Mapping[str, Any]) -> bool:
        return bool(records_at(data, self._path, blank=True))

    def left_out(self, data: Mapping[str, Any]) -> list[str]:
        """Sentences on all that the page has and its rows lack."""
        counts = ", ".join(f"{name} ({count})" for name, count in self.other_records(data).items())
        others = _("The records of other sets are not in this table: %(sets)s.") % {"sets": counts}
        return self.gaps(data) + ([others] if counts else [])

    def gaps(self, data: Mapping[str, Any]) -> list[str]:
        """Sentences on where a row may be missing."""
        if not self.records:
            return []
        notes = []
        if not self.has_records(data):
            notes.append(_('The page has no record of "%(name)s".') % {"name": self.records})
        for depth, name in enumerate(self._path[1:], 1):
            if count := sum(not outer.get(name) for outer in records_at(data, self._path[:depth], blank=True)):
                message = _('Records of "%(outer)s" that have no "%(name)s" have no row (%(count)d).')
                notes.append(message % {"outer": self._path[depth - 1], "name": name, "count": count})
        if texts := data.get(UNPLACED):
            message = _('Texts that have no field are under _unplaced (%(count)d). The first is "%(text)s".')
            notes.append(message % {"count": len(texts), "text": shortened(texts[0])})
        return notes

    def other_records(self, data: Mapping[str, Any]) -> Counter[str]:
        """How many the page has of each set that is neither dropped nor in the table."""
        return +Counter({name: len(records_at(data, path, blank=True)) for name, path in self._other_sets.items()})

    def csv_header(self, *first: str) -> str:
        """`first` are the columns that name the page."""
        names = list(first)
        for name, key in self._keys.items():
            names.append(name)
            if key.type is FieldType.PRICE and not self._as_written:
                names.append(self._free_column(f"{name}_currency"))
        return csv_line([*names, UNPLACED, *([] if self._as_written else [self._free_column(NOTES)])])

    def csv_lines(
        self, data: Mapping[str, Any], *first: str, conventions: Conventions = _UNKNOWN, base: str = ""
    ) -> str:
        """A cell with several values has one on each line."""
        if self._as_written:
            return "".join(csv_line([*first, *map(_cell, row)]) for row in self.rows(data))
        return "".join(csv_line([*first, *self._typed(cells, conventions, base)]) for cells in self._cells(data))

    def _free_column(self, name: str) -> str:
        return self._free_column(f"{name}_") if name in self._keys else name

    def _typed(self, cells: Cells, conventions: Conventions, base: str) -> Iterator[object]:
        notes: list[str] = []
        item_url = next(iter(cells.get(ITEM_URL, ())), base)
        for name, key in self._keys.items():
            own_base = item_url if key.of_item else base
            values = [noted_value(key, text, conventions, own_base, notes) for text in cells.get(name, ())]
            yield from _price_cells(values) if key.type is FieldType.PRICE else [_cell(values)]
        yield _cell(cells.get(UNPLACED, []))
        self.unread += len(notes)
        yield _cell(notes)

    def _cells(self, data: Mapping[str, Any]) -> Iterator[Cells]:
        unplaced = data.get(UNPLACED, [])
        for cells in self._joined({name: value for name, value in data.items() if name != UNPLACED}, self._path, {}):
            yield cells | {UNPLACED: unplaced + cells.get(UNPLACED, [])}
            unplaced = []
        if unplaced:
            # With no record to carry it, this text is all that the table would show of the page.
            yield {UNPLACED: unplaced}

    def _joined(self, record: Mapping[str, Any], path: Path, outer: Cells) -> Iterator[Cells]:
        """The rows below a record, each with the values of the records around it."""
        cells: defaultdict[str, list[Any]] = defaultdict(list)
        _gather({name: value for name, value in record.items() if name not in path[:1]}, cells)
        if not path:
            yield outer | cells
            return
        outer = outer | {name: values for name, values in cells.items() if name in self._keys}
        for member in record.get(path[0], ()):
            yield from self._joined(member, path[1:], outer)


def _leads_to(start: Path, path: Path) -> bool:
    return path[: len(start)] == start


def _gather(record: Mapping[str, Any], cells: defaultdict[str, list[Any]]) -> None:
    for name, value in record.items():
        for member in value if isinstance(value, list) else [value]:
            if isinstance(member, Mapping):
                _gather(member, cells)
            else:
                cells[name].append(member)


def _price_cells(prices: list[dict[str, Any] | None]) -> list[object]:
    return [_cell([price[part] if price else None for price in prices]) for part in ("amount", "currency")]


def _cell(values: list[Any]) -> object:
    return values[0] if len(values) == 1 else "\n".join("" if value is None else str(value) for value in values)
