"""What a viewer may see. Every read of the repository starts from one of these."""

from collections.abc import Callable
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.permissions import Action, Viewer, may
from repository.models import Capture, Collection, Label, Page, Status, Trust
from repository.models.collections import OWN_PLACE


class Grant(NamedTuple):
    """What an upper app shows a paid participant, who sees nothing else. Each gives ids."""

    collections: Callable[[User], QuerySet[Any, Any]]
    pages: Callable[[User], QuerySet[Any, Any]]


PARTICIPANT_GRANTS: list[Grant] = []


class PageGone(Http404):
    """It says the same of a page that is hidden and of one that never was."""

    def __init__(self) -> None:
        super().__init__(_("This page is not here. It may have been moved, taken down or deleted, or need a login."))


def visible_collections(viewer: Viewer) -> QuerySet[Collection]:
    return Collection.objects.filter(collection_filter(viewer))


def listed_collections(viewer: Viewer) -> QuerySet[Collection]:
    """For lists and choices: without other people's private places, which an admin opens only on purpose."""
    return visible_collections(viewer).filter(Q(owner=None) | Q(owner=viewer.pk))


def listed_pages(viewer: Viewer) -> QuerySet[Page]:
    if not may(viewer, Action.READ_ALL_COLLECTIONS):
        return visible_pages(viewer)
    # Naming those that are listed would have SQLite sort all their pages.
    unlisted = Collection.objects.exclude(pk__in=listed_collections(viewer).values("pk"))
    return visible_pages(viewer).exclude(collection__in=unlisted.values("pk"))


def count_pages(viewer: Viewer, collection: Collection) -> int:
    """Of a collection that the viewer sees. Few pages are withheld, so it is quick however many there are."""
    if not collection.page_count or may(viewer, Action.READ_ALL_COLLECTIONS):
        return collection.page_count
    withheld = collection.pages.filter(is_withheld=True, taken_down=False)
    hidden = withheld.exclude(_not_withheld(viewer, "")).count() if withheld.exists() else 0
    return collection.page_count - hidden


def visible_pages(viewer: Viewer) -> QuerySet[Page]:
    return Page.objects.filter(page_filter(viewer))


def visible_captures(viewer: Viewer) -> QuerySet[Capture]:
    return Capture.objects.filter(capture_filter(viewer))


def awaited_captures(viewer: Viewer) -> QuerySet[Capture]:
    """The visible ones, and the pending ones, for whoever was given an id and asks whether it is ready."""
    is_pending = Q(status=Status.PENDING, page__taken_down=False) & collection_filter(viewer, "page__collection__")
    return Capture.objects.filter(capture_filter(viewer) | is_pending)


def visible_labels(viewer: Viewer) -> QuerySet[Label]:
    if may(viewer, Action.READ_ALL_COLLECTIONS):
        return Label.objects.all()
    offered = Collection.labels.through.objects.filter(collection_filter(viewer, "collection__"))
    return Label.objects.filter(pk__in=offered.values("label_id"))


def find_collection(viewer: Viewer, slug: str) -> Collection | None:
    if slug == OWN_PLACE and isinstance(viewer, User):
        return Collection.objects.filter(owner=viewer).first()
    return visible_collections(viewer).filter(slug=slug).first()


def collection_or_404(viewer: Viewer, slug: str) -> Collection:
    if collection := find_collection(viewer, slug):
        return collection
    raise Http404


def find_capture(viewer: Viewer, capture_id: UUID) -> Capture | None:
    """With its page and its collection."""
    return visible_captures(viewer).select_related("page__collection").filter(pk=capture_id).first()


def capture_or_404(viewer: Viewer, capture_id: UUID) -> Capture:
    if capture := find_capture(viewer, capture_id):
        return capture
    raise PageGone


def collection_filter(viewer: Viewer, path: str = "") -> Q:
    """For any model that reaches a collection by `path`, such as `"page__collection__"`."""
    if may(viewer, Action.READ_ALL_COLLECTIONS):
        return Q()
    public = Q(**{f"{path}public": True})
    if not isinstance(viewer, User):
        return public
    if viewer.is_participant:
        return _among(path, [grant.collections(viewer) for grant in PARTICIPANT_GRANTS])
    memberships = Collection.members.through.objects.filter(user_id=viewer.pk).values("collection_id")
    return public | Q(**{f"{path}pk__in": memberships})


def page_filter(viewer: Viewer, path: str = "") -> Q:
    """For any model that reaches a page by `path`, such as `"capture__page__"`."""
    standing = Q(**{f"{path}taken_down": False})
    if isinstance(viewer, User) and viewer.is_participant:
        standing &= _among(path, [grant.pages(viewer) for grant in PARTICIPANT_GRANTS])
    return standing & collection_filter(viewer, f"{path}collection__") & _not_withheld(viewer, path)


def capture_filter(viewer: Viewer, path: str = "") -> Q:
    """For any model that reaches a capture by `path`. One that is pending or has failed is its supplier's affair."""
    on_visible_page = page_filter(viewer, f"{path}page__")
    if may(viewer, Action.READ_ALL_COLLECTIONS):
        return on_visible_page
    shown = is_shown(path)
    return on_visible_page & (shown | Q(**{f"{path}supplier": viewer.pk}) if isinstance(viewer, User) else shown)


def is_shown(path: str = "") -> Q:
    """The captures that are shown to all who see their page."""
    return Q(**{f"{path}status": Status.READY, f"{path}trust__lt": Trust.HIDDEN})


def _among(path: str, lists: list[QuerySet[Any, Any]]) -> Q:
    """With no list, it matches nothing."""
    return Q(*((f"{path}pk__in", ids) for ids in (*lists, [])), _connector=Q.OR)


def _not_withheld(viewer: Viewer, path: str) -> Q:
    if may(viewer, Action.READ_ALL_COLLECTIONS):
        return Q()
    shown = Q(**{f"{path}is_withheld": False})
    if not isinstance(viewer, User):
        return shown
    unready = Capture.objects.filter(supplier=viewer.pk).exclude(status=Status.READY)
    return shown | Q(**{f"{path}pk__in": unready.values("page_id")})
