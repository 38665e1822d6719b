"""Which pages count towards a participant's code, and when they get it."""

import secrets

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import User
from accounts.permissions import Viewer
from campaigns.models import Campaign, Ending, Outcome, Participant, Purpose, Service, Turn
from campaigns.visibility import has_joined
from segmentations.models import Segmentation

# A participant is shown nobody's blocks, so their work is set aside only where the page closed while they drew it.
_DELIVERED_OUTCOMES = (Outcome.SENT, Outcome.SET_ASIDE)
_DELIVERED = Q(outcome__in=_DELIVERED_OUTCOMES)
COUNTED = _DELIVERED & ~Q(purpose=Purpose.TRAINING)
"""Of turns."""


def participant_of(viewer: Viewer) -> Participant | None:
    if not (isinstance(viewer, User) and viewer.is_participant):
        return None
    return Participant.objects.select_related("campaign__collection", "user").filter(user=viewer).first()


def turns_of(participant: Participant) -> QuerySet[Turn]:
    return Turn.objects.filter(user=participant.user_id, campaign=participant.campaign_id)


def is_delivered(turn: Turn) -> bool:
    return turn.outcome in _DELIVERED_OUTCOMES


def pages_done(participant: Participant) -> int:
    return turns_of(participant).filter(COUNTED).count()


def study_code(campaign: Campaign) -> str:
    """Prolific takes one code for a whole study."""
    made = salted_hmac("campaigns.study_code", campaign.pk.hex, algorithm="sha256")
    return campaign.completion_code or made.hexdigest()[:8].upper()


def finish_if_due(participant: Participant) -> bool:
    """Tells whether they have their code now."""
    campaign = participant.campaign
    if participant.finished_at is None:
        if pages_done(participant) >= participant.pages_owed:
            _finish(participant, Ending.COMPLETE)
        elif not campaign.is_running or campaign.is_paused:
            finish_early(participant, Ending.CLOSED)
    return participant.finished_at is not None


def finish_early(participant: Participant, ending: Ending) -> None:
    """For somebody who cannot go on through no fault of theirs, if they have sent a page or were drawing one."""
    turns = turns_of(participant)
    held = turns.filter(outcome__in=[Outcome.LEASED, Outcome.EXPIRED])
    drafts = participant.user.drafts.filter(capture__page__in=held.values("task__page"))
    if has_joined(participant.user, participant.campaign) and (turns.filter(_DELIVERED).exists() or drafts.exists()):
        _finish(participant, ending)


def on_segmentation_stored(segmentation: Segmentation, **_: object) -> None:
    """At once, so that the dashboard is right about somebody who closes the tab after their last page."""
    if segmentation.author and (participant := participant_of(segmentation.author)):
        finish_if_due(participant)


def _finish(participant: Participant, ending: Ending) -> None:
    """The code is stored only now, so nothing that shows a participant their own data can give it away sooner."""
    campaign = participant.campaign
    is_shared = campaign.completion_code or participant.service == Service.PROLIFIC
    code = study_code(campaign) if is_shared else secrets.token_hex(5).upper()
    unfinished = Participant.objects.filter(pk=participant.pk, finished_at=None)
    unfinished.update(finished_at=timezone.now(), ending=ending, code=code)
    participant.refresh_from_db(fields=["finished_at", "ending", "code"])
