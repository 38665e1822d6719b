"""The one way in which pages and captures are erased. It deletes rows, and a file goes once no row names it."""

from django.db import transaction
from django.db.models import F, QuerySet

from accounts import audit
from jobs.models import Job
from repository.locks import lock_captures, lock_collections, lock_pages
from repository.models import Capture, Collection, Page
from repository.signals import captures_erasing
from repository.versions import renew_covers

BATCH = 100
"""The most pages to erase in one transaction, which holds their collection."""

ERASURE_PRIORITY = 1
"""A job that takes something out of sight goes before those that wait."""


@transaction.atomic
def erase_captures(collection_id: int, captures: QuerySet[Capture], *, keep_takedowns: bool = False) -> int:
    """Erases those in the collection, with all work on them, and gives their number.

    The query is asked again under the locks, so it may hold a condition such as "nobody else has worked on it".
    A page with no capture left goes too, since its address and title can be as private as its content. With
    `keep_takedowns`, one that is taken down leaves a row with only its key, which keeps the address from returning.
    """
    collection = lock_collections(collection_id).get(collection_id)
    if collection is None:
        return 0
    page_ids = lock_pages(collection.pages.filter(pk__in=captures.values("page")), to_delete=True)
    lock_captures(Capture.objects.filter(page__in=page_ids), to_delete=True)
    capture_ids = list(captures.filter(page__in=page_ids).values_list("pk", flat=True))
    if not capture_ids:
        return 0
    kept = Capture.objects.filter(page__in=page_ids).exclude(pk__in=capture_ids)
    emptied = dict(
        Page.objects.filter(pk__in=page_ids).exclude(pk__in=kept.values("page")).values_list("pk", "taken_down")
    )
    captures_erasing.send(Capture, collection=collection, capture_ids=capture_ids, page_ids=list(emptied))
    # Their arguments and errors hold addresses and the names of files.
    Job.objects.filter(collection=collection, subject__in=[str(pk) for pk in capture_ids]).delete()
    audit.forget_pages(emptied)
    Capture.objects.filter(pk__in=capture_ids).delete()
    gone = Page.objects.filter(pk__in=list(emptied))
    if keep_takedowns:
        gone.filter(taken_down=True).update(url="", source_id="", title="", search_text="", category=None)
        gone = gone.filter(taken_down=False)
    gone.delete()
    counted = sum(not taken_down for taken_down in emptied.values())
    Collection.objects.filter(pk=collection.pk).update(page_count=F("page_count") - counted)
    renew_covers(collection, Page.objects.filter(pk__in=page_ids))
    return len(capture_ids)


def erase_everywhere(captures: QuerySet[Capture]) -> int:
    """For any number of captures in any collections. Each batch is a transaction, and take-downs last."""
    erased = 0
    while first := captures.values_list("page__collection", flat=True).order_by("pk").first():
        batch = list(captures.filter(page__collection=first).order_by("pk").values_list("pk", flat=True)[:BATCH])
        erased += erase_captures(first, captures.filter(pk__in=batch), keep_takedowns=True)
    return erased
