"""Keeping each capture's agreement current. It follows the best segmentation, so uploads do no work for it."""

import time
from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.full_disk import unless_disk_full
from evaluation.models import CaptureAgreement
from jobs.derived import WHOLE_SITE, Derived
from jobs.kinds import Queue
from jobs.races import unless_erased
from jobs.runner import due_jobs
from jobs.set_aside import collecting_failures, set_aside_on_failure
from pageseg.consensus.fitting import fit_where_possible
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.metrics.agreement import Fit, agreement, heat_map, overall_agreement
from pageseg.metrics.page_scores import OVERALL
from repository import files
from repository.captures import load_layout
from repository.file_names import unname, update_names
from repository.models import Capture
from repository.page_weight import is_heavy
from repository.page_work import NotReady, PageWork
from segmentations.best.best_compute import voting
from segmentations.best.best_read import current_best, usual_granularity
from segmentations.best.methods import MAJORITY
from segmentations.edge_images import edge_files, load_edges
from segmentations.models import Best

MOST_PEOPLE = 20
"""Pairs grow with the square of the people, so on a crowded page the latest ones stand for all."""

_WAIT_FOR_MORE = timedelta(seconds=10)
_SECONDS_WHEN_QUIET = 10
_SECONDS_WHEN_BUSY = 0.1


def on_best_computed(best: Best, **_: Any) -> None:
    if best.method != MAJORITY:
        return
    key = {"capture_id": best.capture_id, "granularity": best.granularity}
    if best.contributors < 2:
        CaptureAgreement.objects.filter(**key).delete()
    elif not _mark_stale(CaptureAgreement.objects.filter(**key), contributors=best.contributors):
        CaptureAgreement.objects.create(**key, contributors=best.contributors, due_at=timezone.now() + _WAIT_FOR_MORE)


def measure_again(capture: Capture, **_: Any) -> None:
    _mark_stale(capture.agreements.all())


def due_agreements() -> QuerySet[CaptureAgreement]:
    return CaptureAgreement.objects.filter(due_at__lte=timezone.now())


def _mark_again(ids: Iterable[str]) -> None:
    CaptureAgreement.objects.filter(pk__in=ids).update(due_at=timezone.now())


AGREEMENT = Derived(
    "evaluation.measure_agreement", lambda: [WHOLE_SITE] if due_agreements().exists() else [], _mark_again, priority=-1
)


def measure_due_agreements() -> None:
    """Gives way to uploads at once, and to other jobs after a while. The next sweep asks for more."""
    start = time.monotonic()
    while row := due_agreements().select_related("capture").order_by("due_at").first():
        # To the back of the line, in case it takes its worker down with it.
        due_agreements().filter(pk=row.pk).update(due_at=timezone.now())
        _measure(row)
        _store(row)
        seconds = time.monotonic() - start
        if seconds > _SECONDS_WHEN_BUSY and CaptureAgreement.objects.filter(due_at__gt=timezone.now()).exists():
            return
        if seconds > _SECONDS_WHEN_QUIET and due_jobs().filter(queue=Queue.UPKEEP).exists():
            return


def agreement_of(capture: Capture, granularity: int | None, *, may_wait: bool = False) -> CaptureAgreement | None:
    """With every upload so far counted, here and now if need be. None with fewer than two people.

    With no granularity, at the one that most people chose. With `may_wait`, a large page is left to the job.
    """
    granularity = usual_granularity(capture) if granularity is None else granularity
    if granularity is None:
        return None
    current_best(capture, granularity)
    row = capture.agreements.filter(granularity=granularity).first()
    if row and row.due_at and may_wait and is_heavy(capture, ("layout",)):
        if not row.error:
            raise NotReady
    elif row and row.due_at:
        with collecting_failures(failed := set[str]()):
            _measure(row)
        # A failure stays due for the job, which tries again and tells the admins.
        if not failed:
            _store(row)
    return row


def agreement_to_show(capture: Capture, granularity: int | None) -> CaptureAgreement | None:
    """As `agreement_of`, or as it was last measured while the disk is full."""
    with unless_disk_full():
        return agreement_of(capture, granularity, may_wait=True)
    return capture.agreements.filter(
        granularity=usual_granularity(capture) if granularity is None else granularity
    ).first()


def heat_map_name(row: CaptureAgreement) -> str:
    """Its name in the file store. It is drawn on first use after each change."""
    if row.heat_map:
        return row.heat_map
    name = files.store(draw_heat_map(row), ".png")
    update_names(_unchanged(row), heat_map=name)
    return name


def draw_heat_map(row: CaptureAgreement) -> bytes:
    people = [[block.to_json() for block in blocks] for blocks in _people(row)]
    return _heat_map.answer(("layout",), row.capture, people=people, nested=_is_nested(row))


@PageWork
def _heat_map(capture: Capture, people: list[list[dict[str, Any]]], nested: bool) -> bytes:
    drawn = [tuple(map(Block.from_json, blocks)) for blocks in people]
    return heat_map(drawn, capture.width, capture.height, nested=nested, fit=_fit_to(load_layout(capture)))


def _measure(row: CaptureAgreement) -> None:
    row.figures, row.error = {}, _("MoB could not measure this page, and has logged why. Tell an admin.")
    with set_aside_on_failure(row.pk):
        try:
            with unless_erased(row):
                row.figures, row.error = _figures(row), ""
        except InputError as error:
            row.error = str(error)
    row.f1 = row.figures.get(OVERALL, {}).get("f1")


def _store(row: CaptureAgreement) -> None:
    values = {"figures": row.figures, "f1": row.f1, "error": row.error}
    if not _unchanged(row).update(**values, due_at=None):
        # More work came meanwhile. These figures are the best so far, unless another worker has finished newer ones.
        stale = CaptureAgreement.objects.filter(pk=row.pk, due_at__isnull=False)
        stale.update(**values, due_at=timezone.now() + _WAIT_FOR_MORE)


def _figures(row: CaptureAgreement) -> dict[str, dict[str, float]]:
    layout, edges = load_layout(row.capture), load_edges(edge_files(row.capture))
    measured = agreement(_people(row), layout, edges, nested=_is_nested(row), fit=_fit_to(layout))
    return {name: each.to_json() for name, each in {OVERALL: overall_agreement(measured), **measured}.items()}


def _is_nested(row: CaptureAgreement) -> bool:
    return Capture.objects.filter(pk=row.capture_id, page__collection__nested_blocks=True).exists()


def _fit_to(layout: Layout | None) -> Fit:
    return partial(fit_where_possible, layout=layout)


def _people(row: CaptureAgreement) -> Sequence[Sequence[Block]]:
    latest = voting().filter(capture=row.capture_id, granularity=row.granularity).order_by("-pk")[:MOST_PEOPLE]
    return [segmentation.as_blocks() for segmentation in latest]


def _unchanged(row: CaptureAgreement) -> QuerySet[CaptureAgreement]:
    return CaptureAgreement.objects.filter(pk=row.pk, requested=row.requested)


def _mark_stale(rows: QuerySet[CaptureAgreement], **values: int) -> int:
    unname(rows)
    due_at = Coalesce("due_at", timezone.now() + _WAIT_FOR_MORE)
    return rows.update(requested=F("requested") + 1, due_at=due_at, heat_map="", **values)
