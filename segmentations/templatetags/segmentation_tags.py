"""Segmentations and scores on the pages of lower apps."""

from collections.abc import Iterable
from typing import Any

from django import template

from accounts.models import User
from repository.models import Capture, Page
from repository.paging import slice_of
from segmentations.previews import Preview, label_colours, previews, thumbnail_paths
from segmentations.scores.boards import visible_standings
from segmentations.views.viewer import viewer_context
from segmentations.visibility import visible_segmentations

register = template.Library()


@register.simple_tag(takes_context=True)
def with_previews(context: template.Context, pages: Iterable[Page]) -> list[tuple[Page, Preview | None]]:
    """The pages need their covers loaded."""
    covers = [(page, page.cover) for page in pages if page.cover]
    found = previews(context["request"].user, [cover for _, cover in covers]) if covers else {}
    return [(page, found.get(cover.pk)) for page, cover in covers]


@register.inclusion_tag("segmentations/viewer.html", takes_context=True)
def capture_viewer(context: template.Context, capture: Capture) -> dict[str, Any]:
    request = context["request"]
    return {"request": request, "user": request.user, "may": context["may"], **viewer_context(request, capture)}


@register.inclusion_tag("segmentations/profile_work.html", takes_context=True)
def profile_work(context: template.Context, person: User) -> dict[str, Any]:
    request = context["request"]
    standings = list(visible_standings(request.user).filter(user=person).select_related("collection"))
    work = visible_segmentations(request.user).filter(author=person, is_current=True).select_related("capture__page")
    shown, colours = slice_of(request, work), label_colours()
    return {
        "request": request,
        "is_own": person == request.user,
        "standings": standings,
        "points": sum(standing.points for standing in standings),
        "count": sum(standing.segmentations for standing in standings),
        "slice": shown,
        "work": [(each, thumbnail_paths(each.capture, each.blocks, colours)) for each in shown.items],
    }
