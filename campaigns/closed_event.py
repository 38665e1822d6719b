"""Telling webhooks that a campaign needs no more people for a page."""

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.permissions import Action, may
from campaigns.models import Stage, Task
from campaigns.visibility import visible_campaigns
from webhooks.events import Data, Event, announce, has_subscribers

_HANDED_OUT = (Stage.OPEN, Stage.GOLD)


def _reviews(user: User, data: Data) -> bool:
    """Only reviewers see a page's stage. Others could tell the gold pages by their silence."""
    return may(user, Action.REVIEW) and visible_campaigns(user).filter(pk=data["campaign"]).exists()


PAGE_CLOSED = Event(
    "campaign.page_closed",
    _("A campaign's page closed (for evaluators and admins)"),
    _reviews,
    may_quote_versions=False,
)


def announce_if_closed(task: Task, previous_stage: str) -> None:
    if task.stage not in (previous_stage, *_HANDED_OUT) and has_subscribers(PAGE_CLOSED, task.campaign.collection_id):
        data = {"campaign": task.campaign_id, "stage": task.stage, "previous_stage": previous_stage}
        announce(PAGE_CLOSED, task.capture, {**data, "path": task.get_absolute_url()})
