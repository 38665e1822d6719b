"""Joining a campaign, and being removed from it."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from campaigns.locks import locked_campaign
from campaigns.models import Campaign, Exclusion, Member
from campaigns.page_queue import release_leases
from repository.models import Collection
from repository.visibility import find_collection


def invited_to(invitation: str) -> Campaign:
    """Whoever has the link may learn the campaign's name, even in a members-only collection."""
    return get_object_or_404(Campaign.objects.select_related("collection"), invitation=invitation)


def admits_to_sign_up(invitation: str) -> bool:
    """On a site that people join by invitation, a running campaign's link is one."""
    return Campaign.objects.filter(invitation=invitation, is_running=True).exists()


@transaction.atomic
def join(user: User, campaign: Campaign) -> None:
    """In a members-only collection, it also makes them a member of that."""
    campaign = locked_campaign(campaign)
    if not campaign.is_running:
        raise PermissionDenied(_("This campaign is closed. Ask whoever runs it to reopen it."))
    member, is_new = Member.objects.get_or_create(campaign=campaign, user=user)
    if _is_excluded(member):
        raise PermissionDenied(_("You are no longer a member of this campaign's collection. Ask an admin."))
    if member.is_removed:
        raise PermissionDenied(_("You were removed from this campaign. Ask whoever runs it."))
    # Only once, so that the link does not undo the collection's being closed to them since.
    if is_new:
        _admit(user, member)
    elif find_collection(user, campaign.collection.slug) is None:
        raise PermissionDenied(_("You are no longer a member of this campaign's collection. Ask an admin."))


@transaction.atomic
def set_removed(actor: User, member: Member, is_removed: bool) -> None:
    """Their work stays, and keeps the weight that it has earned."""
    member.campaign = campaign = locked_campaign(member.campaign)
    if not is_removed and _is_excluded(member):
        message = _("An admin removed %(name)s from the collection. They can come back once an admin adds them to it.")
        raise PermissionDenied(message % {"name": member.user})
    member.is_removed = is_removed
    Member.objects.filter(pk=member.pk).update(is_removed=is_removed, left_with_collection=False)
    audit.record(actor, "campaign.remove" if is_removed else "campaign.readmit", campaign, member=member.user_id)
    if not is_removed:
        _admit(actor, member)
        return
    release_leases(member.user, campaign)
    here = Member.objects.filter(user=member.user, campaign__collection=campaign.collection)
    if here.filter(was_admitted=True).exists() and not here.filter(is_removed=False).exists():
        campaign.collection.members.remove(member.user)


def on_member_removed(collection: Collection, user: User, **_: Any) -> None:
    Exclusion.objects.get_or_create(collection=collection, user=user)
    # Whoever is being handed a page holds the campaign, so no lease follows this.
    campaigns = list(collection.campaigns.select_for_update(no_key=True).order_by("pk"))
    here = Member.objects.filter(user=user, campaign__in=campaigns)
    here.filter(is_removed=False).update(is_removed=True, left_with_collection=True)
    for campaign in campaigns:
        release_leases(user, campaign)


def on_member_added(collection: Collection, user: User, **_: Any) -> None:
    """They return to the campaigns that they left with the collection, and no longer owe their place to a link."""
    Exclusion.objects.filter(collection=collection, user=user).delete()
    here = Member.objects.filter(user=user, campaign__collection=collection)
    here.filter(left_with_collection=True).update(is_removed=False, left_with_collection=False)
    here.update(was_admitted=False)


def on_account_closed(user: User, **_: Any) -> None:
    release_leases(user)
    Member.objects.filter(user=user).delete()
    Exclusion.objects.filter(user=user).delete()


def _is_excluded(member: Member) -> bool:
    return Exclusion.objects.filter(collection=member.campaign.collection_id, user=member.user_id).exists()


def _admit(actor: User, member: Member) -> None:
    collection = member.campaign.collection
    if member.user.is_participant:
        return
    if not collection.public and not collection.members.filter(pk=member.user_id).exists():
        collection.members.add(member.user)
        Member.objects.filter(pk=member.pk).update(was_admitted=True)
        audit.record(actor, "member.add", collection.slug, member=member.user_id, campaign=member.campaign)
