from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.full_disk import unless_disk_full
from accounts.permissions import Action, requires
from evaluation.agreements import MOST_PEOPLE, agreement_to_show, heat_map_name
from evaluation.collection_agreement import collection_agreement, distribution, most_disputed
from evaluation.measures import named
from repository.page_weight import is_heavy
from repository.visibility import collection_or_404
from segmentations import charts
from segmentations.visibility import capture_with_blocks_or_404


@requires(Action.READ)
def of_capture(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    capture = capture_with_blocks_or_404(request.user, capture_id)
    levels = list(capture.agreements.order_by("granularity").values_list("granularity", flat=True))
    asked = next((level for level in levels if str(level) == request.GET.get("granularity")), None)
    row = agreement_to_show(capture, asked)
    if row and row.figures and is_heavy(capture, ("layout",)):
        # A browser would not wait for the picture.
        with unless_disk_full():
            heat_map_name(row)
    context = {"capture": capture, "agreement": row, "levels": levels, "most_people": MOST_PEOPLE}
    return render(
        request, "evaluation/capture_agreement.html", {**context, "figures": named(row.figures if row else {})}
    )


@requires(Action.READ)
def of_collection(request: HttpRequest, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    means = collection_agreement(request.user, collection)
    pages = Paginator(most_disputed(request.user, collection), 12)
    pages.count = means.captures
    shown = pages.get_page(request.GET.get("page"))
    context = {
        "collection": collection,
        "means": means,
        "figures": named(means.figures),
        "columns": charts.histogram(distribution(request.user, collection)),
        "plot": charts.Plot(),
        "shown": shown,
    }
    return render(request, "evaluation/agreement.html", context)
