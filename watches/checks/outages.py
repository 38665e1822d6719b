"""Telling a site that is down from a page that fails, and saying so once. Each person is told of their own pages."""

from datetime import datetime, timedelta

from django.db.models import F, QuerySet

from watches import limits
from watches.checks.finding import Finding
from watches.models import Outage, WatchedPage
from watches.news.notice_write import tell_of_site
from watches.vocabulary import News, Outcome


def note_answer(watched: WatchedPage, now: datetime) -> None:
    watched.answered_at, watched.down_since = now, None
    if outage := _outage(watched):
        _unheld(_on_site(watched).exclude(down_since=None)).update(down_since=None)
        tell_of_site(watched, News.BACK, outage.since)
        outage.delete()


def note_silence(watched: WatchedPage, finding: Finding, now: datetime) -> Outcome:
    """RETRY at first. Then DOWN, or FAILED if the site has answered for another page meanwhile."""
    is_first, watched.down_since = watched.down_since is None, watched.down_since or now
    if _outage(watched):
        return Outcome.DOWN
    others = _on_site(watched).exclude(page=watched.page_id)
    if is_first and not finding.is_certain:
        _call_witness(others, now)
        return Outcome.RETRY
    if others.filter(answered_at__gt=watched.down_since).exists():
        return Outcome.FAILED
    Outage.objects.create(owner_id=watched.watch.owner_id, site=watched.site, since=watched.down_since)
    tell_of_site(watched, News.DOWN, watched.down_since, finding.reason)
    return Outcome.DOWN


def rest_site(watched: WatchedPage, now: datetime) -> datetime:
    """One page at a time asks a site that is down, ever more rarely. Gives the time of this one's next try."""
    lasted = now - (outage.since if (outage := _outage(watched)) else now)
    pause = min(max(lasted / 4, limits.SHORTEST_OUTAGE_PAUSE), limits.LONGEST_OUTAGE_PAUSE, watched.watch.interval)
    _unheld(_on_site(watched).filter(due_at__lt=now + pause)).update(due_at=now + pause, is_urgent=False)
    # After the others, in case it is only this page that fails by then.
    return now + pause + timedelta(seconds=1)


def _call_witness(others: QuerySet[WatchedPage], now: datetime) -> None:
    """Has the page that answered last checked before the second look, unless one has just failed too."""
    sound = others.filter(trouble="").exclude(due_at=None)
    if not sound.filter(down_since__gt=now - limits.SECOND_LOOK_AFTER).exists():
        witness = sound.order_by(F("answered_at").desc(nulls_last=True)).values("pk")[:1]
        _unheld(sound.filter(pk__in=witness)).update(due_at=now, is_urgent=True)


def _unheld(pages: QuerySet[WatchedPage]) -> QuerySet[WatchedPage]:
    """Some are of watches that this transaction has not locked, so to wait for them could deadlock."""
    free = pages.select_for_update(no_key=True, skip_locked=True, of=["self"])
    return WatchedPage.objects.filter(pk__in=free.values("pk"))


def _outage(watched: WatchedPage) -> Outage | None:
    return Outage.objects.filter(owner=watched.watch.owner_id, site=watched.site).first()


def _on_site(watched: WatchedPage) -> QuerySet[WatchedPage]:
    return WatchedPage.objects.filter(watch__owner=watched.watch.owner_id, site=watched.site)
