"""Marking best segmentations stale, in the transaction of the change that makes them so.

`majority` and the collection's ground truth exist from the first upload. Another method exists once somebody has
asked for it, and is kept current from then on.
"""

from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from celery import signature
from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce, Least
from django.utils import timezone

from jobs.dispatch import send_on_commit
from jobs.kinds import Queue
from repository.locks import lock_captures
from repository.models import Capture, Collection, Page
from segmentations.best.methods import MAJORITY, METHODS
from segmentations.models import Best
from segmentations.signals import votes_changed

# How long a task has before the sweep takes its message for lost.
_GRACE = timedelta(seconds=2)


def mark_votes_changed(capture: Capture, granularity: int) -> None:
    """Call with the capture locked."""
    bests = Best.objects.filter(capture=capture.pk, granularity=granularity)
    if rows := list(bests.values_list("pk", "method", "due_at", "contributors")):
        _make_due(bests)
    for best_id, _, due_at, contributors in rows:
        # One that was stale already has a task on its way.
        if due_at is None:
            request_recomputation(best_id, contributors)
    wanted = {MAJORITY, capture.page.collection.ground_truth} & METHODS.keys()
    for method in sorted(wanted - {method for _, method, _, _ in rows}):
        best = Best.objects.create(capture=capture, granularity=granularity, method=method, due_at=next_due())
        request_recomputation(best.pk, 0)
    votes_changed.send(Best, capture=capture, granularity=granularity)


@transaction.atomic(savepoint=False)
def mark_stale(bests: QuerySet[Best]) -> None:
    """The sweep recomputes them."""
    lock_captures(Capture.objects.filter(pk__in=bests.values("capture")))
    _make_due(bests)


def _make_due(bests: QuerySet[Best]) -> None:
    """It ends the pause after a failure, which the change may have cured."""
    due_at = next_due()
    bests.update(requested=F("requested") + 1, due_at=Least(Coalesce("due_at", due_at), due_at))


def request_recomputation(best_id: int, contributors: int) -> None:
    # A crowded page costs more to count, so it waits longer for the rest of a burst of uploads.
    countdown = min(1.0, contributors / 50) if contributors >= 10 else None
    task = signature("segmentations.tasks.recompute_best")
    send_on_commit(task, best_id, queue=Queue.CONSENSUS.value, countdown=countdown)


def next_due() -> datetime:
    return timezone.now() + _GRACE


def on_capture_changed(capture: Capture, **_: Any) -> None:
    # Other methods may fit blocks to the layout that the capture has gained.
    _make_due(capture.bests.exclude(method=MAJORITY))


def on_vote_rules_changed(collection: Collection, **_: Any) -> None:
    mark_stale(Best.objects.filter(capture__page__collection=collection))


def on_takedown_changed(page: Page, **_: Any) -> None:
    count_again([page.pk])


def count_again(page_ids: list[UUID]) -> None:
    """Call with the pages locked."""
    lock_captures(Capture.objects.filter(page__in=page_ids))
    counted = Best.objects.filter(capture__page__in=page_ids, method=MAJORITY)
    for best in counted.select_related("capture__page__collection").defer("blocks", "votes").order_by("capture"):
        mark_votes_changed(best.capture, best.granularity)
