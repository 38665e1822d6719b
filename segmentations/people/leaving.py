"""Deleting the work of a person who deleted their account and did not leave it behind."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from repository.jobs.kinds import job_kind
from repository.jobs.progress import Progress
from repository.jobs.service import start_job
from segmentations.models import Kind, Segmentation
from segmentations.people.recounting import mark_bests_stale, votes_of
from segmentations.withdrawal import withdraw

DELETE_WORK = "segmentations.delete_work"


def on_account_closed(user: User, keep_work: bool, **_: Any) -> None:
    if not keep_work:
        mark_bests_stale(user)
        # Algorithms' results and approved references belong to their collection.
        user.segmentations.exclude(kind=Kind.MANUAL).update(author=None)
        start_job(DELETE_WORK, {"user_id": user.pk}, subject=user.pk)


@job_kind(DELETE_WORK, _("Delete the work of a deleted account"))
def delete_work(progress: Progress, user_id: int) -> None:
    votes = list(votes_of(user_id).select_related("author", "capture__page__collection").defer("blocks", "warnings"))
    for vote in progress.track(votes, len(votes)):
        withdraw(vote)
    with transaction.atomic():
        # An algorithm's result whose upload was under way when the account closed.
        Segmentation.objects.filter(author=user_id).exclude(kind=Kind.MANUAL).update(author=None)
        User.objects.filter(pk=user_id).delete()
