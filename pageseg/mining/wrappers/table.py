"""A wrapper's nested data as the rows of a table."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from pageseg.errors import InputError
from pageseg.mining.wrappers.pattern import UNPLACED, Kind, Part, Wrapper
from pageseg.translation import gettext as _

PAGE = "page"
"""Asks for a row for each page."""

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


class Table:
    """A row for each page or, where `records` names a set, for each of its records."""

    def __init__(self, wrapper: Wrapper, records: str | None = None) -> None:
        sets = record_sets(wrapper)
        if records and records not in sets:
            choices = (
                _("Choose one of: %(choices)s.") % {"choices": ", ".join(sets)}
                if sets
                else _("Ask for a row for each page.")
            )
            raise InputError(
                _('The wrapper has no set of records named "%(records)s". %(choices)s')
                % {"records": records, "choices": choices}
            )
        self.records = records
        self._path = sets[records] if records else ()
        scope = wrapper.named_parts()[records][0] if records else wrapper.root
        self.columns = list(dict.fromkeys(_kept_fields(scope))) + ([] if records else [UNPLACED])

    def rows(self, data: Mapping[str, Any]) -> Iterator[list[list[Any]]]:
        """Each cell is the list of a field's values, those of nested records included."""
        records: Sequence[Mapping[str, Any]] = [data]
        for name in self._path:
            records = [inner for record in records for inner in record.get(name, ())]
        for record in records:
            cells: dict[str, list[Any]] = {column: [] for column in self.columns}
            _gather(record, cells)
            yield list(cells.values())

    def csv_header(self, *first: str) -> str:
        return _csv_line([*first, *self.columns])

    def csv_lines(self, data: Mapping[str, Any], *first: str) -> str:
        """A cell with several values has one on each line."""
        return "".join(_csv_line([*first, *map("\n".join, row)]) for row in self.rows(data))


def _csv_line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    # An apostrophe keeps a spreadsheet from running a page's text as a formula.
    csv.writer(line).writerow(f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells)
    return line.getvalue()


def _gather(record: Mapping[str, Any], cells: dict[str, list[Any]]) -> None:
    for name, value in record.items():
        values = value if isinstance(value, list) else [value]
        if name in cells:
            cells[name] += values
        elif name != UNPLACED:
            for inner in values:
                _gather(inner, cells)


def _kept_fields(parent: Part) -> Iterator[str]:
    for part in parent.children:
        if not part.dropped:
            yield from [part.name] if part.kind is Kind.FIELD else _kept_fields(part)


def record_sets(wrapper: Wrapper) -> dict[str, tuple[str, ...]]:
    """Each set of records that is not dropped, with the keys that lead to it."""

    def below(parent: Part, path: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        for part in parent.children:
            if part.dropped:
                continue
            if part.holds_records():
                yield (*path, part.name)
            yield from below(part, (*path, part.name) if part.holds_records() else path)

    return {path[-1]: path for path in below(wrapper.root, ())}


def chosen_records(wrapper: Wrapper, asked: str | None) -> str | None:
    return None if asked == PAGE else asked or main_records(wrapper)


def main_records(wrapper: Wrapper) -> str | None:
    """The set that the pages are about, where they are lists: it has more fields than lie outside all sets."""
    parts = wrapper.named_parts()
    sizes = {
        name: len(set(_kept_fields(parts[name][0]))) for name, path in record_sets(wrapper).items() if len(path) == 1
    }
    outside = len(set(_kept_fields(wrapper.root))) - sum(sizes.values())
    largest = max(sizes, key=sizes.__getitem__, default=None)
    return largest if largest and sizes[largest] > outside else None
