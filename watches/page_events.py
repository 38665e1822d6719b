"""How watches follow their pages, as these join a collection, move, are taken down or are erased."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from pageseg.translation import grouped
from repository.models import Capture, Collection, Page
from watches import limits
from watches.enrolment import enrol
from watches.models import Notice, Watch, WatchedPage
from watches.news.notice_write import tell_of_watch
from watches.schedule import next_turn
from watches.vocabulary import News, State
from watches.watch_lifecycle import lock_watches


def on_capture_changed(capture: Capture, **_signal: object) -> None:
    if capture.page.url:
        lacking = Watch.objects.filter(collection=capture.page.collection_id).exclude(pages__page=capture.page_id)
        _take_in(lacking, [capture.page_id])


def on_pages_moved(page_ids: Sequence[UUID], source: Collection, target: Collection, **_signal: object) -> None:
    """A page's own watch goes with it."""
    lock_watches(Watch.objects.filter(collection__in=(source, target)))
    for model in (WatchedPage, Notice):
        model.objects.filter(watch__collection=source, page__in=page_ids).delete()
    _take_in(Watch.objects.filter(collection=target), page_ids)


def on_takedown_changed(page: Page, **_signal: object) -> None:
    lock_watches(Watch.objects.filter(Q(page=page) | Q(collection=page.collection_id)))
    if page.taken_down:
        page.watched.update(due_at=None, is_urgent=False, claimed_at=None, attempts=0)
        return
    for watched in page.watched.filter(watch__state=State.ACTIVE).select_related("watch"):
        page.watched.filter(pk=watched.pk).update(due_at=next_turn(watched.watch, watched.phase, timezone.now()))
    _take_in(Watch.objects.filter(collection=page.collection_id), [page.pk])


def on_captures_erasing(
    collection: Collection, capture_ids: Sequence[UUID], page_ids: Sequence[UUID], **_signal: object
) -> None:
    """A page that is taken down may leave its row behind, so deleting does not always cascade."""
    losing = Capture.objects.filter(pk__in=capture_ids).values("page")
    lock_watches(Watch.objects.filter(Q(page__in=losing) | Q(collection=collection)))
    for model in (Watch, WatchedPage, Notice):
        model.objects.filter(page__in=page_ids).delete()


def on_parts_erased(capture: Capture, parts: set[str], **_signal: object) -> None:
    if "layout" in parts:
        Notice.objects.filter(Q(old=capture) | Q(new=capture)).delete()


def _take_in(watches: QuerySet[Watch], page_ids: Sequence[UUID]) -> None:
    for watch in watches.select_for_update(no_key=True).order_by("pk"):
        if not enrol(watch, Page.objects.filter(pk__in=page_ids)) and not watch.is_full:
            Watch.objects.filter(pk=watch.pk).update(is_full=True)
            reason = _("A person watches at most %(most)s pages. End another watch, or choose fewer pages.")
            tell_of_watch(watch, News.FULL, reason % {"most": grouped(limits.MOST_WATCHED_PAGES)})
