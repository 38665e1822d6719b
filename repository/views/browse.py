"""The home page, and the lists of collections and pages."""

from collections.abc import Callable

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.permissions import Action, Viewer, requires, user_of
from repository.list_pages import slice_of
from repository.models import Capture, Collection, Page
from repository.pages import matching
from repository.versions import first_where
from repository.visibility import collection_or_404, listed_collections, listed_pages, visible_pages

_COVERS = 3

PAGE_FILTERS: list[Callable[[HttpRequest, QuerySet[Page]], QuerySet[Page]]] = []
"""Upper apps add filters here, and their controls to the slot `page_filters`."""


@requires(Action.READ)
def home(request: HttpRequest) -> HttpResponse:
    collections = _illustrated(request.user, list(_own_first(request.user, "-page_count")[:6]))
    newest = _with_covers(listed_pages(request.user)).order_by("-pk")[:8]
    return render(request, "repository/home.html", {"collections": collections, "pages": list(newest)})


@requires(Action.READ)
def collections(request: HttpRequest) -> HttpResponse:
    shown = Paginator(_own_first(request.user, "name", "pk"), 24).get_page(request.GET.get("page"))
    context = {"shown": shown, "collections": _illustrated(request.user, list(shown))}
    return render(request, "repository/collections.html", context)


@requires(Action.CAPTURE)
def own_place(request: HttpRequest) -> HttpResponse:
    place = Collection.objects.filter(owner=user_of(request)).first()
    return redirect(place) if place else render(request, "repository/own_place.html")


@requires(Action.READ)
def collection(request: HttpRequest, slug: str) -> HttpResponse:
    shown = collection_or_404(request.user, slug)
    categories = list(shown.categories.all())
    pages = visible_pages(request.user).filter(collection=shown)
    if chosen := request.GET.get("category"):
        pages = pages.filter(category__in=[category for category in categories if category.slug == chosen])
    context = {"collection": shown, "categories": categories, "slice": slice_of(request, _filtered(request, pages))}
    return render(request, "repository/collection.html", context)


@requires(Action.READ)
def pages(request: HttpRequest) -> HttpResponse:
    found = _filtered(request, listed_pages(request.user))
    return render(request, "repository/pages.html", {"slice": slice_of(request, found)})


def _filtered(request: HttpRequest, found: QuerySet[Page]) -> QuerySet[Page]:
    if request.GET.get("supplier") == "me" and request.user.is_authenticated:
        found = found.filter(pk__in=Capture.objects.filter(supplier=request.user).values("page"))
    for page_filter in PAGE_FILTERS:
        found = page_filter(request, found)
    return _with_covers(matching(found, request.GET.get("q", "")))


def _with_covers(found: QuerySet[Page]) -> QuerySet[Page]:
    return found.filter(cover__isnull=False).select_related("cover")


def _own_first(viewer: Viewer, *order: str) -> QuerySet[Collection]:
    return listed_collections(viewer).select_related("owner").order_by(first_where(~Q(owner=None)), *order)


def _illustrated(viewer: Viewer, shown: list[Collection]) -> list[tuple[Collection, list[Page]]]:
    newest = _with_covers(visible_pages(viewer).filter(is_withheld=False)).order_by("-pk")
    return [(each, list(newest.filter(collection=each)[:_COVERS]) if each.page_count else []) for each in shown]
