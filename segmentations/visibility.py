"""Whose blocks a viewer may see. Every read of blocks, votes or scores of a page passes through here.

Filters and querysets only ask. A function that serves one page's blocks also records that the viewer has looked.
"""

from collections.abc import Callable
from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.permissions import Viewer
from repository.models import Capture, Page
from repository.visibility import capture_filter, capture_or_404, page_filter, visible_captures
from segmentations.models import Best, Segmentation

BLIND_MESSAGE = gettext_lazy("This page is being segmented blind. Send your own blocks first, or come back later.")


class BlindRule(NamedTuple):
    hides: Callable[[Viewer, str], Q]
    """Takes a viewer and the path to a page, such as `"capture__page__"`. Matches where others' blocks stay hidden."""
    look: Callable[[Viewer, UUID], bool]
    """Takes a blind viewer who asks for a page's blocks. If they may look, it records that and gives true."""


BLIND_RULES: list[BlindRule] = []


def blocks_filter(viewer: Viewer, path: str = "") -> Q:
    """For any model that reaches a page by `path` and tells of other people's blocks there."""
    return page_filter(viewer, path) & _not_blind(viewer, path)


def visible_segmentations(viewer: Viewer) -> QuerySet[Segmentation]:
    path = "capture__page__"
    not_blind = _not_blind(viewer, path)
    if not_blind and viewer.is_authenticated:
        not_blind |= Q(author_id=viewer.pk)
    not_suspended = Q(author=None) | Q(author__suspended=False)
    return Segmentation.objects.filter(capture_filter(viewer, "capture__"), not_blind, not_suspended)


def visible_bests(viewer: Viewer) -> QuerySet[Best]:
    return Best.objects.filter(capture_filter(viewer, "capture__"), _not_blind(viewer, "capture__page__"))


def captures_with_visible_blocks(viewer: Viewer) -> QuerySet[Capture]:
    return visible_captures(viewer).filter(_not_blind(viewer, "page__"))


def look_at_blocks(viewer: Viewer, page_id: UUID) -> bool:
    """False where they stay blind. A view calls it before it reads the page's blocks, so that the look is recorded."""
    if not is_blind(viewer, page_id):
        return True
    looked = [rule.look(viewer, page_id) for rule in BLIND_RULES]
    return any(looked) and not is_blind(viewer, page_id)


def is_blind(viewer: Viewer, page_id: UUID) -> bool:
    """True where the viewer may see the page, and only their own blocks on it, with no score. Asking is no look."""
    not_blind = _not_blind(viewer, "")
    return bool(not_blind) and not Page.objects.filter(not_blind, pk=page_id).exists()


def capture_with_blocks_or_404(viewer: Viewer, capture_id: UUID) -> Capture:
    """For a view that shows other people's blocks, or anything made from them."""
    capture = capture_or_404(viewer, capture_id)
    if not look_at_blocks(viewer, capture.page_id):
        raise PermissionDenied(BLIND_MESSAGE)
    return capture


def segmentation_or_404(viewer: Viewer, segmentation_id: UUID) -> Segmentation:
    """Asking for somebody else's is a look at its page."""
    if found := _loaded(viewer).filter(pk=segmentation_id).first():
        return found
    if not look_at_blocks(viewer, get_object_or_404(visible_captures(viewer), segmentations=segmentation_id).page_id):
        raise Http404
    return get_object_or_404(_loaded(viewer), pk=segmentation_id)


def own_segmentation_or_404(viewer: Viewer, segmentation_id: UUID) -> Segmentation:
    """For withdrawing it."""
    segmentation = get_object_or_404(_loaded(viewer), pk=segmentation_id)
    if segmentation.author_id != viewer.pk:
        raise PermissionDenied(_("Only its author can withdraw a segmentation."))
    return segmentation


def _loaded(viewer: Viewer) -> QuerySet[Segmentation]:
    return visible_segmentations(viewer).select_related("author", "capture__page__collection")


def _not_blind(viewer: Viewer, path: str) -> Q:
    return Q(*(~hidden for rule in BLIND_RULES if (hidden := rule.hides(viewer, path))))
