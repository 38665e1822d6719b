"""The uploads of imports and the files of exports: what each holds, and dropping it when any of that is erased."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import User
from jobs.models import Job
from repository.file_names import update_names
from repository.models import Capture
from segmentations.exchange.models import EXPORT, FINISHED, IMPORT, Cause, HeldCapture, JobFile, Loss

KEPT_FOR = timedelta(days=1)


def loss_of(subject: str) -> Loss | None:
    return Loss.objects.filter(holder__subject=subject).order_by("pk").first()


def lose(holder_ids: Iterable[UUID], cause: Cause) -> None:
    if ids := set(holder_ids):
        Loss.objects.bulk_create(Loss(holder_id=pk, cause=cause) for pk in ids)
        # A command may erase while no server sweeps.
        transaction.on_commit(drop_lost_files, robust=True)


def lose_captures(capture_ids: list[UUID], cause: Cause) -> None:
    lose(_holding(capture_ids).values_list("holder", flat=True).distinct(), cause)


def on_captures_erasing(capture_ids: list[UUID], **_: Any) -> None:
    lose_captures(capture_ids, Cause.PAGE)


def on_segmentation_withdrawn(capture: Capture, **_: Any) -> None:
    if held := list(_holding([capture.pk]).values_list("holder", "segmentations")):
        left = {str(pk) for pk in capture.segmentations.values_list("pk", flat=True)}
        lose((holder for holder, segmentations in held if not left.issuperset(segmentations)), Cause.WORK)


def on_account_closed(user: User, keep_work: bool, **_: Any) -> None:
    people = JobFile.objects.filter(is_dropped=False).values_list("pk", "named" if keep_work else "authors")
    lose((pk for pk, held in people.iterator() if user.pk in held), Cause.ACCOUNT)
    own = Job.objects.filter(kind=EXPORT, owner=user).values("subject")
    lose(JobFile.objects.filter(subject__in=own).values_list("pk", flat=True), Cause.ACCOUNT)


def drop_lost_files() -> None:
    """A job that still runs may write a file or a report yet, so its file is looked at again until it has ended."""
    for lost in JobFile.objects.filter(pk__in=Loss.objects.values("holder"), is_dropped=False).only("subject"):
        has_ended = not lost.jobs.exclude(state__in=FINISHED).exists()
        if has_ended:
            for job in lost.jobs.filter(kind=IMPORT, result__has_key="notes"):
                lost.jobs.filter(pk=job.pk).update(result={**job.result, "errors": [], "notes": []})
            lost.captures.all().delete()
        update_names(JobFile.objects.filter(pk=lost.pk), file="", is_dropped=has_ended)


def forget_expired() -> None:
    finished = Job.objects.filter(kind__in=(IMPORT, EXPORT), state__in=FINISHED)
    if expired := list(finished.filter(seen_at__lt=timezone.now() - KEPT_FOR).values_list("pk", flat=True)[:20]):
        finished.filter(pk__in=expired).delete()
    has_job = Exists(Job.objects.filter(kind__in=(IMPORT, EXPORT), subject=OuterRef("subject")))
    has_holder = Exists(JobFile.objects.filter(pk=OuterRef("holder")))
    for orphans in (JobFile.objects.filter(~has_job), Loss.objects.filter(~has_holder)):
        if orphans.exists():
            orphans.delete()


def _holding(capture_ids: list[UUID]) -> QuerySet[HeldCapture]:
    return HeldCapture.objects.filter(
        ~Exists(Loss.objects.filter(holder=OuterRef("holder"))), capture_id__in=capture_ids
    )
