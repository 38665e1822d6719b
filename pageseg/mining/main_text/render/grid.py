"""A table's cells in the rows and columns in which a browser draws them."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pageseg.mining.main_text.render.numbers import integer
from pageseg.mining.outline import Outline
from pageseg.mining.outline.tables import Table

_WIDEST_SPAN = 1000
_SLOTS_FOR_A_CELL = 50
_SPARE_SLOTS = 5000
_LONGEST_REPEATED = 300
_DITTO = "〃"


class Row(NamedTuple):
    slots: list[int]
    """The region of the cell in each column, or 0. A cell is in every slot that it spans."""
    own: list[int]
    """The cells that begin in it."""
    is_header: bool

    @property
    def is_title(self) -> bool:
        """Whether one cell spans it."""
        return len(self.slots) > 1 and len(set(self.slots)) == 1


@dataclass(frozen=True, slots=True)
class Grid:
    rows: list[Row]

    def rows_with(self, cells: Container[int]) -> list[Row]:
        return [row for row in self.rows if any(cell in cells for cell in row.own)]


def grid_of(outline: Outline, table: Table) -> Grid | None:
    """None where spans or uneven rows would make the grid many times as large as the table."""
    most = _SPARE_SLOTS + _SLOTS_FOR_A_CELL * sum(map(len, table.rows.values()))
    room = most
    placed: list[tuple[dict[int, int], list[int], str]] = []
    starts: set[int] = set()
    for kind, rows in _row_groups(outline, table):
        lines: list[dict[int, int]] = [{} for _ in rows]
        for number, cells in enumerate(rows):
            column = 0
            for cell in cells:
                while column in lines[number]:
                    column += 1
                facts = outline.facts.get(cell, {})
                width = min(max(1, integer(facts.get("colspan"), 1)), _WIDEST_SPAN)
                height = integer(facts.get("rowspan"), 1)
                spanned = lines[number : number + max(1, height) if height else None]
                # A wide cell at a row's end, as with colspan=999, pushes no other.
                if cell == cells[-1] and width > _SLOTS_FOR_A_CELL:
                    width = max(_SLOTS_FOR_A_CELL, max(starts, default=0) + 1 - column)
                if (room := room - width * len(spanned)) < 0:
                    return None
                starts.add(column)
                for line in spanned:
                    for slot in range(column, column + width):
                        line.setdefault(slot, cell)
                # Where spans collide, the cell that begins in a slot has it.
                lines[number][column] = cell
                column += width
        placed += [(line, cells, kind) for line, cells in zip(lines, rows, strict=True)]
    if len(starts) * len(placed) > most:
        return None
    columns = sorted(starts)
    has_head = any(cells and kind == "thead" for _, cells, kind in placed)
    grid: list[Row] = []
    for line, cells, kind in placed:
        if cells:
            row = Row([line.get(column, 0) for column in columns], cells, kind == "thead")
            if not has_head and (not grid or (grid[-1].is_header and not row.is_title)):
                row = row._replace(is_header=_are_titles(outline, cells))
            grid.append(row)
    if all(row.is_header for row in grid):
        grid[1:] = [row._replace(is_header=False) for row in grid[1:]]
    return Grid(grid)


def row_texts(rows: list[Row], texts: Mapping[int, str]) -> Iterator[list[str]]:
    """For a format with no spans. A cell is repeated in each of its slots, so that a row can be read alone."""
    seen: set[int] = set()
    for row in rows:
        line = []
        for column, cell in enumerate(row.slots):
            text = texts.get(cell, "")
            is_long = len(text) > _LONGEST_REPEATED
            if column and cell == row.slots[column - 1] and row.slots[0] == row.slots[-1]:
                text = ""
            elif is_long and cell in seen:
                text = _DITTO
            seen.add(cell)
            line.append(text)
        yield line


def _row_groups(outline: Outline, table: Table) -> list[tuple[str, list[list[int]]]]:
    """No span leaves its group. The first head is drawn first and the first foot last, wherever they are written."""
    groups: list[tuple[str, list[list[int]]]] = []
    for row, cells in table.rows.items():
        if (kind := outline.facts.get(row, {}).get("group")) or not groups:
            groups.append((kind or "tbody", []))
        groups[-1][1].append(cells)
    kinds = [kind for kind, _ in groups]
    head, foot = (kinds.index(kind) if kind in kinds else -1 for kind in ("thead", "tfoot"))
    order = sorted(range(len(groups)), key=lambda place: (place != head, place == foot))
    return [(kinds[place] if place == head else "tbody", groups[place][1]) for place in order]


def _are_titles(outline: Outline, cells: list[int]) -> bool:
    """The corner may be an empty `td`."""
    first, *others = (outline.regions[cell] for cell in cells)
    is_corner = bool(others) and first.first == first.end
    return (first.tag == "th" or is_corner) and all(cell.tag == "th" for cell in others)
