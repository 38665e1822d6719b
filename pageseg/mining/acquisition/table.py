"""Results as a table: a row for each instance, with its normalised values."""

from collections.abc import Mapping, Sequence
from typing import Any

from pageseg.formats.csv_table import csv_line
from pageseg.mining.acquisition.ontology import Ontology

_REMARKS = ("_notes", "_error")


def shaped(data: Mapping[str, object], normalised: Mapping[str, Sequence[Any]]) -> dict[str, Any]:
    """In the shape of `data`: a list only where the cardinality allows several values."""
    return {
        name: found if isinstance(data.get(name), list) else found[0] for name, found in normalised.items() if found
    }


class Table:
    def __init__(self, ontology: Ontology, source: str = "file") -> None:
        """`source` is the key under which a record says what was read."""
        self._place = (source, "url", "item", "item_url")
        self._pieces = list(ontology.pieces)
        place, remarks = ([self._unused(name) for name in names] for names in (self._place, _REMARKS))
        self.columns = [*place, *self._pieces, *remarks]

    def _unused(self, name: str) -> str:
        """A piece keeps its name, so the column that would share it gets an underscore."""
        return self._unused(f"_{name}") if name in self._pieces else name

    def csv_header(self) -> str:
        return csv_line(self.columns)

    def csv_line(self, record: Mapping[str, Any]) -> str:
        """Of a record as JSON Lines have it. A cell with several values has one on each line."""
        values = record.get("normalised", {})
        cells = [
            *map(record.get, self._place),
            *map(values.get, self._pieces),
            record.get("notes"),
            record.get("error"),
        ]
        return csv_line(map(_cell, cells))


def _cell(value: object) -> object:
    if not isinstance(value, list):
        return value
    return value[0] if len(value) == 1 else "\n".join(map(str, value))
