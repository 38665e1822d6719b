"""Reading best segmentations. Callers check visibility first."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction
from django.db.models import Count

from accounts.full_disk import unless_disk_full
from repository.locks import lock_capture
from repository.models import Capture
from segmentations.best.best_compute import recompute, voting
from segmentations.best.methods import MAJORITY, METHODS
from segmentations.best.stale_marks import next_due, request_recomputation
from segmentations.models import Best, at_granularity


def stored_best(capture: Capture, granularity: int, method: str = MAJORITY) -> Best:
    """As it is now, which may be pending. With no uploads, an empty one that is not stored."""
    key = {"capture": capture, "granularity": granularity}
    if best := Best.objects.filter(**key, method=method).first():
        best.capture = capture
        return best
    if not Best.objects.filter(**key).exists():
        return Best(**key, method=method, requested=0)
    best = Best(**key, method=method, due_at=next_due())
    with unless_disk_full(), transaction.atomic():
        if not lock_capture(capture.pk):
            return Best(**key, method=method, requested=0)
        best = Best.objects.get_or_create(**key, method=method, defaults={"due_at": next_due()})[0]
        request_recomputation(best.pk, 0)
    return best


def current_best(capture: Capture, granularity: int, method: str = MAJORITY) -> Best:
    """With every upload so far counted, here and now if need be."""
    best = stored_best(capture, granularity, method)
    if best.is_stale:
        recompute(best.pk)
        return stored_best(capture, granularity, method)
    return best


def is_pending(best: Best) -> bool:
    return best.is_stale or (best.pk is not None and METHODS[best.method].awaits_more(best))


def usual_granularity(capture: Capture) -> int | None:
    """The one at which most people worked, or None where nobody has."""
    return most_worked([capture.pk]).get(capture.pk, (None, 0))[0]


def most_worked(capture_ids: Iterable[UUID], granularity: int | None = None) -> dict[UUID, tuple[int | None, int]]:
    """For each capture with votes: the granularity with most people, the finer of two, and their number."""
    votes = voting().filter(at_granularity(granularity), capture__in=capture_ids)
    counts = votes.values_list("capture", "granularity").annotate(people=Count("pk"))
    return {capture_id: (level, people) for capture_id, level, people in counts.order_by("people", "-granularity")}
