from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.permissions import Action, requires
from repository.visibility import collection_or_404, listed_collections
from segmentations.score_boards import board


@requires(Action.READ)
def leaderboard(request: HttpRequest) -> HttpResponse:
    slug = request.GET.get("collection")
    collection = collection_or_404(request.user, slug) if slug else None
    context = {
        "collection": collection,
        "collections": listed_collections(request.user),
        "places": board(request.user, collection),
    }
    return render(request, "segmentations/leaderboard.html", context)
