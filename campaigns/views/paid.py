"""A paid participant's way in, and their one page."""

from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.permissions import Action, is_participant, requires
from campaigns import page_queue, paid_entry
from campaigns.models import Campaign, Outcome, Participant, Purpose
from campaigns.paid.arrival import (
    Arrival,
    id_parameter,
    is_framed,
    is_preview,
    read_arrival,
    return_url,
    turk_submit_url,
)
from campaigns.paid.completion import finish_if_due, pages_done, participant_of, turns_of
from campaigns.training_pages import gold_tasks
from campaigns.visibility import has_joined, memberships
from pageseg.errors import InputError

# Amazon answers the form with a redirect to another of its hosts, and browsers hold that against `form-action` too.
_FRAME_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action https://*.mturk.com; frame-ancestors https://*.mturk.com"
)


@requires(Action.READ)
@never_cache
def arrive(request: HttpRequest, paid_link: str) -> HttpResponse:
    """Only its button makes or resumes a participant, since link checkers and previews ask for the page too."""
    campaign = paid_entry.linked_campaign(paid_link)
    if is_framed(request.GET):
        return _turk_frame(request, campaign, paid_link)
    try:
        arrival = read_arrival(request.GET)
    except InputError as error:
        return _entry_page(request, campaign, paid_link, None, str(error), 400)
    if arrival is None or (request.user.is_authenticated and not is_participant(request.user)):
        return _entry_page(request, campaign, paid_link, arrival)
    if request.method != "POST":
        known = paid_entry.returning(campaign, paid_link, arrival)
        if known and known.user == request.user and not _is_another_go(known, arrival):
            return redirect(known)
        return _entry_page(request, campaign, paid_link, arrival)
    if not ratelimit.consume(request, action="signup"):
        message = _("Too many people have come from your network just now. Try again in a minute.")
        return _entry_page(request, campaign, paid_link, arrival, message, 429)
    try:
        participant = paid_entry.enter(campaign, paid_link, arrival)
    except PermissionDenied as error:
        return render(request, "campaigns/paid/entry.html", {"campaign": campaign, "refusal": error}, status=403)
    _log_in(request, participant.user)
    if participant.finished_at and _is_another_go(participant, arrival):
        messages.warning(request, _("You did this task earlier, and it can be done only once. Return the new one."))
    return redirect(participant)


def task_page(request: HttpRequest, participant: Participant) -> HttpResponse:
    finish_if_due(participant)
    context = {
        "campaign": participant.campaign,
        "participant": participant,
        "done": pages_done(participant),
        "is_removed": not has_joined(participant.user, participant.campaign),
        "return_url": return_url(participant),
    }
    response = render(request, "campaigns/paid/task.html", context)
    response["Cache-Control"] = "private, no-store"
    return response


def next_paid_page(request: HttpRequest, participant: Participant) -> HttpResponse:
    member = memberships(participant.user).filter(campaign=participant.campaign_id).first()
    given_back = turns_of(participant).filter(outcome__in=[Outcome.SKIPPED, Outcome.REPORTED])
    earlier = set(given_back.values_list("pk", flat=True))
    turn = page_queue.next_turn(member) if member else None
    if turn is None:
        participant.refresh_from_db(fields=["finished_at"])
        if member and member.campaign.is_running and not member.campaign.is_paused and not participant.finished_at:
            messages.info(
                request, _("No page needs you now, so there is no work for you. Return the task on the service.")
            )
        return redirect(participant)
    if turn.pk in earlier and turn.purpose == Purpose.TRAINING:
        messages.info(request, _("Your training needs this page. Send it, or report it if it is broken."))
    elif turn.pk in earlier:
        messages.info(request, _("You gave this page back, but your task needs it. Do it as well as you can."))
    return redirect("edit", turn.task.capture_id)


def _is_another_go(participant: Participant, arrival: Arrival) -> bool:
    return arrival.session_id not in ("", participant.session_id)


def _log_in(request: HttpRequest, user: User) -> None:
    """The form's token stays valid, or else the second of two clicks would be refused."""
    secret = request.META.get("CSRF_COOKIE")
    login(request, user, settings.AUTHENTICATION_BACKENDS[0])
    if secret:
        request.META["CSRF_COOKIE"] = secret


def _terms(campaign: Campaign) -> dict[str, object]:
    return {"campaign": campaign, "training": min(campaign.training_pages, gold_tasks(campaign).count())}


def _entry_page(
    request: HttpRequest, campaign: Campaign, link: str, arrival: Arrival | None, problem: str = "", status: int = 200
) -> HttpResponse:
    known = arrival and paid_entry.returning(campaign, link, arrival)
    present = participant_of(request.user)
    context = _terms(campaign) | {
        "arrival": arrival,
        "id_parameter": id_parameter(request.GET),
        "problem": problem,
        "is_returning": bool(known),
        "refusal": "" if known else paid_entry.why_no_newcomers(campaign, link),
        "is_ordinary": request.user.is_authenticated and present is None,
        "replaces_another": present is not None and present != known,
    }
    return render(request, "campaigns/paid/entry.html", context, status=status)


def _turk_frame(request: HttpRequest, campaign: Campaign, link: str) -> HttpResponse:
    """The one page that may be framed. Browsers keep cookies from a frame, so the work is done in a tab of its own.

    It reads no session, and changes nothing here.
    """
    context = _terms(campaign) | {"is_preview": is_preview(request.GET)}
    try:
        arrival = None if context["is_preview"] else read_arrival(request.GET)
    except InputError:
        arrival = None
    if not (arrival and paid_entry.returning(campaign, link, arrival)):
        context["refusal"] = paid_entry.why_no_newcomers(campaign, link)
    if arrival and arrival.session_id and (submit_url := turk_submit_url(request.GET)):
        work_url = request.build_absolute_uri(reverse("campaign-paid", args=[link], query=arrival.query))
        context |= {"arrival": arrival, "submit_url": submit_url, "work_url": work_url}
    response = HttpResponse(
        render_to_string("campaigns/paid/turk_frame.html", context | {"LANGUAGE_CODE": get_language()}),
        status=200 if context["is_preview"] or "work_url" in context else 400,
        headers={"Content-Security-Policy": _FRAME_POLICY},
    )
    response.xframe_options_exempt = True
    return response
