"""Runs made ready for their templates: rows, bars and plots."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet

from segmentations.evaluation import charts
from segmentations.evaluation.leaderboard import Standing
from segmentations.evaluation.measures import MEASURE_NAMES, OUTCOME_NAMES, named
from segmentations.evaluation.models import Run, RunPage
from segmentations.evaluation.results import Pairing, page_scores
from segmentations.overlays import labels_by_slug, shapes_of

if TYPE_CHECKING:
    from pageseg.metrics.page_scores import PageScores

Context = dict[str, Any]

_MOST_PLOTTED_RUNS = 12
_DIFFERENCES_SHOWN = 8


def board_context(standings: Sequence[Standing]) -> Context:
    if not standings:
        return {}
    summaries = [standing.run.summary for standing in standings]
    measures = [name for name in MEASURE_NAMES if name != "overall" and any(name in each.means for each in summaries)]
    ceiling = max((standing.run for standing in standings), key=lambda run: run.pk).ceiling
    people = ceiling.get("overall", {}).get("mean")
    rows = [
        {
            "standing": standing,
            "summary": summary,
            "bar": charts.bar(summary.means["overall"]["f1"], people),
            "cells": [summary.means[name]["f1"].mean if name in summary.means else None for name in measures],
        }
        for standing, summary in zip(standings, summaries, strict=True)
    ]
    plotted = [
        (str(standing.run), summary.means["overall"]["recall"], summary.means["overall"]["precision"])
        for standing, summary in zip(standings, summaries, strict=True)
        if standing.rank
    ]
    return {
        "rows": rows,
        "measures": [MEASURE_NAMES[name] for name in measures],
        "people": ceiling.get("overall"),
        "people_cells": [ceiling.get(name, {}).get("mean") for name in measures],
        "plot": charts.precision_recall_plot([], plotted[:_MOST_PLOTTED_RUNS]),
    }


def report_context(run: Run, pages: QuerySet[RunPage]) -> Context:
    summary, labels = run.summary, labels_by_slug()
    people = {measure: estimate["mean"] for measure, estimate in run.ceiling.items()}
    overall = summary.means["overall"]
    dots = [(_overall(page, "recall"), _overall(page, "precision")) for page in page_scores(pages).values()]
    return {
        "summary": summary,
        "measures": named(
            {
                measure: {**means, "people": people.get(measure), "bar": charts.bar(means["f1"], people.get(measure))}
                for measure, means in summary.means.items()
            }
        ),
        "plot": charts.precision_recall_plot(dots, [(str(run), overall["recall"], overall["precision"])]),
        "outcomes": [(OUTCOME_NAMES[name], count) for name, count in summary.outcomes.items()],
        "labels": [(labels[slug].name if slug in labels else slug, score) for slug, score in summary.labels.items()],
    }


def earlier_rows(run: Run) -> list[Context]:
    """The newest first."""
    return [
        {**each, "replaced_at": datetime.fromisoformat(each["replaced_at"])} for each in reversed(run.earlier_figures)
    ]


def side_by_side(pages: Iterable[RunPage]) -> list[Context]:
    labels = labels_by_slug()
    return [
        {"page": page, "truth": shapes_of(page.truth, labels), "candidate": shapes_of(page.candidate, labels)}
        for page in pages
    ]


def pages_context(run: Run, pages: Iterable[RunPage]) -> Context:
    measures = [name for name in MEASURE_NAMES if name != "overall" and name in run.figures["means"]]
    return {
        "measures": [MEASURE_NAMES[name] for name in measures],
        "rows": [(page, [page.scores.get(name, {}).get("f1") for name in measures]) for page in pages],
    }


def page_context(page: RunPage) -> Context:
    counts = page.scores["correspondence"]
    return {
        "pair": side_by_side([page])[0],
        "measures": named(page.scores),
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
    return {
        "overall": pairing.comparisons["overall"],
        "winner": pairing.run if pairing.comparisons["overall"].difference.mean > 0 else pairing.other,
        "measures": named(
            {
                measure: {"paired": paired, "bar": charts.bar(paired.difference, 0, signed=True)}
                for measure, paired in pairing.comparisons.items()
            }
        ),
        "plot": charts.paired_plot([(theirs, ours) for ours, theirs in shared.values()]),
        "widest": [(pages[capture], *shared[capture]) for capture in widest if capture in pages],
    }


def _overall(page: PageScores, figure: str) -> float:
    return page.figure("overall", figure) or 0.0
