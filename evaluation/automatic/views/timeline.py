from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.permissions import Action, requires
from evaluation.automatic.timeline import asked_entries, shown_versions, stored_entries
from pageseg.errors import InputError
from repository.list_pages import slice_of
from repository.viewer_memo import ask_once
from segmentations.views.version_choices import version_choices
from segmentations.visibility import capture_with_blocks_or_404


@requires(Action.READ)
def timeline(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    capture = capture_with_blocks_or_404(request.user, capture_id)
    shown, problem = slice_of(request, shown_versions(capture)), ""
    try:
        entries = asked_entries(capture, shown.items)
    except InputError as error:
        entries, problem = stored_entries(capture, shown.items), str(error)
    work = {each.capture: each.work for each in ask_once(version_choices, request.user, capture).versions}
    context = {
        "capture": capture,
        "slice": shown,
        "rows": [(entry, work.get(entry.capture)) for entry in entries],
        "problem": problem,
    }
    return render(request, "automatic/timeline.html", context)
