"""Making a stale best segmentation current. Safe to run twice, and on several workers at once."""

import logging
import time
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import DatabaseError, InterfaceError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.prepared import Update, prepared_select, prepared_update
from pageseg.errors import InputError
from pageseg.geometry import Block, coverage
from repository.locks import lock_capture
from repository.models import Page
from segmentations.best.methods import MAJORITY, METHODS, Ballot, Outcome
from segmentations.best.scheduling import next_due, request_recomputation
from segmentations.models import Best, Kind, Segmentation
from segmentations.scores.recording import record_scores
from segmentations.signals import best_computed

logger = logging.getLogger(__name__)

# How long other sweeps leave a best segmentation to the one that claimed it.
_LEASE = timedelta(seconds=10)
_RESULT = ("blocks", "votes", "contributors", "coverage", "error", "computed", "computed_at")


def voting() -> QuerySet[Segmentation]:
    """The segmentations that vote: people's current ones, unless they are suspended or the page is taken down."""
    return Segmentation.objects.filter(
        kind=Kind.MANUAL, is_current=True, author__suspended=False, capture__page__taken_down=False
    )


def recompute(best_id: int) -> None:
    best = next(iter(_stale_with_id(best_id)), None)
    if best is None:
        return
    # `requested` was read before the ballots, so they hold at least every upload that it counts.
    rows = _ballots_on(best.capture_id, best.granularity)
    ballots = [Ballot(pk, author, tuple(map(Block.from_json, blocks))) for pk, author, blocks in rows]
    try:
        outcome, best.error = METHODS[best.method].compute(best.capture, ballots) if ballots else Outcome(()), ""
    except InputError as error:
        outcome, best.error = Outcome(()), str(error)
    if best.capture.page.has_work != bool(ballots):
        # Not in the transaction below, because a page is locked before its captures.
        Page.objects.filter(pk=best.capture.page_id).update(has_work=bool(ballots))
    _save(best, len(ballots), outcome)


def recompute_overdue(seconds: float) -> None:
    """Takes up what no task has, for about this long."""
    deadline = time.monotonic() + seconds
    overdue = Best.objects.filter(due_at__lte=timezone.now())
    while time.monotonic() < deadline and (best_id := overdue.order_by("due_at").values_list("pk", flat=True).first()):
        if overdue.filter(pk=best_id).update(due_at=timezone.now() + _LEASE):
            try:
                recompute(best_id)
            except (DatabaseError, InterfaceError):
                raise
            except Exception:
                logger.exception("Best segmentation %s failed, and will be tried again", best_id)


def recompute_now(bests: QuerySet[Best]) -> None:
    """For a command or job that needs its results whether or not a worker runs."""
    for best_id in list(bests.filter(due_at__isnull=False).values_list("pk", flat=True)):
        recompute(best_id)


def _save(best: Best, contributors: int, outcome: Outcome) -> None:
    capture = best.capture
    best.blocks = [voted.to_json() for voted in outcome.blocks]
    best.coverage = round(coverage([voted.block for voted in outcome.blocks], capture.width, capture.height), 6)
    best.contributors, best.computed, best.computed_at = contributors, best.requested, timezone.now()
    best.votes = {str(pk): votes for pk, votes in outcome.votes.items()}
    result = {name: getattr(best, name) for name in _RESULT}
    with transaction.atomic():
        if not lock_capture(capture.pk):
            return
        is_current = _write_if_current(best.pk, best.computed, *result.values())
        if not is_current and not _older_than(best.pk, best.computed).update(**result, due_at=next_due()):
            return
        if best.method == MAJORITY:
            record_scores(capture, best.granularity, outcome.votes)
        best_computed.send(Best, best=best)
        if not is_current:
            request_recomputation(best.pk, contributors)


@prepared_select
def _stale_with_id(best_id: int) -> QuerySet[Best]:
    stale = Best.objects.filter(pk=best_id, due_at__isnull=False)
    return stale.select_related("capture__page__collection").defer("blocks", "votes")


@prepared_select
def _ballots_on(capture_id: UUID, granularity: int) -> QuerySet[Segmentation, tuple[UUID, int, Any]]:
    return voting().filter(capture=capture_id, granularity=granularity).values_list("pk", "author", "blocks")


def _older_than(best_id: int, computed: int) -> QuerySet[Best]:
    """The condition keeps an older result from overwriting a newer one."""
    return Best.objects.filter(pk=best_id, computed__lt=computed)


@prepared_update
def _write_if_current(best_id: int, computed: int, *result: Any) -> Update:
    row = _older_than(best_id, computed).filter(requested=computed)
    return row, {**dict(zip(_RESULT, result, strict=True)), "due_at": None}
