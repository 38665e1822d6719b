"""Moving and deleting take any number of pages: a few at once, and more in a job, batch by batch."""

from collections.abc import Callable, Sequence
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from jobs.models import Job
from jobs.progress import Progress, batches
from jobs.service import start_job
from pageseg.errors import InputError
from repository.locks import lock_captures, lock_collections, lock_pages
from repository.models import Capture, Collection, Page
from repository.removal import BATCH, ERASURE_PRIORITY
from repository.rights import removable_pages

Treatment = Callable[[list[UUID]], int]
"""Treats a batch inside a transaction, and gives the number of pages that it had to leave."""


def removable_ids(actor: User, pages: QuerySet[Page]) -> list[UUID]:
    """Refuses them all if one is not the actor's to move or delete."""
    if foreign := pages.exclude(pk__in=removable_pages(actor).values("pk")).first():
        message = _("Somebody else added “%(page)s”, or has worked on it. Ask an admin to move or delete it.")
        raise PermissionDenied(message % {"page": foreign})
    return list(pages.order_by("pk").values_list("pk", flat=True))


def lock_removable(actor: User, page_ids: Sequence[UUID], *also: Collection) -> list[Page]:
    """Locks the pages with their collections and captures, and gives those that are still the actor's to remove."""
    chosen = Page.objects.filter(pk__in=page_ids)
    collections = lock_collections(*set(chosen.values_list("collection", flat=True)), *(each.pk for each in also))
    locked = lock_pages(chosen.filter(collection__in=collections), to_delete=True)
    lock_captures(Capture.objects.filter(page__in=locked), to_delete=True)
    pages = list(removable_pages(actor).filter(pk__in=locked).select_related("category").order_by("pk"))
    for page in pages:
        page.collection = collections[page.collection_id]
    return pages


def actor_of(job: Job) -> User:
    if job.owner is None or not job.owner.is_active:
        raise InputError(_("The person who started this may no longer do it. Start it again."))
    return job.owner


def treat_or_start_job(
    kind: str, actor: User, page_ids: list[UUID], treat: Treatment, collection: Collection | None = None
) -> Job | None:
    """A few are treated at once, all of them or none."""
    if len(page_ids) > BATCH:
        arguments = {"page_ids": [str(pk) for pk in page_ids]}
        return start_job(kind, arguments, owner=actor, collection=collection, priority=ERASURE_PRIORITY)
    with transaction.atomic():
        _ensure_none_left(treat(page_ids))
    return None


def treat_in_batches(progress: Progress, page_ids: list[str], treat: Treatment) -> None:
    left = 0
    for batch in batches(page_ids, progress):
        with transaction.atomic():
            left += treat([UUID(each) for each in batch])
    progress.update(len(page_ids), len(page_ids))
    _ensure_none_left(left)


def _ensure_none_left(count: int) -> None:
    if count:
        message = _("Pages that stay, because somebody changed them meanwhile: %(count)s. Look at them again.")
        raise InputError(message % {"count": count})
