"""Starting, changing and ending a campaign."""

from django.db import transaction

from accounts import audit
from accounts.models import User
from campaigns.enrolment import start_enrolling
from campaigns.models import Campaign, Learning
from campaigns.models.campaigns import new_invitation
from repository.collections import save_collection
from repository.models.collections import GroundTruth

SETTINGS = (
    *("name", "guidelines", "people_per_page", "most_people", "closes_early"),
    *("training_pages", "check_every", "lease_minutes"),
)
"""What may change after the start. The collection and the granularity may not."""


@transaction.atomic
def start_campaign(owner: User | None, campaign: Campaign, *, weighted_truth: bool) -> None:
    """Pages close by the weighted vote, so `weighted_truth` makes that what releases take."""
    campaign.owner = owner
    campaign.save()
    audit.record(owner, "campaign.add", campaign, collection=campaign.collection.slug)
    if weighted_truth and campaign.collection.ground_truth != GroundTruth.WEIGHTED:
        campaign.collection.ground_truth = GroundTruth.WEIGHTED
        save_collection(owner, campaign.collection)
    Learning.objects.get_or_create(collection=campaign.collection)
    start_enrolling(campaign)


@transaction.atomic
def change_campaign(actor: User, campaign: Campaign) -> None:
    quota = Campaign.objects.get(pk=campaign.pk).quota
    campaign.save(update_fields=SETTINGS)
    audit.record(actor, "campaign.change", campaign)
    if campaign.quota != quota:
        start_enrolling(campaign)


@transaction.atomic
def set_running(actor: User, campaign: Campaign, is_running: bool) -> None:
    """A closed campaign hands out nothing and hides nothing."""
    campaign.is_running = is_running
    campaign.save(update_fields=["is_running"])
    audit.record(actor, "campaign.reopen" if is_running else "campaign.close", campaign)
    if is_running:
        start_enrolling(campaign)


@transaction.atomic
def renew_invitation(actor: User, campaign: Campaign) -> None:
    campaign.invitation = new_invitation()
    campaign.save(update_fields=["invitation"])
    audit.record(actor, "campaign.invitation", campaign)


@transaction.atomic
def delete_campaign(actor: User, campaign: Campaign) -> None:
    """The segmentations and approved references stay in the collection."""
    audit.record(actor, "campaign.delete", campaign)
    campaign.delete()
