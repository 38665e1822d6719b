from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.form_errors import errors_shown_on
from accounts.permissions import Action, requires, user_of
from evaluation.editions import renew_for_reader
from evaluation.forms import ReleaseForm
from evaluation.models import SplitBy
from evaluation.release_archive import credits_of, withheld
from evaluation.release_notices import notices_of, rule_of
from evaluation.releases import start_release
from evaluation.targets import frozen_releases
from evaluation.visibility import visible_release_pages, visible_releases
from pageseg.formats.data_set_write import FORMATS
from pageseg.formats.tiles import LEAST_HEIGHT, MOST_HEIGHT
from repository.models import Collection
from repository.visibility import collection_or_404
from segmentations.exchange.split_notices import needs_split_by_page
from segmentations.truth_choice import chosen_truth


@requires(Action.READ)
def releases(request: HttpRequest, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    shown = visible_releases(request.user).filter(collection=collection).order_by("-pk")
    renew_for_reader(shown)
    return render(request, "evaluation/releases.html", {"collection": collection, "releases": shown})


@requires(Action.READ)
def release(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    shown = get_object_or_404(visible_releases(request.user), collection__slug=slug, name=name)
    renew_for_reader([shown])
    context = {
        "collection": shown.collection,
        "release": shown,
        "credits": credits_of(shown),
        "sources": sorted(shown.truth_sources.items()),
        "editions": [
            {**each, "created_at": datetime.fromisoformat(each["created_at"])} for each in shown.earlier_editions[::-1]
        ],
        "notices": notices_of(shown),
        "offers_split_by_page": needs_split_by_page(rule_of(shown), shown.splits),
        "formats": sorted(FORMATS.items(), key=lambda item: not item[1].is_for_training),
        "tile_heights": (LEAST_HEIGHT, MOST_HEIGHT),
        "withheld": withheld(shown, visible_release_pages(request.user, shown)),
    }
    return render(request, "evaluation/release.html", context)


@requires(Action.EVALUATE)
def add_release(request: HttpRequest, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    form = ReleaseForm(request.POST or None, initial=_by_page(collection, request.GET.get("by_page", "")))
    if form.is_valid():
        with errors_shown_on(form):
            return redirect(start_release(user_of(request), collection, **form.cleaned_data))
    context = {"collection": collection, "form": form, "truth": chosen_truth(collection)}
    return render(request, "evaluation/add_release.html", context)


def _by_page(collection: Collection, name: str) -> dict[str, Any]:
    """What fills the form to make a release like the named one, but split by page."""
    like = frozen_releases(collection).filter(name=name).values("description", "test_percent", "granularity").first()
    return {**like, "name": f"{name[:42]}-by-page", "split_by": SplitBy.PAGE} if like else {}
