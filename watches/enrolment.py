"""Which pages a watch holds."""

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from pageseg.addresses import origin_of
from repository.models import Page
from watches import limits
from watches.baselines import sound_captures
from watches.models import LONGEST_SITE, Watch, WatchedPage
from watches.schedule import next_turn, phase_of


def room_of(owner_id: int) -> int:
    """How many more pages the person may watch."""
    return max(0, limits.MOST_WATCHED_PAGES - WatchedPage.objects.filter(watch__owner=owner_id).count())


def enrol(watch: Watch, pages: QuerySet[Page]) -> bool:
    """Adds those of a collection's pages that its watch lacks, each in its main view. False if some found no room."""
    assert watch.collection is not None
    in_main_view = {"device": OuterRef("cover__device"), "dark": OuterRef("cover__dark")}
    newest = sound_captures().filter(page=OuterRef("pk"), **in_main_view).order_by("-pk").values("pk")[:1]
    lacking = pages.filter(taken_down=False).exclude(url="").exclude(watched__watch=watch).order_by("pk")
    rows = lacking.annotate(newest=Subquery(newest)).values_list("pk", "url", "cover__device", "cover__dark", "newest")
    if not (found := list(rows[: limits.MOST_WATCHED_PAGES + 1])):
        return True
    room, now, usual = room_of(watch.owner_id), timezone.now(), watch.collection.usual_view
    joining = [
        WatchedPage(
            watch_id=watch.pk,
            page_id=page_id,
            site=origin_of(url)[:LONGEST_SITE],
            device=device or usual.device,
            dark=bool(dark),
            baseline_id=baseline_id,
            phase=phase_of(number),
            due_at=next_turn(watch, phase_of(number), now) if watch.is_active else None,
        )
        for number, (page_id, url, device, dark, baseline_id) in enumerate(found[:room], watch.pages.count() + 1)
    ]
    WatchedPage.objects.bulk_create(joining, batch_size=500, ignore_conflicts=True)
    return len(found) <= room
