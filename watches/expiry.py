"""Forgetting old notices, pauses that are over, and the outages of sites that are no longer watched."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from watches.limits import NOTICES_LAST
from watches.models import Notice, Outage, SitePause, WatchedPage

_BATCH = 2000


def forget_the_old() -> None:
    now = timezone.now()
    watched = WatchedPage.objects.filter(watch__owner=OuterRef("owner"), site=OuterRef("site"))
    old: list[QuerySet[Any]] = [
        Notice.objects.filter(created_at__lt=now - NOTICES_LAST),
        SitePause.objects.filter(until__lt=now),
        Outage.objects.filter(~Exists(watched)),
    ]
    for rows in old:
        # Looking first spares SQLite's one writer.
        if ids := list(rows.values_list("pk", flat=True)[:_BATCH]):
            rows.filter(pk__in=ids).delete()
