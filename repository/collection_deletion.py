"""Deleting a collection with all that it holds."""

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import audit
from accounts.models import User
from jobs.kinds import job_kind
from jobs.models import Job
from jobs.progress import Progress
from jobs.service import start_job
from pageseg.errors import InputError
from repository.locks import lock_collections
from repository.models import Audience, Capture, Collection
from repository.removal import BATCH, ERASURE_PRIORITY, erase_captures
from repository.signals import collection_closing

DELETE_COLLECTION = "repository.delete_collection"


@transaction.atomic
def delete_collection(actor: User, collection: Collection, typed_name: str) -> Job | None:
    """Gives the job where it has too many pages to delete at once. Until that ends, only admins see the collection."""
    if collection.slug == Collection.DEFAULT_SLUG:
        raise InputError(_("The default collection takes everybody's uploads, so it stays. Delete its pages instead."))
    if _plain(typed_name) not in {_plain(str(collection)), _plain(collection.slug)}:
        raise InputError(_("That is not the collection's name. Type “%(name)s” to confirm.") % {"name": collection})
    if not lock_collections(collection.pk):
        return None
    audit.record(actor, "collection.delete", collection.slug, name=collection.name)
    if collection.pages.count() <= BATCH:
        erase_collection(collection.pk)
        return None
    closed = {"public": False, "who_may_add": Audience.NOBODY, "who_may_segment": Audience.NOBODY}
    Collection.objects.filter(pk=collection.pk).update(**closed)
    collection.members.clear()
    collection_closing.send(Collection, collection=collection)
    arguments = {"collection_id": collection.pk}
    return start_job(DELETE_COLLECTION, arguments, owner=actor, subject=collection.pk, priority=ERASURE_PRIORITY)


def erase_collection(collection_id: int, progress: Progress | None = None) -> None:
    captures = Capture.objects.filter(page__collection=collection_id)
    done, total = 0, captures.values("page").distinct().count()
    while True:
        with transaction.atomic():
            collection = lock_collections(collection_id).get(collection_id)
            if collection is None:
                return
            batch = list(captures.order_by("page").values_list("page", flat=True).distinct()[:BATCH])
            if not batch:
                # What is left keeps the addresses of erased pages from returning.
                collection.pages.all().delete()
                collection.delete()
                return
            erase_captures(collection_id, captures.filter(page__in=batch))
        done += len(batch)
        if progress:
            progress.update(done, max(done, total))


@job_kind(DELETE_COLLECTION, gettext_lazy("Delete a collection"))
def _delete_in_job(progress: Progress, collection_id: int) -> dict[str, str]:
    erase_collection(collection_id, progress)
    return {"url": reverse("manage-collections")}


def _plain(name: str) -> str:
    return " ".join(name.split()).casefold()
