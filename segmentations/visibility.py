"""Whose blocks a viewer may see. Every read of blocks, votes or scores of a page passes through here."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.permissions import Viewer
from repository.models import Capture, Page
from repository.visibility import capture_filter, capture_or_404, page_filter, visible_captures
from segmentations.models import Best, Segmentation

BlindRule = Callable[[Viewer, str], Q]
"""Takes a viewer and the path to a page, such as `"capture__page__"`. Matches where others' blocks stay hidden."""

_BLIND_RULES: list[BlindRule] = []


def blind_rule(rule: BlindRule) -> BlindRule:
    _BLIND_RULES.append(rule)
    return rule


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


def is_blind(viewer: Viewer, page_id: Any) -> bool:
    """True where the viewer may see the page, and only their own blocks on it."""
    not_blind = _not_blind(viewer, "")
    return bool(not_blind) and not Page.objects.filter(not_blind, pk=page_id).exists()


def capture_with_blocks_or_404(viewer: Viewer, capture_id: UUID) -> Capture:
    """For a view that shows other people's blocks, or anything made from them."""
    capture = capture_or_404(viewer, capture_id)
    if is_blind(viewer, capture.page_id):
        raise PermissionDenied(_("This page is being segmented blind. Send your own blocks first, or come back later."))
    return capture


def segmentation_or_404(viewer: Viewer, segmentation_id: UUID) -> Segmentation:
    segmentations = visible_segmentations(viewer).select_related("author", "capture__page__collection")
    return get_object_or_404(segmentations, pk=segmentation_id)


def own_segmentation_or_404(viewer: Viewer, segmentation_id: UUID) -> Segmentation:
    """For withdrawing it."""
    segmentation = segmentation_or_404(viewer, segmentation_id)
    if segmentation.author_id != viewer.pk:
        raise PermissionDenied(_("Only its author can withdraw a segmentation."))
    return segmentation


def _not_blind(viewer: Viewer, path: str) -> Q:
    allowed = Q()
    for rule in _BLIND_RULES:
        if hidden := rule(viewer, path):
            allowed &= ~hidden
    return allowed
