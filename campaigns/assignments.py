"""What the editor asks of a campaign's member, and tells others on a campaign's page."""

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns import training_pages
from campaigns.models import Outcome, Stage, Task
from campaigns.paid.completion import is_delivered, pages_done, participant_of
from campaigns.sight import is_too_late
from campaigns.visibility import memberships, tasks_of
from repository.models import Capture
from segmentations.editor.assignments import Assignment

_HANDED_OUT = (Stage.OPEN, Stage.GOLD)


def campaign_assignment(user: User, capture: Capture) -> Assignment | None:
    """For a page of their campaign that they were handed, that is open or that they come too late for.

    A check looks like any page.
    """
    participant = participant_of(user)
    joined = memberships(user) if participant else memberships(user).filter(campaign__is_running=True)
    tasks = tasks_of(capture).filter(campaign__in=joined.values("campaign")).select_related("campaign").order_by("-pk")
    met = (
        (task, task.turns.filter(user=user).first(), is_too_late(user, task.page_id, [task.campaign.granularity]))
        for task in tasks
    )
    found = [(task, turn, is_late) for task, turn, is_late in met if turn or is_late or task.stage in _HANDED_OUT]
    if not found:
        return None
    task, turn, is_late = max(found, key=lambda each: bool(each[1] and each[1].outcome == Outcome.LEASED))
    campaign = task.campaign
    is_training = training_pages.is_training(task, user.pk, turn)
    may_decline = bool(turn and turn.vote is None and turn.outcome != Outcome.SET_ASIDE)
    send_route = "api:campaign-training" if is_training else "api:campaign-paid-work" if participant else None
    return Assignment(
        name=_("%(campaign)s: training") % {"campaign": campaign} if is_training else campaign.name,
        guidelines=campaign.guidelines or _("Divide the page into blocks, and label each."),
        granularity=campaign.granularity,
        send_url=reverse(send_route, args=[campaign.pk, capture.pk]) if send_route else "",
        next_url=reverse("campaign-next", args=[campaign.pk]),
        controls="campaigns/editor_controls.html",
        context={
            "campaign": campaign,
            "is_training": is_training,
            "may_decline": may_decline,
            "is_too_late": is_late and not participant,
            "participant": participant,
            "is_final": bool(participant and turn and is_delivered(turn)),
            "done": pages_done(participant) if participant else None,
        },
    )


def too_late_warning(user: User, capture: Capture) -> Assignment | None:
    """For somebody whom no running campaign asks for the page."""
    levels = set(Task.objects.filter(page=capture.page_id).values_list("campaign__granularity", flat=True))
    if levels and all(is_too_late(user, capture.page_id, [level]) for level in levels):
        return Assignment(controls="campaigns/too_late.html")
    return None
