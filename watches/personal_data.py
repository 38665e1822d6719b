"""Watches in the download of a person's data, without their feed's secret, and their end with the account."""

from collections.abc import Iterator
from typing import Any

from django.db.models import F

from accounts.models import User
from accounts.personal_data import PersonalFile, json_lines
from watches.models import Outage, Watch, Watcher
from watches.visibility import visible_checks, visible_notices, visible_watches
from watches.watch_lifecycle import lock_watches

_SETTINGS = ("id", "device", "dark", "interval_minutes", "threshold", "sends_mail", "state", "created_at")
_CHECK = ("id", "created_at", "outcome", "importance", "reason", "capture")
_NOTICE = ("id", "watch", "created_at", "kind", "importance", "reason", "old", "new", "changes")


def watch_files(user: User) -> Iterator[PersonalFile]:
    if watcher := Watcher.objects.filter(user=user).values("language", "origin", "mailed_at"):
        yield "watches/watcher.json", json_lines(dict(row) for row in watcher)
    if (watches := visible_watches(user).order_by("pk")).exists():
        checks = visible_checks(user).values(*_CHECK, watch=F("watched__watch"), url=F("watched__page__url"))
        notices = visible_notices(user).values(*_NOTICE, url=F("page__url"))
        yield "watches/watches.jsonl", json_lines(map(_described, watches.iterator()))
        yield "watches/checks.jsonl", json_lines(checks.order_by("pk").iterator())
        yield "watches/notices.jsonl", json_lines(notices.order_by("pk").iterator())


def on_account_closed(user: User, **_: object) -> None:
    """The versions that their watches kept belong to the collections."""
    Watcher.objects.filter(user=user).delete()
    lock_watches(Watch.objects.filter(owner=user))
    Watch.objects.filter(owner=user).delete()
    Outage.objects.filter(owner=user).delete()


def _described(watch: Watch) -> dict[str, Any]:
    row = {name: getattr(watch, name) for name in _SETTINGS}
    if watch.is_in_sight:
        row |= {"url": watch.page.url} if watch.page else {"collection": watch.collection and watch.collection.slug}
        row["focus"] = watch.focus
    return row
