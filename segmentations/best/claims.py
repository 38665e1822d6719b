"""Letting one worker at a time compute a best segmentation, and ever more rarely while that fails."""

from collections.abc import Callable
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from jobs.heartbeat import heartbeat
from segmentations.models import Best

LEASE = timedelta(seconds=10)
_RENEWAL_SECONDS = 3
_LONGEST_PAUSE = timedelta(minutes=10)

RELEASED = {"claimed_until": None, "attempts": 0}


def unclaimed() -> QuerySet[Best]:
    """The stale ones that no living worker computes."""
    return Best.objects.filter(Q(claimed_until=None) | Q(claimed_until__lte=timezone.now()), due_at__isnull=False)


def with_claim(candidates: QuerySet[Best], work: Callable[[int], object]) -> bool:
    """Claims the first that is due among some `unclaimed`, and gives its id to `work`. False if there is none.

    Writing a result releases the claim.
    """
    while first := candidates.order_by("due_at").values_list("pk", "attempts", "requested").first():
        if _claim_and_work(candidates, work, *first):
            return True
    return False


def _claim_and_work(
    candidates: QuerySet[Best], work: Callable[[int], object], best_id: int, attempts: int, requested: int
) -> bool:
    pause, now = min(LEASE * 2 ** min(attempts, 10), _LONGEST_PAUSE), timezone.now()
    # The pause is set beforehand too, for work that takes its worker down with it.
    claim = {"claimed_until": now + LEASE, "attempts": attempts + 1, "due_at": now + pause}
    if not candidates.filter(pk=best_id, attempts=attempts).update(**claim):
        return False
    own = Best.objects.filter(pk=best_id, attempts=attempts + 1, claimed_until__isnull=False)
    try:
        with heartbeat(lambda: own.update(claimed_until=timezone.now() + LEASE), _RENEWAL_SECONDS):
            work(best_id)
    except Exception as error:
        error.add_note(f"This was attempt {attempts + 1} at best segmentation {best_id}.")
        # New votes may have cured it, so they are not kept waiting.
        own.filter(requested=requested).update(due_at=timezone.now() + pause)
        own.update(claimed_until=None)
        raise
    return True
