"""Runs made ready for their templates: rows, bars and plots."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import zip_longest
from typing import Any

from django.db.models import QuerySet
from django.template.defaultfilters import floatformat

from evaluation import tables
from evaluation.leaderboard import Standing
from evaluation.measures import OUTCOME_NAMES, named
from evaluation.models import Run, RunPage
from evaluation.results import Pairing, page_scores
from pageseg.metrics.page_scores import PageScores
from pageseg.metrics.summary import FIGURES
from pageseg.metrics.table import Table
from pageseg.metrics.tree_levels import LEVEL_MEASURES
from segmentations import charts
from segmentations.overlays import Shape, labels_by_slug, shapes_of

Context = dict[str, Any]

_MOST_PLOTTED_RUNS = 12
_DIFFERENCES_SHOWN = 8


def on_page(table: Table, extras: Sequence[Context] = (), bars_after: str = "") -> Context:
    """For `table.html`. `extras` give the first rows what only a page has: a `link` and a `bar`."""
    columns, (titles, *rows) = table.printed()
    keys = [column.key for column in columns]
    return {
        "titles": titles,
        "rows": [{"cells": cells, **(extra or {})} for cells, extra in zip_longest(rows, extras)],
        "name_column": keys.index(table.header[0]),
        "bar_column": keys.index(bars_after) if bars_after else None,
        "notes": table.notes,
    }


def board_context(standings: Sequence[Standing]) -> Context:
    if not standings:
        return {}
    overall = {standing.run: standing.run.summary.means["overall"] for standing in standings}
    people = tables.board_ceiling(standings).get("overall")
    extras: list[Context] = [
        {"link": run.get_absolute_url(), "bar": charts.bar(means["f1"], people.mean if people else None)}
        for run, means in overall.items()
    ]
    if people:
        extras.append({"is_people": True})
    ranked = [standing.run for standing in standings if standing.rank][:_MOST_PLOTTED_RUNS]
    plotted = [(str(run), overall[run]["recall"], overall[run]["precision"]) for run in ranked]
    table = tables.leaderboard_table(standings, with_crossings=False)
    return {
        "standings": on_page(table, extras, bars_after="overall F1"),
        "plot": charts.precision_recall_plot([], plotted),
        "crossings": tables.crossing_notes(standings[0].run),
    }


def report_context(run: Run, pages: QuerySet[RunPage]) -> Context:
    summary = run.summary
    people = {measure: estimate["mean"] for measure, estimate in run.ceiling.items()}
    bars = [{"bar": charts.bar(means["f1"], people.get(measure))} for measure, means in summary.means.items()]
    overall = summary.means["overall"]
    dots = [(_overall(page, "recall"), _overall(page, "precision")) for page in page_scores(pages).values()]
    return {
        "summary": summary,
        "means": on_page(tables.means_table(run), bars, bars_after="f1"),
        "plot": charts.precision_recall_plot(dots, [(str(run), overall["recall"], overall["precision"])]),
        "outcomes": [(OUTCOME_NAMES[name], count) for name, count in summary.outcomes.items()],
        "labels": on_page(tables.labels_table(run)),
        "precision": on_page(tables.ap_table(run)),
        "levels": on_page(tables.levels_table(run)) if summary.levels else None,
    }


def earlier_rows(run: Run) -> list[Context]:
    """The newest first."""
    return [
        {**each, "replaced_at": datetime.fromisoformat(each["replaced_at"])} for each in reversed(run.earlier_figures)
    ]


def side_by_side(pages: Iterable[RunPage]) -> list[Context]:
    labels = labels_by_slug()
    return [
        {
            "page": page,
            "truth": shapes_of(page.truth, labels),
            "candidate": [_with_confidence(shape) for shape in shapes_of(page.candidate, labels)],
        }
        for page in pages
    ]


def _with_confidence(shape: Shape) -> Shape:
    confidence = shape.block.confidence
    return shape if confidence is None else replace(shape, label=f"{shape.label} {floatformat(confidence, 2)}".strip())


def pages_context(run: Run, pages: Sequence[RunPage]) -> Context:
    return {"scores": on_page(tables.pages_table(run, pages), [{"link": page.get_absolute_url()} for page in pages])}


def page_context(page: RunPage) -> Context:
    counts, levels = page.scores["correspondence"], PageScores.from_json(page.scores).levels
    by_level = {
        measure: {figure: _overall(level, figure) for figure in FIGURES}
        for measure, level in zip(LEVEL_MEASURES, levels, strict=False)
    }
    return {
        "pair": side_by_side([page])[0],
        "measures": named(page.scores | by_level),
        "outcomes": [(title, counts[name]) for name, title in OUTCOME_NAMES.items()],
    }


def comparison_context(pairing: Pairing) -> Context:
    shared = {
        capture: (_overall(ours, "f1"), _overall(pairing.theirs[capture], "f1"))
        for capture, ours in pairing.ours.items()
        if capture in pairing.theirs
    }
    widest = sorted(shared, key=lambda capture: -abs(shared[capture][0] - shared[capture][1]))[:_DIFFERENCES_SHOWN]
    pages = {
        page.capture_id: page for page in pairing.run.pages.filter(capture__in=widest).select_related("capture__page")
    }
    bars = [{"bar": charts.bar(paired.difference, 0, signed=True)} for paired in pairing.comparisons.values()]
    return {
        "other": pairing.other,
        "overall": pairing.comparisons["overall"],
        "winner": pairing.run if pairing.comparisons["overall"].difference.mean > 0 else pairing.other,
        "differences": on_page(tables.comparison_table(pairing), bars, bars_after="F1 difference"),
        "plot": charts.paired_plot([(theirs, ours) for ours, theirs in shared.values()]),
        "widest": [(pages[capture], *shared[capture]) for capture in widest if capture in pages],
    }


def _overall(page: PageScores, figure: str) -> float:
    return page.figure("overall", figure) or 0.0
