from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import get_conditional_response
from django.utils.translation import gettext as _

from accounts.permissions import Action, requires
from extraction.search.wire_format import SearchQuestionSerializer, cutting_url
from pageseg.errors import InputError
from pageseg.mining.search.cuttings import cut_out
from repository import files
from repository.visibility import capture_or_404, listed_collections, visible_labels


@requires(Action.READ)
def search(request: HttpRequest) -> HttpResponse:
    labels = {label.slug: label for label in visible_labels(request.user)}
    context: dict[str, Any] = {"collections": listed_collections(request.user), "labels": labels.values()}
    if request.GET.get("q", "").strip():
        try:
            given = SearchQuestionSerializer(data=request.GET)
            if not given.is_valid():
                raise InputError(_("This address is not that of a search. Send the form again."))
            found = given.answer_for(request.user)
        except InputError as error:
            return render(request, "search/search.html", {**context, "error": str(error)}, status=400)
        results = [(result, cutting_url(result), labels.get(result.match.label)) for result in found.results]
        context |= {"answer": found, "results": results, "page": given.validated_data["page"]}
    return render(request, "search/search.html", context)


@requires(Action.READ)
def cutting(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    capture = capture_or_404(request.user, capture_id)
    if not capture.screenshot:
        raise Http404
    try:
        left, top, right, bottom = map(int, request.GET.get("box", "").split(","))
    except ValueError:
        raise InputError(_("Give the box as four whole numbers: left, top, right and bottom.")) from None
    etag = f'"{capture.screenshot.rpartition("/")[2]}"'
    response = get_conditional_response(request, etag) or HttpResponse(
        cut_out(files.read(capture.screenshot), (left, top, right, bottom)), content_type="image/webp"
    )
    response["ETag"], response["Cache-Control"] = etag, "private, no-cache"
    return response
