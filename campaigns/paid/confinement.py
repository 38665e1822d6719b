"""All that a participant can reach: these routes, and through them only the pages that they were handed."""

from collections.abc import Callable
from importlib import import_module

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.permissions import is_participant
from campaigns.models import Participant, Turn
from campaigns.paid.completion import is_delivered, participant_of, turns_of
from campaigns.visibility import has_joined, memberships
from pageseg.rules import Problem, Refusal
from repository.models import Capture
from segmentations.segmentation_store import Draft

_READ, _WRITE = frozenset({"GET", "HEAD"}), frozenset({"POST"})
ROUTES = {
    **dict.fromkeys(("campaign", "campaign-next", "campaign-example", "campaign-feedback", "campaign-join"), _READ),
    **dict.fromkeys(("edit", "sketch", "api:screenshot", "api:layout", "download-data"), _READ),
    **dict.fromkeys(("campaign-skip", "campaign-report", "set_language", "api:discard-drafts", "api:upload"), _WRITE),
    **dict.fromkeys(("api:campaign-next", "api:campaign-skip", "api:campaign-report"), _WRITE),
    **dict.fromkeys(("api:campaign-training", "api:campaign-paid-work", "api:suggestion"), _WRITE),
    **dict.fromkeys(("campaign-paid", "api:drafts", "account_logout"), _READ | _WRITE),
}
"""The methods of each, by its name. Any other route is refused, also one that is added later."""

_LEAD_TO_THEIR_PAGE = ("home", "campaigns", "campaign-mine")


class ConfineParticipants:
    """Middleware. It looks only at sessions, since no token of a participant is taken."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *_view: object) -> HttpResponse | None:
        if not (_has_participants_cookie(request) or _names_participants_session(request)):
            return None
        route = request.resolver_match.view_name if request.resolver_match else ""
        if request.method in ROUTES.get(route, ()):
            return None
        if route in _LEAD_TO_THEIR_PAGE and request.method in _READ and (participant := participant_of(request.user)):
            return redirect(participant)
        raise PermissionDenied(_("As a paid participant, you see only your task. Go back to it, or log out."))


def own_collection(user: User) -> QuerySet[Participant, int]:
    return Participant.objects.filter(user=user).values_list("campaign__collection", flat=True)


def handed_pages(user: User) -> QuerySet[Turn, object]:
    """None once they are removed."""
    handed = Turn.objects.filter(user=user, campaign__in=memberships(user).values("campaign"), leased_at__isnull=False)
    return handed.values_list("task__page", flat=True)


def handed_work_rule(capture: Capture, draft: Draft) -> None:
    """A participant sends what their campaign asked for, and once: whoever knows their id can come as them."""
    participant = participant_of(draft.author) if draft.author else None
    if participant is None:
        return
    campaign = participant.campaign
    turn = turns_of(participant).filter(task__page=capture.page_id, leased_at__isnull=False).first()
    if turn is None or not has_joined(participant.user, campaign) or capture.view != turn.task.capture.view:
        raise Refusal(
            Problem("not_handed", _("This page was not handed to you. Ask for the next page."), field="capture")
        )
    if is_delivered(turn):
        message = _("You have sent this page, and it cannot be changed. Choose “Next page”.")
        raise Refusal(Problem("already_sent", message, field="capture"))
    if participant.finished_at:
        message = _("You have finished your task. Choose “Next page” to see your completion code.")
        raise Refusal(Problem("task_finished", message, field="capture"))
    if draft.granularity != campaign.granularity:
        message = _("The campaign asks for granularity %(level)s. Send that.") % {"level": campaign.granularity}
        raise Refusal(Problem("invalid", message, field="granularity"))


def _has_participants_cookie(request: HttpRequest) -> bool:
    """Without a cookie the session is left alone, so that the answer does not vary with it."""
    return settings.SESSION_COOKIE_NAME in request.COOKIES and is_participant(request.user)


def _names_participants_session(request: HttpRequest) -> bool:
    """allauth's API for apps takes the session's key in a header, and would let them add an address and a password."""
    if not (key := request.headers.get("X-Session-Token")):
        return False
    user_id = import_module(settings.SESSION_ENGINE).SessionStore(key).get(SESSION_KEY)
    return User.objects.filter(pk=user_id, is_participant=True).exists()
