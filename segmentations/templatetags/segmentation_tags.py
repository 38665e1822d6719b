"""Segmentations and scores on the pages of lower apps."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.db.models import Q
from django.urls import reverse

from accounts.models import User
from accounts.permissions import Viewer
from repository.list_pages import slice_of
from repository.models import Capture, Page
from repository.viewer_memo import ask_once
from repository.visibility import visible_captures
from segmentations.previews import Preview, label_colours, previews, thumbnail_paths
from segmentations.score_boards import visible_standings
from segmentations.succession import last_set_aside
from segmentations.views.version_choices import VersionChoices, version_choices
from segmentations.views.viewer import viewer_context
from segmentations.visibility import captures_with_visible_blocks, is_blind, visible_segmentations
from segmentations.worked_versions import opening_captures

register = template.Library()


@register.filter
def sees_blocks_of(viewer: Viewer, capture: Capture) -> bool:
    """For a link to something made from the page's blocks, which is refused to somebody who works blind."""
    return not ask_once(is_blind, viewer, capture.page_id)


@register.simple_tag(takes_context=True)
def with_previews(context: template.Context, pages: Iterable[Page]) -> list[tuple[Page, Capture, Preview | None]]:
    """Each with the version on which it opens. The pages need their covers loaded."""
    covers = {page: page.cover for page in pages if page.cover}
    opening = opening_captures((page.pk for page in covers), visible_captures(context["request"].user))
    shown = {page: opening.get(page.pk, cover) for page, cover in covers.items()}
    found = previews(context["request"].user, shown.values()) if shown else {}
    return [(page, capture, found.get(capture.pk)) for page, capture in shown.items()]


@register.filter
def opening_url(page: Page) -> str:
    opening = opening_captures([page.pk]).get(page.pk)
    return reverse("capture", args=[opening.pk if opening else page.cover_id])


@register.simple_tag(takes_context=True, name="version_choices")
def choices_of(context: template.Context, capture: Capture) -> VersionChoices:
    return ask_once(version_choices, context["request"].user, capture)


@register.simple_tag(takes_context=True)
def worked_version(context: template.Context, capture: Capture) -> dict[str, Any]:
    """The version on which the capture's view opens, with its blocks."""
    version = choices_of(context, capture).own_view
    preview = previews(context["request"].user, [version.capture]).get(version.capture.pk)
    return {"capture": version.capture, "work": version.work, "paths": preview.paths if preview else ""}


@register.inclusion_tag("segmentations/viewer.html", takes_context=True)
def capture_viewer(context: template.Context, capture: Capture) -> dict[str, Any]:
    request = context["request"]
    return {"request": request, "user": request.user, "may": context["may"], **viewer_context(request, capture)}


@register.inclusion_tag("segmentations/profile_work.html", takes_context=True)
def profile_work(context: template.Context, person: User) -> dict[str, Any]:
    request = context["request"]
    standings = list(visible_standings(request.user).filter(user=person).select_related("collection"))
    listed = Q(is_current=True) | last_set_aside() if person == request.user else Q(is_current=True)
    work = visible_segmentations(request.user).filter(listed, author=person).select_related("capture__page")
    shown, colours = slice_of(request, work), label_colours()
    sighted = captures_with_visible_blocks(request.user).filter(pk__in=[each.capture_id for each in shown.items])
    scored = set(sighted.values_list("pk", flat=True))
    for each in shown.items:
        each.score = each.score if each.capture_id in scored else None
    return {
        "request": request,
        "is_own": person == request.user,
        "standings": standings,
        "points": sum(standing.points for standing in standings),
        "count": sum(standing.segmentations for standing in standings),
        "slice": shown,
        "work": [(each, thumbnail_paths(each.capture, each.blocks, colours)) for each in shown.items],
    }
