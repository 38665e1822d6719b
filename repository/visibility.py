"""What a viewer may see. Every read of the repository starts from one of these."""

from uuid import UUID

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from accounts.models import User
from accounts.permissions import Action, Viewer, may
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
    """Every upload asks this, so memberships are looked at only where the collection is not public."""
    collection = next(iter(Collection.objects.filter(slug=slug).order_by()), None)
    is_visible = collection and (collection.public or visible_collections(viewer).filter(pk=collection.pk).exists())
    return collection if is_visible else None


def collection_or_404(viewer: Viewer, slug: str) -> Collection:
    return get_object_or_404(visible_collections(viewer), slug=slug)


def capture_or_404(viewer: Viewer, capture_id: UUID) -> Capture:
    return get_object_or_404(visible_captures(viewer).select_related("page__collection"), pk=capture_id)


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
