from django import template

from accounts.permissions import Action, may
from repository.models import Capture, Collection
from repository.rights import may_remove_capture, removable_pages

register = template.Library()


@register.simple_tag(takes_context=True)
def offers_removal(context: template.Context, collection: Collection) -> bool:
    """To whoever has pages here. Finding one that nobody else has worked on could mean visiting them all."""
    viewer = context["request"].user
    if not viewer.is_authenticated:
        return False
    if may(viewer, Action.MANAGE_REPOSITORY) or collection.owner_id == viewer.pk:
        return collection.pages.exists()
    return Capture.objects.filter(supplier=viewer, page__collection=collection).exists()


@register.simple_tag(takes_context=True)
def removal_rights(context: template.Context, capture: Capture) -> dict[str, bool]:
    """A page's only version is deleted with the page."""
    viewer = context["request"].user
    is_removable = may_remove_capture(viewer, capture)
    return {
        "page": is_removable and removable_pages(viewer).filter(pk=capture.page_id).exists(),
        "version": is_removable and capture.page.captures.exclude(pk=capture.pk).exists(),
    }
