"""Letting a paid participant in, for the first time or again."""

import secrets

from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns.locks import locked_campaign
from campaigns.models import Campaign, Member, Participant, Service
from campaigns.page_queue import lease_new
from campaigns.paid.arrival import Arrival
from campaigns.paid.page_choice import has_work_left
from repository.ids import parse_id

_CAMPAIGN_ID_LENGTH = 32


def linked_campaign(link: str) -> Campaign:
    """A link that has been replaced still leads those back who came by it."""
    campaigns = Campaign.objects.select_related("collection")
    campaign = get_object_or_404(campaigns, pk=parse_id(link[:_CAMPAIGN_ID_LENGTH]))
    if not (constant_time_compare(link, campaign.paid_link) or campaign.participants.filter(link=link).exists()):
        raise Http404
    return campaign


def returning(campaign: Campaign, link: str, arrival: Arrival) -> Participant | None:
    found = campaign.participants.select_related("user").filter(service_id__iexact=arrival.service_id)
    return (found if link == campaign.paid_link else found.filter(link=link)).first()


def why_no_newcomers(campaign: Campaign, link: str) -> str:
    """Empty where they are let in."""
    if not campaign.paid_pages or link != campaign.paid_link:
        return _("This link takes no new participants. Return the task on the service, and tell the researcher.")
    if not campaign.is_running or campaign.is_paused:
        return _("This campaign is closed, so there is no work for you. Return the task on the service.")
    removed = campaign.members.filter(Q(is_removed=True) | Q(user__suspended=True)).values("user")
    if campaign.participants.exclude(user__in=removed).count() >= campaign.most_participants:
        return _("All places in this campaign are taken. Return the task on the service.")
    if not has_work_left(campaign):
        return _("No page needs you now, so there is no work for you. Return the task on the service.")
    return ""


@transaction.atomic
def enter(campaign: Campaign, link: str, arrival: Arrival) -> Participant:
    """The same id always gives the same participant. A newcomer is let in only with a first page to do."""
    campaign = locked_campaign(campaign)
    if participant := returning(campaign, link, arrival):
        return _resume(participant, arrival)
    if refusal := why_no_newcomers(campaign, link):
        raise PermissionDenied(refusal)
    assert campaign.paid_pages
    name = f"participant-{secrets.token_hex(6)}"
    user = User.objects.create(username=name, password=make_password(None), is_participant=True)
    participant = campaign.participants.create(user=user, link=link, pages_owed=campaign.paid_pages, **vars(arrival))
    lease_new(Member.objects.create(campaign=campaign, user=user), participant)
    return participant


def _resume(participant: Participant, arrival: Arrival) -> Participant:
    """Until they finish, it is their latest go that is to be paid: they may have let an earlier one lapse."""
    if not participant.user.is_active:
        raise PermissionDenied(_("You were removed from this campaign. Ask whoever runs it."))
    if arrival.service != Service.OTHER or arrival.session_id:
        news = {name: value for name, value in vars(arrival).items() if value}
        Participant.objects.filter(pk=participant.pk, finished_at=None).update(**news)
    return participant
