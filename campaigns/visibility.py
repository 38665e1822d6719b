"""Which campaigns a viewer may see, and where a campaign keeps them blind."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.permissions import Action, Viewer, is_participant, may
from campaigns.models import Campaign, Member, Sight, Stage, Task, Turn
from campaigns.models.tasks import HIDDEN_STAGES
from repository.models import Capture
from repository.planner_hint import filter_without_index
from repository.versions import versions_of
from repository.visibility import PageGone, capture_or_404, collection_filter


def visible_campaigns(viewer: Viewer) -> QuerySet[Campaign]:
    found = Campaign.objects.filter(collection_filter(viewer, "collection__")).select_related("collection")
    return found.filter(participants__user=viewer.pk) if is_participant(viewer) else found


def campaign_or_404(viewer: Viewer, campaign_id: UUID) -> Campaign:
    return get_object_or_404(visible_campaigns(viewer), pk=campaign_id)


def memberships(viewer: Viewer) -> QuerySet[Member]:
    if not viewer.is_authenticated:
        return Member.objects.none()
    return Member.objects.filter(user=viewer.pk, is_removed=False)


def has_joined(viewer: Viewer, campaign: Campaign) -> bool:
    return memberships(viewer).filter(campaign=campaign).exists()


def joined_campaigns(viewer: Viewer) -> QuerySet[Campaign]:
    return visible_campaigns(viewer).filter(pk__in=memberships(viewer).values("campaign"))


def campaign_collections(viewer: Viewer) -> Q:
    """Where the viewer segments as a member of a running campaign. A participant may still send the page in hand."""
    joined = memberships(viewer) if is_participant(viewer) else memberships(viewer).filter(campaign__is_running=True)
    return Q(pk__in=joined.values("campaign__collection"))


def member_or_403(viewer: Viewer, campaign_id: UUID) -> Member:
    campaign = campaign_or_404(viewer, campaign_id)
    member = memberships(viewer).filter(campaign=campaign).first()
    if member is None:
        raise PermissionDenied(_("You have not joined this campaign. Ask whoever runs it for the invitation link."))
    member.campaign = campaign
    return member


def may_read_guidelines(viewer: Viewer, campaign: Campaign) -> bool:
    return may(viewer, Action.REVIEW) or has_joined(viewer, campaign)


def standing_tasks(campaign: Campaign) -> QuerySet[Task]:
    return campaign.tasks.filter(page__taken_down=False)


def tasks_of(capture: Capture) -> QuerySet[Task]:
    """A campaign works on one view of a page, and on any version in it."""
    return Task.objects.filter(page=capture.page_id, capture__in=versions_of(capture))


def task_or_404(viewer: Viewer, campaign: Campaign, capture_id: UUID) -> Task:
    """By any capture of its page."""
    page_id = capture_or_404(viewer, capture_id).page_id
    if task := campaign.tasks.select_related("page", "capture__page__collection").filter(page=page_id).first():
        return task
    raise PageGone


def task_under_review(viewer: Viewer, campaign_id: UUID, capture_id: UUID) -> Task:
    """With the capture of the address, which is the one that the reviewer sees."""
    task = task_or_404(viewer, campaign_or_404(viewer, campaign_id), capture_id)
    capture = capture_or_404(viewer, capture_id)
    if capture.view != task.capture.view:
        raise Http404
    task.capture = capture
    return task


def hiding_tasks(viewer: Viewer) -> QuerySet[Task] | None:
    """Those on which a running campaign wants the viewer's own blocks first. None where there can be none.

    For members that is every page, and for others the unsettled and gold ones. Reviewers see what they have to
    review, so for them it is only the open pages of a campaign that they joined.
    """
    running = list(Campaign.objects.filter(is_running=True).values_list("pk", flat=True))
    if not running:
        return None
    joined = list(memberships(viewer).filter(campaign__is_running=True).values_list("campaign", flat=True))
    if may(viewer, Action.REVIEW):
        if not joined:
            return None
        hidden = Q(campaign__in=joined, stage=Stage.OPEN)
    else:
        hidden = Q(campaign__in=joined) | Q(campaign__in=running, stage__in=HIDDEN_STAGES)
    return filter_without_index(Task.objects.all(), hidden)


def blind_pages(viewer: Viewer, path: str) -> Q:
    """Until the viewer's turn says that they are no longer blind, and on a gold page even then."""
    tasks = hiding_tasks(viewer)
    if tasks is None:
        return Q()
    if viewer.is_authenticated:
        sighted = Turn.objects.filter(task=OuterRef("pk"), user=viewer.pk, sight__gt=Sight.BLIND)
        tasks = tasks.filter(Q(stage=Stage.GOLD) | ~Exists(sighted))
    return Q(Exists(tasks.filter(page=OuterRef(f"{path}pk"))))
