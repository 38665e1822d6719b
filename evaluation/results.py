"""Reading a finished run's pages, and pairing them with another's."""

from dataclasses import dataclass, replace
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from accounts.permissions import Viewer
from evaluation.models import Run, RunPage
from evaluation.visibility import finished_run_or_404, finished_runs, visible_run_pages
from pageseg.errors import InputError
from pageseg.metrics.estimates import PairedComparison
from pageseg.metrics.page_scores import PageScores
from pageseg.metrics.summary import compare


@dataclass(frozen=True)
class Pairing:
    """Two runs, with their scores by capture on the pages that the viewer may see."""

    run: Run
    other: Run
    ours: dict[UUID, PageScores]
    theirs: dict[UUID, PageScores]
    comparisons: dict[str, PairedComparison]


def comparable_runs(viewer: Viewer, run: Run) -> QuerySet[Run]:
    """The others that share a page with it, among those that the viewer may see."""
    shared = RunPage.objects.filter(run=OuterRef("pk"), capture__in=visible_run_pages(viewer, run).values("capture"))
    return finished_runs(viewer, run.collection).exclude(pk=run.pk).filter(Exists(shared))


def pair_up(viewer: Viewer, run_id: UUID, other_id: UUID | None) -> Pairing:
    run, other = finished_run_or_404(viewer, run_id), finished_run_or_404(viewer, other_id)
    return pair_pages(run, other, visible_run_pages(viewer, run), visible_run_pages(viewer, other))


def pair_pages(run: Run, other: Run, our_pages: QuerySet[RunPage], their_pages: QuerySet[RunPage]) -> Pairing:
    ours, theirs = page_scores(our_pages), page_scores(their_pages)
    if ours.keys().isdisjoint(theirs):
        raise InputError(_("The runs have no page in common. Compare two that were scored on the same pages."))
    return Pairing(run, other, ours, theirs, compare(ours, theirs))


def page_scores(pages: QuerySet[RunPage]) -> dict[UUID, PageScores]:
    rows = pages.values_list("capture", "scores").iterator(chunk_size=200)
    return {capture: replace(PageScores.from_json(scores), boxes=None) for capture, scores in rows}
