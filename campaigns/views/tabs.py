from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.permissions import Action, may
from campaigns.models import Campaign
from campaigns.visibility import has_joined


def render_tab(request: HttpRequest, campaign: Campaign, template: str, **context: Any) -> HttpResponse:
    """A page under the campaign's heading and tabs."""
    context |= {"campaign": campaign, "is_member": has_joined(request.user, campaign)}
    if may(request.user, Action.RUN_CAMPAIGN):
        context["invitation"] = request.build_absolute_uri(campaign.invitation_path)
    return render(request, f"campaigns/{template}.html", context)
