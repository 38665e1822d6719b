"""What goes with an account: the person's private pages, and their work and uploads unless they left them behind."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from jobs.kinds import job_kind
from jobs.progress import Progress
from jobs.service import start_job
from repository.claims import IS_SENT
from repository.collection_deletion import erase_collection
from repository.models import Capture, Collection, Status
from repository.removal import BATCH, ERASURE_PRIORITY, erase_everywhere
from repository.rights import supplied_alone_by
from segmentations.models import Kind, Segmentation
from segmentations.people.vote_recount import mark_bests_stale
from segmentations.withdrawal import withdraw

DELETE_WORK, DELETE_PRIVATE = "segmentations.delete_work", "segmentations.delete_private"


def on_account_closed(user: User, keep_work: bool, **_: Any) -> None:
    if not keep_work:
        mark_bests_stale(user)
        # Algorithms' results and approved references belong to their collection, unless their page goes too.
        user.segmentations.exclude(kind=Kind.MANUAL).exclude(capture__in=_uploads_of(user)).update(author=None)
    kind = DELETE_PRIVATE if keep_work else DELETE_WORK
    start_job(kind, {"user_id": user.pk}, subject=user.pk, priority=ERASURE_PRIORITY)
    # The job may stand behind a long one, and most people's uploads are few enough to go at once.
    if not keep_work and _uploads_of(user).count() <= BATCH:
        transaction.on_commit(lambda: erase_everywhere(_uploads_of(user)), robust=True)


@job_kind(DELETE_PRIVATE, _("Delete the private pages of a deleted account"))
def delete_private(progress: Progress, user_id: int) -> None:
    """What nobody else but admins could see. Other people's pages or work that an admin moved there are not lost."""
    for place in Collection.objects.filter(owner=user_id).select_related("owner"):
        assert place.owner is not None
        captures = Capture.objects.filter(page__collection=place)
        erase_everywhere(captures.filter(supplied_alone_by(place.owner)))
        if captures.exists():
            Collection.objects.filter(pk=place.pk).update(owner=None)
        else:
            erase_collection(place.pk, progress)
    erase_everywhere(Capture.objects.filter(supplier=user_id, status=Status.FAILED))


@job_kind(DELETE_WORK, _("Delete the work of a deleted account"))
def delete_work(progress: Progress, user_id: int) -> None:
    user = User.objects.filter(pk=user_id).first()
    if user is None:
        return
    delete_private(progress, user_id)
    erase_everywhere(_uploads_of(user))
    latest = user.segmentations.filter(Q(is_current=True) | Q(is_set_aside=True), kind=Kind.MANUAL)
    work = list(latest.select_related("capture").defer("blocks", "warnings"))
    for each in progress.track(work, len(work)):
        withdraw(each)
    with transaction.atomic():
        # An algorithm's result whose upload was under way when the account closed.
        Segmentation.objects.filter(author=user_id).exclude(kind=Kind.MANUAL).update(author=None)
        user.delete()


def _uploads_of(user: User) -> QuerySet[Capture]:
    """What the server captured from the web, or an import brought, belongs to its collection."""
    return Capture.objects.filter(IS_SENT | ~Q(status=Status.READY), supplied_alone_by(user))
