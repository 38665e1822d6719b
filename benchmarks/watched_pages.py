"""Generated watches for `idle_watches`, in a process that has Django set up."""

import time
from datetime import timedelta

from django.db import transaction
from django.db.models import F, OuterRef, Subquery
from django.utils import timezone

from accounts.users import add_user
from repository.models import Capture, Origin, Page
from repository.named_collections import get_or_add_collection
from repository.pages import get_or_add_page
from watches import watch_lifecycle
from watches.models import Watch, WatchedPage
from watches.schedule import pause_site

_AHEAD = timedelta(hours=1)


def watch_collection(count: int) -> float:
    """Gives the CPU seconds of starting the watch."""
    collection, owner = get_or_add_collection("watched", public=True)[0], add_user("watcher")
    collection.members.add(owner)
    with transaction.atomic():
        pages = [
            get_or_add_page(collection, url=f"https://site{number % 100}.invalid/{number}") for number in range(count)
        ]
        Capture.objects.bulk_create(Capture(page=page, origin=Origin.SERVER, width=1366, height=900) for page in pages)
        Page.objects.update(cover=Subquery(Capture.objects.filter(page=OuterRef("pk")).values("pk")))
    start = time.process_time()
    watch_lifecycle.watch_collection(owner, collection)
    seconds = time.process_time() - start
    WatchedPage.objects.update(due_at=F("due_at") + _AHEAD)
    return seconds


@transaction.atomic
def watch_pages(count: int) -> None:
    """In place of the collection's watch."""
    whole = Watch.objects.get()
    rows = list(whole.pages.values("page_id", "site")[:count])
    watch_lifecycle.end_watch(whole)
    watches = Watch.objects.bulk_create(Watch(owner=whole.owner, page_id=row["page_id"]) for row in rows)
    due_at = timezone.now() + _AHEAD
    WatchedPage.objects.bulk_create(
        WatchedPage(watch=watch, due_at=due_at, **row) for watch, row in zip(watches, rows, strict=True)
    )


@transaction.atomic
def hold_back(count: int) -> None:
    """The sweep's worst case: the pages are overdue, and their sites have asked for a pause."""
    for site in WatchedPage.objects.values_list("site", flat=True).distinct():
        pause_site(site, _AHEAD.total_seconds())
    assert WatchedPage.objects.update(due_at=timezone.now()) == count


def count_unchecked() -> int:
    return WatchedPage.objects.filter(checked_at=None, claimed_at=None, due_at__isnull=False).count()
