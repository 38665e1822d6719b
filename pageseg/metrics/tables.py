"""Tables of results as text, CSV and LaTeX."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass

from pageseg.metrics.estimates import Estimate, PairedComparison
from pageseg.metrics.page_scores import PageScores
from pageseg.metrics.summary import FIGURES, MEASURES, OUTCOMES, Summary

Cell = str | int | float | Estimate | None

TRAINED_MARK = " (trained on these pages)"

_LATEX = {
    **{character: "\\" + character for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # After the \\ that ends a row, these two would be read as its options.
    "[": "{[}",
    "*": "{*}",
}


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    brief: Collection[str] = ()
    """The columns that text and LaTeX show without their intervals, so that the table fits on a page."""

    def __str__(self) -> str:
        lines = [[_shown(cell) for cell in line] for line in self._printed()]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)

    def to_json(self) -> list[dict[str, object]]:
        return [
            {
                name: asdict(cell) if isinstance(cell, Estimate) else cell
                for name, cell in zip(self.header, row, strict=True)
            }
            for row in self.rows
        ]

    def to_csv(self) -> str:
        """Full precision. An estimate takes three columns: its mean, and the ends of its interval."""
        wide = [any(isinstance(row[column], Estimate) for row in self.rows) for column in range(len(self.header))]
        output = io.StringIO()
        writer = csv.writer(output)
        writer.writerow(
            name + end
            for name, is_wide in zip(self.header, wide, strict=True)
            for end in (("", " low", " high") if is_wide else ("",))
        )
        for row in self.rows:
            writer.writerow(value for cell, is_wide in zip(row, wide, strict=True) for value in _values(cell, is_wide))
        return output.getvalue()

    def to_latex(self) -> str:
        """A `tabular` that needs no package."""
        lines = self._printed()
        columns = "".join(
            "l" if any(isinstance(cell, str) for cell in column[1:]) else "r" for column in zip(*lines, strict=True)
        )
        header, *rows = (" & ".join(map(_latex, line)) + r" \\" for line in lines)
        return "\n".join(
            [rf"\begin{{tabular}}{{{columns}}}", r"\hline", header, r"\hline", *rows, r"\hline", r"\end{tabular}", ""]
        )

    def _printed(self) -> list[tuple[Cell, ...]]:
        """The header and the rows, without the columns that are empty."""
        columns = [
            [name, *(cell.mean if name in self.brief and isinstance(cell, Estimate) else cell for cell in cells)]
            for name, *cells in zip(self.header, *self.rows, strict=True)
            if not cells or any(cell is not None for cell in cells)
        ]
        return list(zip(*columns, strict=True))


def results_table(summaries: Iterable[tuple[str, Summary]]) -> Table:
    """A row for each algorithm, with F1 by measure."""
    named = list(summaries)
    measures = [measure for measure in MEASURES if any(measure in summary.means for _, summary in named)]
    figures = [*(f"{measure} F1" for measure in measures), "correspondence"]
    return Table(
        ["algorithm", "pages", "left out", *figures],
        [
            [
                name,
                summary.pages,
                summary.left_out,
                *(summary.means.get(measure, {}).get("f1") for measure in measures),
                summary.correspondence,
            ]
            for name, summary in named
        ],
        brief=figures[1:],
    )


def means_table(summary: Summary, agreement: Mapping[str, Estimate]) -> Table:
    """`agreement` is the people's own F1 by measure, where it is known."""
    rows: list[list[Cell]] = [
        [measure, means["f1"].pages, *(means[figure] for figure in FIGURES), agreement.get(measure)]
        for measure, means in summary.means.items()
    ]
    if summary.left_out:
        rows.append(["left out, counted as 0", summary.left_out, None, None, None, None])
    return Table(["measure", "pages", *FIGURES, "people's f1"], rows)


def labels_table(summary: Summary) -> Table:
    scores = [*summary.labels.items(), *([("all labels", summary.all_labels)] if summary.all_labels else [])]
    return Table(["label", *FIGURES], [[label, score.precision, score.recall, score.f1] for label, score in scores])


def pages_table(pages: Iterable[tuple[str, PageScores]]) -> Table:
    figures = [(measure, figure) for measure in MEASURES for figure in FIGURES]
    return Table(
        ["page", "left out", *(" ".join(pair) for pair in figures), "correspondence", *OUTCOMES],
        [
            [name, int(page.left_out), *(page.figure(*pair) for pair in figures), page.correspondence.score]
            + [getattr(page.correspondence, outcome) for outcome in OUTCOMES]
            for name, page in pages
        ],
    )


def comparison_table(comparisons: Mapping[str, PairedComparison]) -> Table:
    return Table(
        ["measure", "pages", "F1 difference", "p", "wins", "ties", "losses"],
        [
            [measure, pair.difference.pages, pair.difference, pair.p_value, pair.wins, pair.ties, pair.losses]
            for measure, pair in comparisons.items()
        ],
    )


def _shown(cell: Cell) -> str:
    if isinstance(cell, Estimate):
        return f"{cell.mean:.3f} ({cell.low:.3f}, {cell.high:.3f})"
    if isinstance(cell, float):
        return "<0.001" if 0 < cell < 0.001 else f"{cell:.3f}"
    return "" if cell is None else re.sub(r"[\s\x00-\x1f\x7f]+", " ", str(cell))


def _latex(cell: Cell) -> str:
    text = _shown(cell)
    if isinstance(cell, str):
        return "".join(_LATEX.get(letter, letter) for letter in text)
    return re.sub("[-<]", r"$\g<0>$", text)


def _values(cell: Cell, is_wide: bool) -> Sequence[object]:
    if isinstance(cell, Estimate):
        return cell.mean, cell.low, cell.high
    if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")):
        cell = "'" + cell  # so that no spreadsheet runs it as a formula
    return (cell, None, None) if is_wide else (cell,)
