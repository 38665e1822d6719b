"""Which worker computes a stale best segmentation. `consensus` keeps small majorities, and passes on the rest."""

import logging
import math
import threading
import time
from collections.abc import Callable

from celery import signature
from django.db import DatabaseError, InterfaceError
from django.db.models import Q, QuerySet
from django.utils import timezone

from jobs.dispatch import send
from jobs.lanes import Lane
from jobs.quick_look import quick_look
from segmentations.best.best_compute import recompute_if_quick, recompute_whatever_it_takes
from segmentations.best.claims import unclaimed, with_claim
from segmentations.best.methods import MAJORITY
from segmentations.best.stale_marks import next_due
from segmentations.models import Best

logger = logging.getLogger(__name__)

_QUICK = Q(method=MAJORITY, is_large=False)
_IN_LANE = {Lane.LARGE: Q(method=MAJORITY, is_large=True), Lane.METHODS: ~Q(method=MAJORITY)}
_draining = {lane: threading.Lock() for lane in Lane}
_any_stale = quick_look(Best.objects.filter(due_at__isnull=False))


def recompute_or_pass_on(best_id: int) -> None:
    if slow := recompute_if_quick(best_id):
        lane = Lane.LARGE if slow.method == MAJORITY else Lane.METHODS
        send(signature("segmentations.tasks.drain_lane"), lane.value, queue=lane.value)


def recompute_overdue(seconds: float) -> None:
    """Takes up the small majorities that no task has, for about this long."""
    _work_through(lambda: unclaimed().filter(_QUICK, due_at__lte=timezone.now()), recompute_or_pass_on, seconds)


def drain(lane: Lane) -> None:
    """Computes all that is stale in the lane, but for what pauses after a failure. One at a time in a process."""
    if not _draining[lane].acquire(blocking=False):
        return
    try:
        _work_through(lambda: unclaimed().filter(_IN_LANE[lane], due_at__lte=next_due()), recompute_whatever_it_takes)
    finally:
        _draining[lane].release()


def _work_through(
    waiting: Callable[[], QuerySet[Best]], work: Callable[[int], None], seconds: float = math.inf
) -> None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline and _any_stale():
        try:
            if not with_claim(waiting(), work):
                return
        except (DatabaseError, InterfaceError):
            raise
        except Exception:
            logger.exception("A best segmentation failed, and will be tried again")
