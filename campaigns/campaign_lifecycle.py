"""Starting, changing and ending a campaign."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from campaigns import left_out
from campaigns.enrolment import start_enrolling
from campaigns.locks import locked, locked_campaign
from campaigns.models import Campaign, Learning
from campaigns.models.campaigns import new_invitation
from campaigns.sight import note_closing
from pageseg.errors import InputError
from repository.collections import save_collection
from repository.locks import locked_collection
from repository.models import Collection
from repository.models.collections import GroundTruth
from segmentations.truth_choice import chosen_truth

SETTINGS = (
    *("name", "guidelines", "people_per_page", "most_people", "closes_early"),
    *("training_pages", "check_every", "lease_minutes"),
    *("paid_pages", "completion_code", "most_participants"),
)
"""What may change after the start. The collection and the granularity may not."""


def truth_to_replace(collection: Collection, weighted_truth: bool) -> str | None:
    """The ground truth that starting a campaign would take from the collection."""
    return chosen_truth(collection) if weighted_truth and collection.ground_truth != GroundTruth.WEIGHTED else None


@transaction.atomic
def start_campaign(owner: User | None, campaign: Campaign, *, weighted_truth: bool) -> Campaign:
    """Gives the campaign, or else the owner's running one with the very same settings, as after a double click.

    Pages close by the weighted vote, so `weighted_truth` makes that what releases take.
    """
    collection = campaign.collection
    locked_collection(collection)
    collection.refresh_from_db()
    if collection.owner_id:
        raise InputError(_("A private place is for its owner alone. Move the pages to a collection to share them."))
    if truth_to_replace(collection, weighted_truth):
        collection.ground_truth, collection.reference_name = GroundTruth.WEIGHTED, ""
        save_collection(owner, collection)
    settings = {name: getattr(campaign, name) for name in (*SETTINGS, "granularity")}
    if twin := collection.campaigns.filter(owner=owner, is_running=True, **settings).first():
        return twin
    campaign.owner = owner
    campaign.save()
    audit.record(owner, "campaign.add", campaign, collection=collection.slug)
    Learning.objects.get_or_create(collection=collection)
    start_enrolling(campaign)
    return campaign


@transaction.atomic
def change_campaign(actor: User, campaign: Campaign) -> bool:
    """Writes only the settings that were set since it was read, and tells whether anything changed."""
    before = locked_campaign(campaign)
    if not (changes := campaign.rebase(before, SETTINGS)):
        return False
    try:
        campaign.clean()
    except ValidationError as error:
        raise InputError(_("Somebody has just changed the numbers of contributors. Reload the page.")) from error
    campaign.save(update_fields=list(changes))
    audit.record(actor, "campaign.change", campaign)
    if campaign.quota != before.quota:
        start_enrolling(campaign)
    return True


@transaction.atomic
def set_running(actor: User, campaign: Campaign, is_running: bool) -> None:
    """A closed campaign hands out nothing and hides nothing."""
    current = locked_campaign(campaign)
    campaign.is_running = is_running
    if current.is_running == is_running:
        return
    campaign.save(update_fields=["is_running"])
    audit.record(actor, "campaign.reopen" if is_running else "campaign.close", campaign)
    if is_running:
        start_enrolling(current)
    else:
        note_closing(current)


@transaction.atomic
def renew_invitation(actor: User, campaign: Campaign) -> None:
    locked_campaign(campaign)
    campaign.invitation = new_invitation()
    campaign.save(update_fields=["invitation"])
    audit.record(actor, "campaign.invitation", campaign)


@transaction.atomic
def delete_campaign(actor: User, campaign: Campaign) -> None:
    """The segmentations and approved references stay in the collection."""
    current = locked_campaign(campaign)
    # So that no upload adds a turn between the deletion of the turns and that of the tasks.
    list(locked(current.tasks.all()).values_list("pk"))
    for task in current.tasks.filter(stage__in=left_out.STAGES).select_related("capture"):
        left_out.announce(task)
    audit.record(actor, "campaign.delete", campaign)
    current.delete()
