"""Telling a request from its repetition. Ask with the collection locked, so that two at once see each other."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from jobs.models import State

_BETWEEN_CLICKS = timedelta(seconds=3)


def under_way(path: str = "") -> Q:
    """For jobs, or any model that reaches its job by `path`."""
    return Q(**{f"{path}state__in": [State.QUEUED, State.RUNNING]})


def just_made() -> Q:
    """A short job may end between two clicks."""
    return Q(created_at__gt=timezone.now() - _BETWEEN_CLICKS)
