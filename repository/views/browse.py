"""The home page, and the lists of collections and pages."""

from collections.abc import Callable

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.permissions import Action, requires
from repository.models import Collection, Page
from repository.pages import matching
from repository.paging import slice_of
from repository.visibility import collection_or_404, listed_collections, visible_pages

_COVERS = 3

PAGE_FILTERS: list[Callable[[HttpRequest, QuerySet[Page]], QuerySet[Page]]] = []
"""Upper apps add filters here, and their controls to the slot `page_filters`."""


@requires(Action.READ)
def home(request: HttpRequest) -> HttpResponse:
    collections = list(listed_collections(request.user).order_by("-page_count")[:6])
    newest = _with_covers(visible_pages(request.user)).order_by("-pk")[:8]
    return render(request, "repository/home.html", {"collections": _illustrated(collections), "pages": list(newest)})


@requires(Action.READ)
def collections(request: HttpRequest) -> HttpResponse:
    shown = Paginator(listed_collections(request.user), 24).get_page(request.GET.get("page"))
    return render(request, "repository/collections.html", {"shown": shown, "collections": _illustrated(list(shown))})


@requires(Action.READ)
def collection(request: HttpRequest, slug: str) -> HttpResponse:
    shown = collection_or_404(request.user, slug)
    categories = list(shown.categories.all())
    pages = shown.pages.filter(taken_down=False)
    if chosen := request.GET.get("category"):
        pages = pages.filter(category__in=[category for category in categories if category.slug == chosen])
    context = {"collection": shown, "categories": categories, "slice": slice_of(request, _filtered(request, pages))}
    return render(request, "repository/collection.html", context)


@requires(Action.READ)
def pages(request: HttpRequest) -> HttpResponse:
    found = _filtered(request, visible_pages(request.user))
    return render(request, "repository/pages.html", {"slice": slice_of(request, found)})


def _filtered(request: HttpRequest, found: QuerySet[Page]) -> QuerySet[Page]:
    for page_filter in PAGE_FILTERS:
        found = page_filter(request, found)
    return _with_covers(matching(found, request.GET.get("q", "")))


def _with_covers(found: QuerySet[Page]) -> QuerySet[Page]:
    return found.filter(cover__isnull=False).select_related("cover")


def _illustrated(shown: list[Collection]) -> list[tuple[Collection, list[Page]]]:
    return [(each, _newest_pages(each) if each.page_count else []) for each in shown]


def _newest_pages(shown: Collection) -> list[Page]:
    return list(_with_covers(shown.pages.filter(taken_down=False)).order_by("-pk")[:_COVERS])
