from django import template

from repository.models import Capture, Collection
from repository.rights import pages_with_a_stake, removable_captures, removable_pages

register = template.Library()


@register.simple_tag(takes_context=True)
def offers_removal(context: template.Context, collection: Collection) -> bool:
    """To whoever has pages here. Finding one that nobody else has worked on could mean visiting them all."""
    viewer = context["request"].user
    return viewer.is_authenticated and pages_with_a_stake(viewer).filter(collection=collection).exists()


@register.simple_tag(takes_context=True)
def removal_rights(context: template.Context, capture: Capture) -> dict[str, bool]:
    """A page's only version is deleted with the page."""
    viewer = context["request"].user
    is_removable = removable_captures(viewer).filter(pk=capture.pk).exists()
    return {
        "page": is_removable and removable_pages(viewer).filter(pk=capture.page_id).exists(),
        "version": is_removable and capture.page.captures.exclude(pk=capture.pk).exists(),
    }
