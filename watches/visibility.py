"""What a viewer may see of watches: only their own, and nothing of a page that they no longer see."""

from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404

from accounts.permissions import Viewer
from repository.visibility import is_shown, page_filter, visible_collections, visible_pages
from watches.models import Check, Notice, Watch, WatchedPage


def visible_watches(viewer: Viewer) -> QuerySet[Watch]:
    """Also those that are not `is_in_sight`, so that they can be ended. Show neither their subject nor their focus."""
    page = Exists(visible_pages(viewer).filter(pk=OuterRef("page")))
    collection = Exists(visible_collections(viewer).filter(pk=OuterRef("collection")))
    own = Watch.objects.filter(_owned_by(viewer)).select_related("owner", "page__collection", "collection")
    return own.annotate(is_in_sight=page | collection)  # type: ignore[no-redef]


def watch_or_404(viewer: Viewer, watch_id: UUID) -> Watch:
    if watch := visible_watches(viewer).filter(pk=watch_id).first():
        return watch
    raise Http404


def visible_watched_pages(viewer: Viewer) -> QuerySet[WatchedPage]:
    return WatchedPage.objects.filter(_owned_by(viewer, "watch__"), page_filter(viewer, "page__"))


def visible_checks(viewer: Viewer) -> QuerySet[Check]:
    return Check.objects.filter(_owned_by(viewer, "watched__watch__"), page_filter(viewer, "watched__page__"))


def visible_notices(viewer: Viewer) -> QuerySet[Notice]:
    of_page = page_filter(viewer, "page__") & (Q(new=None) | (is_shown("old__") & is_shown("new__")))
    return Notice.objects.filter(_owned_by(viewer, "watch__"), Q(page=None) | of_page)


def _owned_by(viewer: Viewer, path: str = "") -> Q:
    return Q(**{f"{path}owner": viewer.pk}) if viewer.is_authenticated else Q(pk__in=[])
