"""Joining a campaign, and being removed from it."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from campaigns.models import Campaign, Member
from campaigns.queueing import release_leases


def invited_to(invitation: str) -> Campaign:
    """Whoever has the link may learn the campaign's name, even in a members-only collection."""
    campaign = Campaign.objects.select_related("collection").filter(invitation=invitation).first()
    if campaign is None:
        raise Http404
    return campaign


@transaction.atomic
def join(user: User, campaign: Campaign) -> None:
    """In a members-only collection, it also makes them a member of that."""
    if not campaign.is_running:
        raise PermissionDenied(_("This campaign is closed. Ask whoever runs it to reopen it."))
    member, is_new = Member.objects.get_or_create(campaign=campaign, user=user)
    if member.is_removed:
        raise PermissionDenied(_("You were removed from this campaign. Ask whoever runs it."))
    # Only once, so that the link does not undo an admin's removing them from the collection.
    if is_new:
        _admit(user, member)


@transaction.atomic
def set_removed(actor: User, member: Member, is_removed: bool) -> None:
    """Their work stays, and keeps the weight that it has earned."""
    campaign = member.campaign
    member.is_removed = is_removed
    member.save(update_fields=["is_removed"])
    audit.record(actor, "campaign.remove" if is_removed else "campaign.readmit", campaign, member=member.user_id)
    if not is_removed:
        _admit(actor, member)
        return
    release_leases(member.user, campaign)
    here = Member.objects.filter(user=member.user, campaign__collection=campaign.collection)
    if here.filter(was_admitted=True).exists() and not here.filter(is_removed=False).exists():
        campaign.collection.members.remove(member.user)


def on_account_closed(user: User, **_: Any) -> None:
    release_leases(user)
    Member.objects.filter(user=user).delete()


def _admit(actor: User, member: Member) -> None:
    collection = member.campaign.collection
    if not collection.public and not collection.members.filter(pk=member.user_id).exists():
        collection.members.add(member.user)
        Member.objects.filter(pk=member.pk).update(was_admitted=True)
        audit.record(actor, "member.add", collection.slug, member=member.user_id, campaign=member.campaign)
