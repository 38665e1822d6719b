from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.form_errors import errors_shown_on
from accounts.permissions import Action, requires, user_of
from evaluation.editions import renew_for_reader
from evaluation.forms import ReleaseForm
from evaluation.release_archive import credits_of, withheld
from evaluation.releases import start_release
from evaluation.visibility import visible_release_pages, visible_releases
from repository.visibility import collection_or_404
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
        "withheld": withheld(shown, visible_release_pages(request.user, shown)),
    }
    return render(request, "evaluation/release.html", context)


@requires(Action.EVALUATE)
def add_release(request: HttpRequest, slug: str) -> HttpResponse:
    collection, form = collection_or_404(request.user, slug), ReleaseForm(request.POST or None)
    if form.is_valid():
        with errors_shown_on(form):
            return redirect(start_release(user_of(request), collection, **form.cleaned_data))
    context = {"collection": collection, "form": form, "truth": chosen_truth(collection)}
    return render(request, "evaluation/add_release.html", context)
