"""What the editor asks of a campaign's member, and tells others on a campaign's page."""

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns import training_pages
from campaigns.models import Outcome, Stage, Task
from campaigns.sight import is_too_late
from campaigns.visibility import memberships, tasks_of
from repository.models import Capture
from segmentations.editor.assignments import Assignment


def campaign_assignment(user: User, capture: Capture) -> Assignment | None:
    """For a page of their campaign that they were handed, that is open or that they come too late for.

    A check looks like any page.
    """
    joined = memberships(user).filter(campaign__is_running=True).values("campaign")
    tasks = tasks_of(capture).filter(campaign__in=joined).select_related("campaign").order_by("-pk")
    found = [(task, task.turns.filter(user=user).first()) for task in tasks]
    found = [
        (task, turn)
        for task, turn in found
        if turn or task.stage in (Stage.OPEN, Stage.GOLD) or is_too_late(user, task)
    ]
    if not found:
        return None
    task, turn = max(found, key=lambda pair: bool(pair[1] and pair[1].outcome == Outcome.LEASED))
    campaign = task.campaign
    is_training = training_pages.is_training(task, user.pk, turn)
    may_decline = bool(turn and turn.vote is None and turn.outcome != Outcome.SET_ASIDE)
    return Assignment(
        name=_("%(campaign)s: training") % {"campaign": campaign} if is_training else campaign.name,
        guidelines=campaign.guidelines or _("Divide the page into blocks, and label each."),
        granularity=campaign.granularity,
        send_url=reverse("api:campaign-training", args=[campaign.pk, capture.pk]) if is_training else "",
        next_url=reverse("campaign-next", args=[campaign.pk]),
        controls="campaigns/editor_controls.html",
        context={
            "campaign": campaign,
            "is_training": is_training,
            "may_decline": may_decline,
            "is_too_late": is_too_late(user, task),
        },
    )


def too_late_warning(user: User, capture: Capture) -> Assignment | None:
    """For somebody whom no running campaign asks for the page."""
    tasks = Task.objects.filter(page=capture.page_id).select_related("campaign")
    if tasks and all(is_too_late(user, task) for task in tasks):
        return Assignment(controls="campaigns/too_late.html")
    return None
