"""The tables of an evaluation."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass

from pageseg.metrics.average_precision import AveragePrecision, BoxPrecision
from pageseg.metrics.estimates import Estimate, PairedComparison
from pageseg.metrics.measure_names import measure_names
from pageseg.metrics.page_scores import OUTCOMES, OVERALL, PageScores
from pageseg.metrics.summary import FIGURES, MEASURES, Summary, level_measures
from pageseg.metrics.table import Cell, Column, Name, Table
from pageseg.metrics.tree_levels import LEVEL_MEASURES
from pageseg.translation import gettext as _


@dataclass(frozen=True)
class Entry:
    """An algorithm in a table of results."""

    name: str
    summary: Summary
    trained_on: int = 0
    """How many of the pages it was trained on."""
    is_outdated: bool = False
    rank: int | None = None
    owner: str | None = None
    assisted_on: int = 0
    """On how many of the pages the truth began from its own blocks."""

    @property
    def marked_name(self) -> Name:
        counts = {"total": self.summary.pages}
        marks = []
        if self.summary.left_out:
            marks.append(_("Left out %(count)s of these %(total)s pages") % {**counts, "count": self.summary.left_out})
        if self.trained_on:
            marks.append(_("Trained on %(count)s of these %(total)s pages") % {**counts, "count": self.trained_on})
        if self.assisted_on:
            mark = _("Assisted the ground truth of %(count)s of these %(total)s pages")
            marks.append(mark % {**counts, "count": self.assisted_on})
        if self.is_outdated:
            marks.append(_("Earlier ground truth"))
        return Name(self.name, self.name, marks)


def results_table(entries: Sequence[Entry], agreement: Mapping[str, Estimate] | None = None) -> Table:
    """A row for each algorithm, with F1 by measure, and last the people's `agreement` with each other."""
    names = measure_names()
    measures = [measure for measure in names if any(measure in entry.summary.means for entry in entries)]
    rows: list[list[Cell]] = [
        [
            *(entry.marked_name, entry.summary.pages, entry.summary.left_out),
            *(entry.summary.means.get(measure, {}).get("f1") for measure in measures),
            *(entry.summary.correspondence, entry.rank, entry.owner, entry.summary.map),
            entry.summary.boxes.any_label.ap if entry.summary.boxes else None,
        ]
        for entry in entries
    ]
    if agreement:
        people = Name("people with each other", _("People with each other"))
        rows.append([people, agreement[OVERALL].pages, None, *map(agreement.get, measures), *[None] * 5])
    # Results whose labels are not the truth's have an mAP of 0, however good their boxes are.
    lacks_labels = any((boxes := entry.summary.boxes) and boxes.map == 0 < boxes.any_label.ap for entry in entries)
    boxes_alone = Column("ap ignoring labels", _("AP ignoring labels"))
    figures = [
        Column(f"{measure} F1", _("Overall F1") if measure == OVERALL else names[measure], is_brief=measure != OVERALL)
        for measure in measures
    ]
    return Table(
        [
            *("algorithm", "pages", "left out", *(column.key for column in figures)),
            *("correspondence", "rank", "owner", "map", boxes_alone.key),
        ],
        rows,
        [
            *(Column("rank", "#"), Column("algorithm", _("Algorithm")), *figures),
            Column("correspondence", _("Correspondence"), is_brief=True),
            *(Column("map", "mAP"), *([boxes_alone] if lacks_labels else [])),
            *(Column("pages", _("Pages")), Column("owner", _("Started by"))),
        ],
    )


def means_table(summary: Summary, agreement: Mapping[str, Estimate]) -> Table:
    """`agreement` is the people's own F1 by measure, where it is known."""
    rows: list[list[Cell]] = [
        [_measure(measure), means["f1"].pages, *(means[figure] for figure in FIGURES), agreement.get(measure)]
        for measure, means in summary.means.items()
    ]
    if summary.left_out:
        rows.append([Name("left out, counted as 0", _("Left out, counted as 0")), summary.left_out, *[None] * 4])
    precision, recall, f1 = _figure_columns()
    people = Column("people's f1", _("People"), is_brief=True)
    columns = [Column("measure", _("Measure")), f1, people, precision, recall, Column("pages", _("Pages"))]
    return Table(["measure", "pages", *FIGURES, people.key], rows, columns)


