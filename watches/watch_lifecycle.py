"""Starting, changing, pausing, resuming and ending a watch. Each is harmless when it is asked for twice.

`origin` is `request.build_absolute_uri("/")`, for the links in mail where MOB_URL is not set.
"""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet, Value
from django.db.models.functions import Coalesce, Least
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from pageseg.addresses import origin_of
from pageseg.errors import InputError
from pageseg.translation import grouped
from repository.locks import lock_captures, lock_collections, locked_collection
from repository.models import Capture, Collection, Page
from repository.quota import ensure_room
from repository.rights import ensure_may_add
from watches import limits
from watches.baselines import controls_of, starting_version
from watches.enrolment import enrol, room_of
from watches.models import LONGEST_SITE, Watch, WatchedPage
from watches.schedule import start_round
from watches.visibility import visible_watches
from watches.vocabulary import State
from watches.watch_settings import checked_settings
from watches.watchers import note_visit


@transaction.atomic
def watch_page(owner: User, capture: Capture, *, origin: str = "", **settings: Any) -> tuple[Watch, bool]:
    """Watches its page in its view, captured as it was. The watch, and whether it is new: a known one stays as it is.

    The settings are `interval_minutes`, `threshold`, `sends_mail` and `focus`.
    """
    chosen = checked_settings(settings)
    page = Page.objects.select_for_update(no_key=True).filter(pk=capture.page_id, taken_down=False).first()
    if page is None or not lock_captures(page.captures.filter(pk=capture.pk)):
        raise InputError(_("The page has been removed. Choose another page."))
    ensure_may_add(owner, page.collection)
    if not page.url:
        raise InputError(_("This page has no address, so it cannot be watched. Add it by its address."))
    if not capture.is_ready:
        raise InputError(_("This version is not ready. Watch the page once it has been captured."))
    note_visit(owner, origin)
    view = {"device": capture.device, "dark": capture.dark}
    watch, is_new = Watch.objects.get_or_create(owner=owner, page=page, **view, defaults=chosen)
    if is_new:
        ensure_room(owner, 1)
        if not room_of(owner.pk):
            raise _too_many_pages()
        start = {"baseline": starting_version(capture), "controls": controls_of(capture).to_json()}
        WatchedPage.objects.create(
            watch=watch, page=page, site=origin_of(page.url)[:LONGEST_SITE], due_at=timezone.now(), **view, **start
        )
    return _as_seen(watch), is_new


@transaction.atomic
def watch_collection(owner: User, collection: Collection, *, origin: str = "", **settings: Any) -> tuple[Watch, bool]:
    """As `watch_page`, for all its pages that have an address, now or later."""
    chosen = checked_settings(settings)
    collection = locked_collection(collection)
    ensure_may_add(owner, collection)
    note_visit(owner, origin)
    watch, is_new = Watch.objects.get_or_create(owner=owner, collection=collection, defaults=chosen)
    if is_new:
        ensure_room(owner, 1)
        if not enrol(watch, collection.pages.all()):
            raise _too_many_pages()
    return _as_seen(watch), is_new


@transaction.atomic
def change_watch(watch: Watch, *, origin: str = "", **settings: Any) -> Watch:
    """Only the settings that are given. Another interval starts a new round."""
    chosen = checked_settings(settings)
    if "interval_minutes" in chosen:
        hold_pages(watch)
    note_visit(watch.owner, origin)
    current = _locked(watch)
    is_rescheduled = chosen.get("interval_minutes", current.interval_minutes) != current.interval_minutes
    for name, value in chosen.items():
        setattr(current, name, value)
    current.save(update_fields=list(chosen))
    if is_rescheduled and current.is_active:
        start_round(current)
    if not current.sends_mail:
        current.notices.exclude(mail_due_at=None).update(mail_due_at=None)
    return _as_seen(current)


@transaction.atomic
def pause_watch(watch: Watch) -> Watch:
    halt(_locked(watch), State.PAUSED)
    return _as_seen(watch)


@transaction.atomic
def resume_watch(watch: Watch) -> Watch:
    """One that is paused or has stopped. It refuses while the reason for a stop lasts."""
    hold_pages(watch)
    current = _locked(watch)
    if not current.is_active or current.is_full:
        if not _as_seen(current).is_in_sight:
            raise InputError(_("You no longer see what this watch is of. End it, or ask an admin."))
        ensure_may_add(current.owner, collection_of(current))
        ensure_room(current.owner, 1)
        current.state, current.stop_reason = State.ACTIVE, ""
        current.is_full = current.collection is not None and not enrol(current, current.collection.pages.all())
        current.save(update_fields=["state", "stop_reason", "is_full"])
        start_round(current)
    return _as_seen(current)


@transaction.atomic
def check_now(watch: Watch) -> Watch:
    """All its pages, one after another, at each site's pace."""
    current, now = _locked(watch), timezone.now()
    if not current.is_active:
        raise InputError(_("This watch is not active. Resume it first."))
    if current.page_id:
        current.pages.exclude(due_at=None).update(due_at=Least("due_at", Value(now)), is_urgent=True)
    else:
        current.pages.filter(due_at__gt=now).update(due_at=now)
    return _as_seen(current)


@transaction.atomic
def end_watch(watch: Watch) -> None:
    """With its log and its notices. The versions that it kept stay, and pages that found no room take its place."""
    full = Watch.objects.filter(owner=watch.owner_id, is_full=True)
    lock_collections(*full.values_list("collection", flat=True))
    if current := locked_watch(watch):
        current.delete()
        for other in full.select_for_update(no_key=True, skip_locked=True).order_by("pk"):
            if enrol(other, collection_of(other).pages.all()):
                full.filter(pk=other.pk).update(is_full=False)


def halt(watch: Watch, state: State, reason: str = "") -> bool:
    """False if it is not active."""
    if not Watch.objects.filter(pk=watch.pk, state=State.ACTIVE).update(state=state, stop_reason=reason):
        return False
    watch.pages.update(due_at=None, is_urgent=False, claimed_at=None, attempts=0, down_since=None)
    return True


def collection_of(watch: Watch) -> Collection:
    collection = watch.page.collection if watch.page else watch.collection
    assert collection is not None
    return collection


def hold_pages(watch: Watch) -> None:
    """Keeps its pages from being erased. Call it first in a transaction that adds its rows, or writes one twice.

    PostgreSQL then looks their pages up at the commit, and would wait for an erasure that waits for the watch.
    """
    subject = Watch.objects.filter(pk=watch.pk).values_list(Coalesce("collection", "page__collection"), flat=True)
    lock_collections(*subject)


def locked_watch(watch: Watch) -> Watch | None:
    """As it is now. A watch is locked after pages and its watcher, and before its own rows."""
    return Watch.objects.select_for_update(no_key=True).filter(pk=watch.pk).first()


def lock_watches(watches: QuerySet[Watch]) -> None:
    """Before any of their rows is changed."""
    each_once = Watch.objects.filter(pk__in=watches.values("pk")).order_by("pk")
    list(each_once.select_for_update(no_key=True).values_list("pk"))


def _locked(watch: Watch) -> Watch:
    if current := locked_watch(watch):
        return current
    raise InputError(_("This watch has ended. Start a new one."))


def _as_seen(watch: Watch) -> Watch:
    return visible_watches(watch.owner).get(pk=watch.pk)


def _too_many_pages() -> InputError:
    message = _("A person watches at most %(most)s pages. End another watch, or choose fewer pages.")
    return InputError(message % {"most": grouped(limits.MOST_WATCHED_PAGES)})
