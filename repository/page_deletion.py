"""Deleting pages, or one version of a page. Unlike a page that is taken down, a deleted one can be added again."""

from functools import partial
from itertools import groupby
from operator import attrgetter
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import audit
from accounts.models import User
from jobs.kinds import job_kind
from jobs.models import Job
from jobs.progress import Progress
from repository.models import Capture, Page
from repository.page_batches import actor_of, lock_removable, removable_ids, treat_in_batches, treat_or_start_job
from repository.removal import erase_captures
from repository.rights import removable_captures

DELETE_PAGES = "repository.delete_pages"


def delete_pages(actor: User, pages: QuerySet[Page]) -> Job | None:
    """Gives the job where they are too many to delete at once."""
    return treat_or_start_job(DELETE_PAGES, actor, removable_ids(actor, pages), partial(_delete_batch, actor))


@transaction.atomic
def delete_capture(actor: User, capture: Capture) -> None:
    """The page goes with its last capture."""
    page = capture.page
    audit.record(actor, "capture.delete", page.pk, page=page.url or page.source_id, collection=page.collection.slug)
    erase_captures(page.collection_id, removable_captures(actor).filter(pk=capture.pk))
    if Capture.objects.filter(pk=capture.pk).exists():
        raise PermissionDenied(_("Somebody else added this version, or has worked on it. Ask an admin to delete it."))


@job_kind(DELETE_PAGES, gettext_lazy("Delete pages"))
def _delete_many(progress: Progress, page_ids: list[str]) -> None:
    treat_in_batches(progress, page_ids, partial(_delete_batch, actor_of(progress.job)))


def _delete_batch(actor: User, page_ids: list[UUID]) -> int:
    pages = lock_removable(actor, page_ids)
    details = ((page.pk, {"page": page.url or page.source_id, "collection": page.collection.slug}) for page in pages)
    audit.record_many(actor, "page.delete", details)
    by_collection = attrgetter("collection_id")
    for collection_id, own in groupby(sorted(pages, key=by_collection), by_collection):
        erase_captures(collection_id, Capture.objects.filter(page__in=list(own)))
    # One that was erased while it was taken down has no capture.
    Page.objects.filter(pk__in=[page.pk for page in pages]).delete()
    return Page.objects.filter(pk__in=page_ids).count()
