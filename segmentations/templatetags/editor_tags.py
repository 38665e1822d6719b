from django import template

from repository import rights
from repository.models import Audience, Collection
from repository.viewer_memo import ask_once

register = template.Library()


@register.simple_tag(takes_context=True)
def offers_editor(context: template.Context, collection: Collection) -> bool:
    """A visitor is led to log in, where that is enough."""
    viewer = context["request"].user
    if viewer.is_authenticated:
        return ask_once(rights.may_segment, viewer, collection)
    return collection.who_may_segment == Audience.ANYBODY
