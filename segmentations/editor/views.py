import re
from dataclasses import replace
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.permissions import Action, requires, user_of
from pageseg.errors import InputError
from pageseg.granularity import GRANULARITIES
from repository.ids import parse_id
from repository.models import Capture, Collection
from repository.rights import ensure_may_segment
from repository.visibility import capture_or_404, collection_or_404
from segmentations.editor.assignments import Assignment, assignment_for
from segmentations.editor.next_page import first_address, has_pages_too_late, next_address
from segmentations.editor.segmenter_help import segmenter_help
from segmentations.editor.serializers import NAME_PATTERN
from segmentations.editor.start_state import editor_setup


@requires(Action.SEGMENT)
@require_safe
def edit(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    capture = capture_or_404(request.user, capture_id)
    ensure_may_segment(user_of(request), capture.page.collection)
    return render_editor(request, capture, assignment_for(user_of(request), capture))


@requires(Action.SEGMENT)
@require_safe
def edit_next(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    page = capture_or_404(request.user, capture_id).page
    ensure_may_segment(user_of(request), page.collection)
    return _offer(request, next_address(user_of(request), request.session, page), page.collection)


@requires(Action.SEGMENT)
@require_safe
def edit_any(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    collection = collection_or_404(request.user, slug) if slug else None
    if collection:
        ensure_may_segment(user_of(request), collection)
    return _offer(request, first_address(user_of(request), request.session, collection), collection)


@requires(Action.MANAGE_OWN_ACCOUNT)
@require_POST
def discard_draft(request: HttpRequest) -> HttpResponse:
    user, draft_id = user_of(request), parse_id(request.POST.get("draft", ""))
    if draft_id and user.drafts.filter(pk=draft_id).delete()[0]:
        messages.success(request, _("The draft is discarded."))
    else:
        messages.info(request, _("That draft has changed or gone since you opened this page. Look at the list again."))
    return redirect(user)


def render_editor(request: HttpRequest, capture: Capture, assignment: Assignment) -> HttpResponse:
    """The editor's page, for a view that has checked that the person may see the capture."""
    if not capture.is_ready:
        return redirect(capture)
    # My work names the draft, since the blocks that it was begun from may have changed.
    if assignment.draft_name and re.match(NAME_PATTERN, name := request.GET.get("draft", "")):
        assignment = replace(assignment, draft_name=name)
    # The script reads the token from its cookie, because logging in again changes it.
    get_token(request)
    user, wanted = user_of(request), _wanted_granularity(request)
    offered = segmenter_help(user, capture, assignment)
    context = {
        **assignment.context,
        "capture": capture,
        "assignment": assignment,
        "next_url": assignment.next_url or reverse("edit-next", args=[capture.pk]),
        "help": offered,
        "setup": editor_setup(user, capture, assignment, wanted, is_assisted=bool(offered.segmenter)),
    }
    response = render(request, "editor/edit.html", context)
    # Going back to a cached copy would show the work as it was before it was sent.
    add_never_cache_headers(response)
    return response


def _wanted_granularity(request: HttpRequest) -> int | None:
    text = request.GET.get("granularity", "")
    if text and text not in map(str, GRANULARITIES):
        raise InputError(_("The granularity must be a whole number from 0 to 10."))
    return int(text) if text else None


def _offer(request: HttpRequest, address: str | None, collection: Collection | None) -> HttpResponse:
    if address:
        return redirect(address)
    if collection and has_pages_too_late(user_of(request), collection):
        reason = _("You can see others' blocks on the pages that are left, so their campaign would not count yours.")
    else:
        reason = _("No other page is waiting for you here. Capture a new one to go on.")
    messages.info(request, reason)
    return redirect(collection or "collections")
