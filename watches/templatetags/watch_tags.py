from django import template
from django.utils.translation import gettext as _

from evaluation.automatic.side_by_side import KIND_NAMES
from repository.models import Capture, Collection
from watches.models import Watch
from watches.visibility import visible_watches

register = template.Library()


@register.simple_tag(takes_context=True)
def own_watch(context: template.Context, subject: Capture | Collection) -> Watch | None:
    if not (viewer := context["request"].user).is_authenticated:
        return None
    if isinstance(subject, Collection):
        return visible_watches(viewer).filter(collection=subject).first()
    return visible_watches(viewer).filter(page=subject.page_id, device=subject.device, dark=subject.dark).first()


@register.filter
def change_name(kind: str) -> str:
    return str(KIND_NAMES.get(kind, kind))


@register.filter
def how_often(watch: Watch) -> str:
    minutes = watch.interval_minutes
    if minutes % 60:
        return _("Every %(count)s minutes") % {"count": minutes}
    if (hours := minutes // 60) % 24:
        return _("Every hour") if hours == 1 else _("Every %(count)s hours") % {"count": hours}
    return _("Every day") if hours == 24 else _("Every %(count)s days") % {"count": hours // 24}
