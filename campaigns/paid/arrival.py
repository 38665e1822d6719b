"""What Prolific and Mechanical Turk add to a link, and the addresses that lead back to them."""

import re
from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import HttpRequest, QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.models import Campaign, Participant, Service
from campaigns.models.participants import LONGEST_ID
from pageseg.errors import InputError

# The person, the study and their go at it. The last is for an id that was typed, or that another service sends.
_PARAMETERS = {
    Service.PROLIFIC: ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID"),
    Service.MTURK: ("workerId", "hitId", "assignmentId"),
    Service.OTHER: ("participant", "study", "session"),
}
_PREVIEW = "ASSIGNMENT_ID_NOT_AVAILABLE"
_TURK_SITES = ("https://www.mturk.com", "https://workersandbox.mturk.com")

_ID = re.compile(rf"[A-Za-z0-9][A-Za-z0-9_-]{{0,{LONGEST_ID - 1}}}")
# What a script or a half-filled template sends for nobody. As an id, it would give many people one account.
_NO_IDS = {"undefined", "null", "none", _PREVIEW.lower()} | {
    name.lower() for names in _PARAMETERS.values() for name in names
}


@dataclass(frozen=True)
class Arrival:
    service: Service
    service_id: str
    study_id: str = ""
    session_id: str = ""

    @property
    def query(self) -> dict[str, str]:
        values = (self.service_id, self.study_id, self.session_id)
        return {name: value for name, value in zip(_PARAMETERS[self.service], values, strict=True) if value}


def is_from_a_service(query: QueryDict) -> bool:
    return is_framed(query) or any(names[0] in query for names in _PARAMETERS.values())


def id_parameter(query: QueryDict) -> str:
    """For an id that is typed. It keeps the link's service, since Prolific takes only its study's code."""
    return next((names[0] for names in _PARAMETERS.values() if names[0] in query), _PARAMETERS[Service.OTHER][0])


def read_arrival(query: QueryDict) -> Arrival | None:
    """None where the link has no id. Raises InputError where it has something else in its place."""
    for service, names in _PARAMETERS.items():
        if person := _id_in(query, names[0]):
            return Arrival(service, person, *(_id_in(query, name) for name in names[1:]))
    given = "".join(text for names in _PARAMETERS.values() for text in query.getlist(names[0]))
    if "{" in given:
        raise InputError(
            _("The link has a placeholder where your id should be. Open it from the task, or type the id.")
        )
    if given.strip():
        raise InputError(_("That is not an id. Copy yours from the service: it has only letters, digits, - and _."))
    return None


def is_framed(query: QueryDict) -> bool:
    """Mechanical Turk shows an ExternalQuestion in a frame of its own page."""
    return "turkSubmitTo" in query or is_preview(query)


def is_preview(query: QueryDict) -> bool:
    return _PREVIEW in query.getlist("assignmentId")


def turk_submit_url(query: QueryDict) -> str:
    """Empty unless the link names one of Amazon's own sites."""
    site = query.get("turkSubmitTo", "").removesuffix("/")
    return f"{site}/mturk/externalSubmit" if site in _TURK_SITES else ""


def return_url(participant: Participant) -> str:
    """Where a finished participant hands in their code with one click. Only Prolific has such an address."""
    if participant.service != Service.PROLIFIC or not participant.code:
        return ""
    return f"https://app.prolific.com/submissions/complete?{urlencode({'cc': participant.code})}"


def links_to_paste(request: HttpRequest, campaign: Campaign) -> dict[str, str]:
    """By service. Prolific fills in placeholders, while Mechanical Turk adds its parameters."""
    link = request.build_absolute_uri(reverse("campaign-paid", args=[campaign.paid_link]))
    placeholders = "&".join(f"{name}={{{{%{name}%}}}}" for name in _PARAMETERS[Service.PROLIFIC])
    return {Service.PROLIFIC.value: f"{link}?{placeholders}", Service.MTURK.value: link}


def _id_in(query: QueryDict, name: str) -> str:
    """A parameter comes twice where the researcher wrote it and the service added it too."""
    given = {text.strip() for text in query.getlist(name)}
    ids = {text for text in given if _ID.fullmatch(text) and text.lower() not in _NO_IDS}
    return ids.pop() if len(ids) == 1 else ""
