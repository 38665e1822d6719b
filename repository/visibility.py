"""What a viewer may see. Every read of the repository starts from one of these."""

from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import User
from accounts.permissions import Action, Viewer, may
from accounts.prepared import prepared_select
from repository.models import Capture, Collection, Label, Page


def visible_collections(viewer: Viewer) -> QuerySet[Collection]:
    return Collection.objects.filter(collection_filter(viewer))


def visible_pages(viewer: Viewer) -> QuerySet[Page]:
    return Page.objects.filter(page_filter(viewer))


def visible_captures(viewer: Viewer) -> QuerySet[Capture]:
    return Capture.objects.filter(page_filter(viewer, "page__"))


def visible_labels(viewer: Viewer) -> QuerySet[Label]:
    if may(viewer, Action.READ_ALL_COLLECTIONS):
        return Label.objects.all()
    offered = Collection.labels.through.objects.filter(collection_filter(viewer, "collection__"))
    return Label.objects.filter(pk__in=offered.values("label_id"))


def find_collection(viewer: Viewer, slug: str) -> Collection | None:
    collection = next(iter(_with_slug(slug)), None)
    return collection if collection and _may_see(viewer, collection) else None


@prepared_select
def _with_slug(slug: str) -> QuerySet[Collection]:
    return Collection.objects.filter(slug=slug).order_by()


def collection_or_404(viewer: Viewer, slug: str) -> Collection:
    return get_object_or_404(visible_collections(viewer), slug=slug)


def find_capture(viewer: Viewer, capture_id: UUID) -> Capture | None:
    """With its page and its collection."""
    capture = next(iter(_with_id(capture_id)), None)
    return capture if capture and _may_see(viewer, capture.page.collection) else None


@prepared_select
def _with_id(capture_id: UUID) -> QuerySet[Capture]:
    return Capture.objects.select_related("page__collection").filter(pk=capture_id, page__taken_down=False).order_by()


def _may_see(viewer: Viewer, collection: Collection) -> bool:
    """Every upload asks this, so memberships are looked at only where the collection is not public."""
    return collection.public or visible_collections(viewer).filter(pk=collection.pk).exists()


def capture_or_404(viewer: Viewer, capture_id: UUID) -> Capture:
    if capture := find_capture(viewer, capture_id):
        return capture
    raise Http404


def collection_filter(viewer: Viewer, path: str = "") -> Q:
    """For any model that reaches a collection by `path`, such as `"page__collection__"`."""
    if may(viewer, Action.READ_ALL_COLLECTIONS):
        return Q()
    public = Q(**{f"{path}public": True})
    if not isinstance(viewer, User):
        return public
    memberships = Collection.members.through.objects.filter(user_id=viewer.pk).values("collection_id")
    return public | Q(**{f"{path}pk__in": memberships})


def page_filter(viewer: Viewer, path: str = "") -> Q:
    """For any model that reaches a page by `path`, such as `"capture__page__"`."""
    return Q(**{f"{path}taken_down": False}) & collection_filter(viewer, f"{path}collection__")
