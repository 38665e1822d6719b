"""Reading a finished run's pages, and its tables for download."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from accounts.permissions import Viewer
from pageseg.errors import InputError
from segmentations.evaluation.leaderboard import Standing
from segmentations.evaluation.models import Run, RunPage
from segmentations.evaluation.run_figures import as_of
from segmentations.evaluation.visibility import finished_run_or_404, visible_run_pages

if TYPE_CHECKING:
    from pageseg.metrics.estimates import PairedComparison
    from pageseg.metrics.page_scores import PageScores
    from pageseg.metrics.tables import Table


@dataclass(frozen=True)
class Pairing:
    """Two runs, with their scores by capture on the pages that the viewer may see."""

    run: Run
    other: Run
    ours: dict[UUID, PageScores]
    theirs: dict[UUID, PageScores]
    comparisons: dict[str, PairedComparison]


def pair_up(viewer: Viewer, run_id: UUID, other_id: UUID | None) -> Pairing:
    run, other = finished_run_or_404(viewer, run_id), finished_run_or_404(viewer, other_id)
    return pair_pages(run, other, visible_run_pages(viewer, run), visible_run_pages(viewer, other))


def pair_pages(run: Run, other: Run, our_pages: QuerySet[RunPage], their_pages: QuerySet[RunPage]) -> Pairing:
    from pageseg.metrics.summary import compare

    ours, theirs = page_scores(our_pages), page_scores(their_pages)
    if ours.keys().isdisjoint(theirs):
        raise InputError(_("The runs have no page in common. Compare two that were scored on the same pages."))
    return Pairing(run, other, ours, theirs, compare(ours, theirs))


def page_scores(pages: QuerySet[RunPage]) -> dict[UUID, PageScores]:
    from pageseg.metrics.page_scores import PageScores

    return {capture: PageScores.from_json(scores) for capture, scores in pages.values_list("capture", "scores")}


def run_table(run: Run, name: str, pages: QuerySet[RunPage], edition: int | None = None) -> Table:
    """`pages` are those of the run's that the reader may see."""
    from pageseg.metrics import tables
    from pageseg.metrics.estimates import Estimate
    from pageseg.metrics.page_scores import PageScores

    if name == "pages" and edition not in (None, run.edition):
        raise InputError(_("Only the means and the labels are kept of an earlier edition. Ask for one of those."))
    run = as_of(run, edition)
    if run.f1 is None:
        raise Http404
    if name == "means":
        return tables.means_table(run.summary, {measure: Estimate(**each) for measure, each in run.ceiling.items()})
    if name == "labels":
        return tables.labels_table(run.summary)
    if name != "pages":
        raise Http404
    rows = pages.order_by("f1", "pk").values_list("capture__page__url", "capture__page__source_id", "scores")
    return tables.pages_table((url or source_id, PageScores.from_json(scores)) for url, source_id, scores in rows)


def leaderboard_table(standings: Sequence[Standing]) -> Table:
    from pageseg.metrics.tables import results_table

    return results_table(
        (marked_name(standing.run) + " (earlier truth)" * standing.outdated, standing.run.summary)
        for standing in standings
    )


def marked_name(run: Run) -> str:
    """For tables, which have no badges."""
    from pageseg.metrics.tables import TRAINED_MARK

    return str(run) + TRAINED_MARK * bool(run.trained_on)


def download(table: Table, stem: str, format_name: str) -> HttpResponse:
    if format_name == "csv":
        response = HttpResponse(table.to_csv(), content_type="text/csv; charset=utf-8")
    elif format_name == "tex":
        response = HttpResponse(table.to_latex(), content_type="application/x-tex; charset=utf-8")
    else:
        raise Http404
    response["Content-Disposition"] = content_disposition_header(True, f"{stem}.{format_name}") or ""
    return response
