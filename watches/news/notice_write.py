"""Making notices, in the transaction of what they tell."""

from datetime import datetime
from typing import Any

from django.utils import timezone

from jobs.stored_text import storable
from pageseg.uses.diff import Diff
from repository.models import Capture
from watches import limits
from watches.models import Notice, Watch, WatchedPage
from watches.news.events import PAGE_CHANGED, SITE_DOWN, SITE_UP
from watches.news.excerpts import quoted
from watches.vocabulary import News, State
from webhooks.events import announce

# A clock or a counter is no news beside a real change.
_LEAST_QUOTED = 0.01


def tell_of_change(watched: WatchedPage, old: Capture, new: Capture, diff: Diff, reason: str) -> None:
    notable = [change for change in diff.changes if change.importance >= _LEAST_QUOTED] or list(diff.changes)
    changes = [quoted(change) for change in notable[: limits.QUOTED_CHANGES]]
    facts = {"importance": round(diff.importance, 4), "changes": changes, "change_count": len(diff.changes)}
    notice = tell_of_page(watched, News.CHANGED, reason, old=old, new=new, **facts)
    data = {"watch": watched.watch_id, "notice": notice.pk, "old_capture": old.pk, "reason": reason, **facts}
    announce(PAGE_CHANGED, new, data, to=watched.watch.owner)


def tell_of_page(watched: WatchedPage, kind: News, reason: str = "", **facts: Any) -> Notice:
    watch = watched.watch
    # A collection's pages are checked one by one, all through its round.
    wait = min(watch.interval, limits.COLLECTION_MAIL_GATHERS_FOR) if watch.collection_id else limits.MAIL_GATHERS_FOR
    due_at = timezone.now() + wait if watch.sends_mail else None
    return watch.notices.create(kind=kind, page=watched.page, reason=reason, mail_due_at=due_at, **facts)


def tell_of_site(watched: WatchedPage, kind: News, since: datetime, reason: str = "") -> None:
    """It stands for all the person's watches on the site, so it is mailed if any of them sends mail."""
    watch, reason = watched.watch, storable(reason)
    mailing = Watch.objects.filter(owner=watch.owner_id, state=State.ACTIVE, sends_mail=True, pages__site=watched.site)
    notice = watch.notices.create(kind=kind, page=watched.page, reason=reason, mail_due_at=_soon(mailing.exists()))
    data = {"watch": watch.pk, "notice": notice.pk, "site": watched.site, "down_since": since, "reason": reason}
    announce(SITE_DOWN if kind == News.DOWN else SITE_UP, watched.page, data, to=watch.owner)


def tell_of_watch(watch: Watch, kind: News, reason: str) -> None:
    watch.notices.create(kind=kind, reason=reason, mail_due_at=_soon(watch.sends_mail))


def _soon(is_mailed: bool) -> datetime | None:
    return timezone.now() + limits.MAIL_GATHERS_FOR if is_mailed else None
