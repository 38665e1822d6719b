"""When pages are checked. Each has its own moment in every round of its watch, so a collection's are spread."""

import math
from datetime import datetime, timedelta

from django.db.models import DateTimeField, DurationField, ExpressionWrapper, F, IntegerField, QuerySet, Value
from django.db.models.functions import Cast, Ceil
from django.utils import timezone

from watches.models import SitePause, Watch, WatchedPage

_GOLDEN_RATIO = (math.sqrt(5) - 1) / 2


def phase_of(number: int) -> float:
    """However many pages there are, and whenever more join, these lie evenly over the round."""
    return number * _GOLDEN_RATIO % 1


def next_turn(watch: Watch, phase: float, after: datetime) -> datetime:
    """Rounds that were missed are not made up for."""
    first = watch.scheduled_at + phase * watch.interval
    return first + max(0, math.ceil((after - first) / watch.interval)) * watch.interval


def start_round(watch: Watch) -> None:
    """From now. Call with the watch locked."""
    watch.scheduled_at = timezone.now()
    watch.save(update_fields=["scheduled_at"])
    # SQLite adds only whole numbers to a time. A page that came early would be checked twice in its round.
    seconds = Cast(Ceil(F("phase") * Value(watch.interval.total_seconds())), IntegerField())
    offset = ExpressionWrapper(seconds * Value(timedelta(seconds=1)), DurationField())
    turn = ExpressionWrapper(Value(watch.scheduled_at) + offset, DateTimeField())
    watch.pages.filter(page__taken_down=False).update(due_at=turn)


def due_pages(now: datetime) -> QuerySet[WatchedPage]:
    paused = SitePause.objects.filter(until__gt=now).values("site")
    return WatchedPage.objects.filter(due_at__lte=now).exclude(site__in=paused)


def pause_site(site: str, seconds: float) -> None:
    until = timezone.now() + timedelta(seconds=seconds)
    SitePause.objects.update_or_create(site=site, defaults={"until": until})
