"""A whole table as JSON, with its titles, marks and notes, so that a client prints what the site does."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from pageseg.metrics.estimates import Estimate
from pageseg.metrics.table import Cell, Column, Name, Table


def to_document(table: Table) -> dict[str, Any]:
    return asdict(table)


def from_document(document: Mapping[str, Any]) -> Table:
    rows = [[_cell(value) for value in row] for row in document["rows"]]
    columns = [Column(**column) for column in document["columns"]]
    return Table(document["header"], rows, columns, document["notes"], document["decimal_mark"])


def _cell(value: Any) -> Cell:
    if not isinstance(value, dict):
        return value
    return Estimate(**value) if "mean" in value else Name(**value)
