"""A table of results. Its page, its text and its LaTeX print the same cells, and its CSV and JSON hold their values."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from pageseg.display import markup
from pageseg.figures import format_figure
from pageseg.metrics import latex
from pageseg.metrics.estimates import Estimate


@dataclass(frozen=True)
class Name:
    """What a row is about."""

    key: str
    """For programs: the same in every language."""
    title: str
    marks: Sequence[str] = ()
    """What a reader must know to judge the row's figures."""


Cell = str | int | float | Name | Estimate | None


@dataclass(frozen=True)
class Column:
    key: str
    title: str
    is_brief: bool = False
    """Printed without its intervals, so that the table fits on a page."""
    is_p_value: bool = False


@dataclass(frozen=True)
class PrintedCell:
    text: str
    is_number: bool
    interval: str = ""
    marks: Sequence[str] = ()

    @property
    def with_interval(self) -> str:
        return f"{self.text} ({self.interval})" if self.interval else self.text

    def __str__(self) -> str:
        return f"{self.text} ({'; '.join(self.marks)})" if self.marks else self.with_interval

    def html(self) -> str:
        interval = f" <small>({self.interval.replace(' ', '&nbsp;')})</small>" if self.interval else ""
        marks = "".join(f"<br><small><i>{markup.text(mark)}</i></small>" for mark in self.marks)
        return markup.text(self.text) + interval + marks


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    """The key of each cell of a row."""
    rows: Sequence[Sequence[Cell]]
    columns: Sequence[Column] = ()
    """Those to print, in their order. By default all, under their keys."""
    notes: Sequence[str] = ()
    decimal_mark: str = "."

    def printed(self) -> tuple[list[Column], list[list[PrintedCell]]]:
        """The columns that are not empty, and the titles and then each row under them."""
        columns, printed = [], []
        for column in self.columns or [Column(key, key) for key in self.header]:
            index = self.header.index(column.key)
            cells = [row[index] for row in self.rows]
            if not cells or any(cell is not None for cell in cells):
                is_number = not any(isinstance(cell, str | Name) for cell in cells)
                columns.append(column)
                printed.append([self._print(cell, column, is_number) for cell in (column.title, *cells)])
        return columns, [list(line) for line in zip(*printed, strict=True)]

    def __str__(self) -> str:
        lines = [[str(cell) for cell in line] for line in self.printed()[1]]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        aligned = ("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
        return "\n".join([*aligned, *map(_on_one_line, self.notes)])

    def __repr__(self) -> str:
        return f"<Table of {markup.counted(len(self.rows), 'row')}: {markup.shortened(', '.join(self.header), 100)}>"

    def _repr_html_(self) -> str:
        titles, *rows = self.printed()[1] or [[]]
        table = markup.table(
            [title.html() for title in titles],
            [[cell.html() for cell in row] for row in rows[: markup.MOST_ROWS]],
            (column for column, title in enumerate(titles) if title.is_number),
            len(rows),
        )
        return markup.whole(table, *(markup.paragraph(f"<small>{markup.text(note)}</small>") for note in self.notes))

    def to_latex(self) -> str:
        lines = self.printed()[1]
        return latex.tabular(
            "".join("r" if cell.is_number else "l" for cell in lines[0]),
            [[(cell.with_interval, cell.is_number, cell.marks) for cell in line] for line in lines],
            [_on_one_line(note) for note in self.notes],
        )

    def to_json(self) -> list[dict[str, object]]:
        header, rows = self._data()
        return [
            {key: asdict(cell) if isinstance(cell, Estimate) else cell for key, cell in zip(header, row, strict=True)}
            for row in rows
        ]

    def to_csv(self) -> str:
        """Full precision. An estimate takes three columns: its mean, and the ends of its interval."""
        header, rows = self._data()
        wide = [any(isinstance(row[column], Estimate) for row in rows) for column in range(len(header))]
        output = io.StringIO()
        writer = csv.writer(output)
        writer.writerow(
            key + end
            for key, is_wide in zip(header, wide, strict=True)
            for end in (("", " low", " high") if is_wide else ("",))
        )
        for row in rows:
            writer.writerow(value for cell, is_wide in zip(row, wide, strict=True) for value in _values(cell, is_wide))
        return output.getvalue()

    def _data(self) -> tuple[list[str], list[list[Cell]]]:
        """Marks and notes get the last columns, so that every row stays a record. The notes are in the first row."""
        header = list(self.header)
        rows: list[list[Cell]] = [[cell.key if isinstance(cell, Name) else cell for cell in row] for row in self.rows]
        marks = ["; ".join(mark for cell in row if isinstance(cell, Name) for mark in cell.marks) for row in self.rows]
        notes = [" ".join(self.notes) if number == 0 else "" for number in range(len(rows))]
        for key, texts in (("marks", marks), ("notes", notes)):
            if any(texts):
                header.append(key)
                rows = [[*row, text] for row, text in zip(rows, texts, strict=True)]
        return header, rows

    def _print(self, cell: Cell, column: Column, is_number: bool) -> PrintedCell:
        if isinstance(cell, Name):
            return PrintedCell(_on_one_line(cell.title), is_number, marks=[*map(_on_one_line, cell.marks)])
        if isinstance(cell, str | int):
            return PrintedCell(_on_one_line(str(cell)), is_number)
        if isinstance(cell, Estimate):
            mean, low, high = (format_figure(value, self.decimal_mark) for value in (cell.mean, cell.low, cell.high))
            between = "; " if self.decimal_mark == "," else ", "
            return PrintedCell(mean, is_number, "" if column.is_brief else low + between + high)
        return PrintedCell(format_figure(cell, self.decimal_mark, is_p_value=column.is_p_value), is_number)


def _on_one_line(text: str) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)


def _values(cell: Cell, is_wide: bool) -> Sequence[object]:
    if isinstance(cell, Estimate):
        return cell.mean, cell.low, cell.high
    if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")):
        cell = "'" + cell  # so that no spreadsheet runs it as a formula
    return (cell, None, None) if is_wide else (cell,)
