"""Campaigns on the pages of lower apps."""

from django import template
from django.db.models import QuerySet

from accounts.permissions import Viewer
from campaigns.models import Campaign
from campaigns.visibility import joined_campaigns
from repository.models import Audience, Collection

register = template.Library()


@register.simple_tag
def running_campaigns_of(viewer: Viewer) -> QuerySet[Campaign]:
    running = joined_campaigns(viewer).filter(is_running=True)
    return running.exclude(collection__who_may_segment=Audience.NOBODY).order_by("-pk")[:3]


@register.filter
def has_campaigns(collection: Collection) -> bool:
    return Campaign.objects.filter(collection=collection).exists()


@register.filter
def duration(seconds: float | None) -> str:
    """As minutes and seconds."""
    return "–" if seconds is None else "{}:{:02}".format(*divmod(round(seconds), 60))


@register.filter
def percent(share: float | None) -> str:
    return f"{share:.0%}" if isinstance(share, int | float) else "–"
