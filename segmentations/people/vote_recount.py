"""Counting the votes again where a suspended or reinstated person worked."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from jobs.kinds import job_kind
from jobs.progress import Progress
from jobs.service import start_job
from repository.locks import lock_capture
from segmentations.best.stale_marks import mark_stale, mark_votes_changed
from segmentations.models import Best, Kind, Segmentation

RECOUNT = "segmentations.recount_person"


def on_suspension_changed(user: User, **_: Any) -> None:
    mark_bests_stale(user)
    start_job(RECOUNT, {"user_id": user.pk}, subject=user.pk)


def mark_bests_stale(user: User) -> None:
    """One statement, so that they are pending from this moment however many there are."""
    mark_stale(Best.objects.filter(capture__in=votes_of(user.pk).values("capture")))


def votes_of(user_id: int) -> QuerySet[Segmentation]:
    return Segmentation.objects.filter(author=user_id, kind=Kind.MANUAL, is_current=True)


@job_kind(RECOUNT, _("Count a person's pages again"))
def recount(progress: Progress, user_id: int) -> None:
    """Tells everything else that is made from votes, such as agreement."""
    votes = list(votes_of(user_id).select_related("capture__page__collection").defer("blocks", "warnings"))
    for vote in progress.track(votes, len(votes)):
        with transaction.atomic():
            if lock_capture(vote.capture_id):
                mark_votes_changed(vote.capture, vote.granularity)
