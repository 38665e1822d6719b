"""Making a stale best segmentation current. Safe to run twice, and on several workers at once."""

import json
import time
from uuid import UUID

from django.db import connection, transaction
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from pageseg.assistance import joined
from pageseg.errors import InputError
from pageseg.geometry import Block, coverage
from repository.locks import lock_capture
from repository.models import Page
from segmentations.best.change_event import announce_change, is_news
from segmentations.best.claims import RELEASED, unclaimed, with_claim
from segmentations.best.methods import MAJORITY, METHODS, Ballot, Outcome
from segmentations.best.score_write import record_scores
from segmentations.best.stale_marks import next_due, request_recomputation
from segmentations.models import Best, Kind, Segmentation
from segmentations.signals import best_computed

MOST_QUICK_CHARACTERS = 350_000
"""Of all the votes on a page, as JSON. That is about 5,000 blocks."""

_WAITING_SECONDS = 0.1
_RESULT = ("blocks", "votes", "contributors", "coverage", "error", "computed", "computed_at", "is_large", "assisted_by")

_Votes = list[tuple[UUID, int, str, list[str]]]
"""Each segmentation's id, author, blocks, which are not parsed yet, and `assisted_by`."""


def voting() -> QuerySet[Segmentation]:
    """The segmentations that vote: people's current ones, unless they are suspended or the page is taken down."""
    return Segmentation.objects.filter(
        kind=Kind.MANUAL, is_current=True, author__suspended=False, capture__page__taken_down=False
    )


def recompute(best_id: int) -> None:
    """Here and now. Where a worker is at a slow one already, this waits for its result."""
    if (slow := recompute_if_quick(best_id)) is None:
        return
    if connection.in_atomic_block:
        # That worker might be waiting for this transaction's locks.
        recompute_whatever_it_takes(best_id)
        return
    behind = Best.objects.filter(pk=best_id, computed__lt=slow.requested, due_at__isnull=False)
    while behind.exists() and not with_claim(behind & unclaimed(), recompute_whatever_it_takes):
        time.sleep(_WAITING_SECONDS)


def recompute_if_quick(best_id: int) -> Best | None:
    """Computes a small majority. Any other that is stale is given back."""
    best = _stale_with_id(best_id).first()
    if best is None or best.method != MAJORITY or best.is_large:
        return best
    votes = _ballots_on(best.capture_id, best.granularity)
    if not _are_many(votes):
        _compute(best, votes)
        return None
    as_read = Best.objects.filter(pk=best_id, is_large=False, due_at__isnull=False)
    as_read.update(is_large=True, due_at=timezone.now(), **RELEASED)
    return best


def recompute_whatever_it_takes(best_id: int) -> None:
    for best in _stale_with_id(best_id):
        _compute(best, _ballots_on(best.capture_id, best.granularity))


def _are_many(votes: _Votes) -> bool:
    return sum(len(blocks) for _, _, blocks, _ in votes) > MOST_QUICK_CHARACTERS


def _compute(best: Best, votes: _Votes) -> None:
    """Read `best` before the votes, so that they hold at least every upload that its `requested` counts."""
    ballots = [
        Ballot(pk, author, tuple(map(Block.from_json, json.loads(blocks))), best.granularity)
        for pk, author, blocks, _ in votes
    ]
    best.is_large = _are_many(votes)
    best.assisted_by = list(joined(*(names for *_, names in votes)))
    try:
        outcome, best.error = METHODS[best.method].compute(best.capture, ballots) if ballots else Outcome(()), ""
    except InputError as error:
        outcome, best.error = Outcome(()), str(error)
    # A revision may have taken the last vote to another granularity or version.
    has_work = bool(ballots) or voting().filter(capture__page=best.capture.page_id).exists()
    if best.capture.page.has_work != has_work:
        # Not in the transaction below, because a page is locked before its captures.
        Page.objects.filter(pk=best.capture.page_id).update(has_work=has_work)
    _save(best, len(ballots), outcome)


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
    result = {name: getattr(best, name) for name in _RESULT} | RELEASED
    # An older result never overwrites a newer one.
    older = Best.objects.filter(pk=best.pk, computed__lt=best.computed)
    with transaction.atomic():
        if not lock_capture(capture.pk):
            return
        has_changed = is_news(best)
        is_current = older.filter(requested=best.computed).update(**result, due_at=None)
        if not is_current and not older.update(**result, due_at=next_due()):
            return
        if best.method == MAJORITY:
            record_scores(capture, best.granularity, outcome.votes)
        best_computed.send(Best, best=best)
        if has_changed:
            announce_change(best)
        if not is_current:
            request_recomputation(best.pk, contributors)


def _stale_with_id(best_id: int) -> QuerySet[Best]:
    stale = Best.objects.filter(pk=best_id, due_at__isnull=False)
    return stale.select_related("capture__page__collection").defer("blocks", "votes")


def _ballots_on(capture_id: UUID, granularity: int) -> _Votes:
    votes = voting().filter(capture=capture_id, granularity=granularity)
    return list(votes.values_list("pk", "author", Cast("blocks", TextField()), "assisted_by"))