def levels_table(summary: Summary, agreement: Mapping[str, Estimate]) -> Table:
    """A row for each level of the truth, with F1 by measure. Flat blocks have one level."""
    names, measures = measure_names(), [measure for measure in MEASURES if measure in summary.means]
    figures = [
        Column(f"{measure} F1", _("Overall F1") if measure == OVERALL else names[measure], is_brief=measure != OVERALL)
        for measure in measures
    ]
    columns = [
        *(Column("level", _("Level")), *figures, Column("correspondence", _("Correspondence"), is_brief=True)),
        *(Column("label F1", _("Label F1")), Column("people's f1", _("People"), is_brief=True)),
        Column("pages", _("Pages")),
    ]
    rows: list[list[Cell]] = [
        [
            *(_measure(name), *(level.means.get(measure, {}).get("f1") for measure in measures), level.correspondence),
            level.all_labels.f1 if level.all_labels else None,
            *(agreement.get(name if summary.levels else OVERALL), level.pages),
        ]
        for name, level in zip(LEVEL_MEASURES, summary.levels or [summary], strict=False)
    ]
    return Table([column.key for column in columns], rows, columns)


def labels_table(summary: Summary, titles: Mapping[str, str]) -> Table:
    """`titles` are what readers call the labels."""
    scores = [(Name(label, titles.get(label, label)), score) for label, score in summary.labels.items()]
    if summary.all_labels:
        scores.append((Name("all labels", _("All labels")), summary.all_labels))
    return Table(
        ["label", *FIGURES],
        [[name, score.precision, score.recall, score.f1] for name, score in scores],
        [Column("label", _("Label")), *_figure_columns()],
    )


def ap_table(boxes: BoxPrecision | None, titles: Mapping[str, str]) -> Table:
    """Average precision by label, its mean, and that of the boxes alone. `titles` are what readers call the labels."""
    named: list[tuple[Name, AveragePrecision]] = []
    if boxes:
        for label, each in boxes.labels.items():
            named += [(Name(boxes.key_of(label), titles.get(label, label or _("No label"))), each)]
        named += [(Name("mean of labels", _("Mean of labels: mAP")), boxes.mean)]
        named += [(Name("ignoring labels", _("Ignoring labels")), boxes.any_label)]
    columns = [
        *(Column("label", _("Label")), Column("ap", "AP"), Column("ap50", "AP50"), Column("ap75", "AP75")),
        Column("true blocks", _("True blocks")),
    ]
    return Table([column.key for column in columns], [[name, *astuple(each)] for name, each in named], columns)


def pages_table(pages: Iterable[tuple[str, str, PageScores]]) -> Table:
    """Each page comes with its address and its title. Of its figures, only F1 is printed."""
    figures = [(measure, figure) for measure in MEASURES for figure in FIGURES]
    pages, names = list(pages), measure_names()
    levels = level_measures(page for _address, _title, page in pages)
    by_level = [(level, figure) for level in levels for figure in FIGURES]
    return Table(
        ["page", "left out", *map(" ".join, figures), "correspondence", *OUTCOMES, *map(" ".join, by_level)],
        [
            [
                *(Name(address, title, [_("Left out")] if page.left_out else []), int(page.left_out)),
                *(page.figure(*pair) for pair in figures),
                page.correspondence.score,
                *(getattr(page.correspondence, outcome) for outcome in OUTCOMES),
                *(page.figure(*pair) for pair in by_level),
            ]
            for address, title, page in pages
        ],
        [Column("page", _("Page")), *(Column(f"{measure} f1", names[measure]) for measure in (*MEASURES, *levels))],
    )


def comparison_table(comparisons: Mapping[str, PairedComparison]) -> Table:
    return Table(
        ["measure", "pages", "F1 difference", "p", "wins", "ties", "losses"],
        [
            [_measure(measure), pair.difference.pages, pair.difference, pair.p_value, pair.wins, pair.ties, pair.losses]
            for measure, pair in comparisons.items()
        ],
        [
            *(Column("measure", _("Measure")), Column("F1 difference", _("Difference in F1"))),
            *(Column("p", "p", is_p_value=True), Column("wins", _("Wins")), Column("ties", _("Ties"))),
            *(Column("losses", _("Losses")), Column("pages", _("Pages"))),
        ],
    )


def _measure(measure: str) -> Name:
    return Name(measure, measure_names()[measure])


def _figure_columns() -> list[Column]:
    return [Column("precision", _("Precision")), Column("recall", _("Recall")), Column("f1", "F1")]
