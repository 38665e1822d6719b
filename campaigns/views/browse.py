"""The list of campaigns, a campaign's guidelines, and its invitation."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.permissions import Action, is_participant, may, requires, user_of
from campaigns import membership
from campaigns.dashboard.charts import stage_bar
from campaigns.dashboard.progress import progress_of
from campaigns.paid.arrival import is_from_a_service
from campaigns.paid.completion import participant_of
from campaigns.views.paid import task_page
from campaigns.views.tabs import render_tab
from campaigns.visibility import campaign_or_404, joined_campaigns, may_read_guidelines, memberships, visible_campaigns
from repository import files
from repository.visibility import collection_or_404


@requires(Action.READ)
def campaigns(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    collection = collection_or_404(request.user, slug) if slug else None
    found = visible_campaigns(request.user).annotate(
        is_joined=Exists(memberships(request.user).filter(campaign=OuterRef("pk")))
    )
    found = (found.filter(collection=collection) if collection else found).order_by("-is_running", "-is_joined", "-pk")
    shown = Paginator(found, 12).get_page(request.GET.get("page"))
    context = {"collection": collection, "shown": shown, "rows": [(each, progress_of(each)) for each in shown]}
    return render(request, "campaigns/of_collection.html" if collection else "campaigns/all.html", context)


@requires(Action.READ)
def overview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = campaign_or_404(request.user, campaign_id)
    if participant := participant_of(request.user):
        return task_page(request, participant)
    _warn_of_the_wrong_link(request)
    progress, may_read = progress_of(campaign), may_read_guidelines(request.user, campaign)
    return render_tab(request, campaign, "overview", progress=progress, bar=stage_bar(progress), may_read=may_read)


@requires(Action.SEGMENT)
def example(request: HttpRequest, campaign_id: UUID, example_id: int) -> HttpResponseBase:
    campaign = campaign_or_404(request.user, campaign_id)
    if not may_read_guidelines(request.user, campaign):
        raise Http404
    return files.serve(request, get_object_or_404(campaign.shown_examples, pk=example_id).picture, "image/png")


@requires(Action.READ)
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    campaign = membership.invited_to(invitation)
    if is_from_a_service(request.GET) and (campaign.paid_pages or campaign.participants.exists()):
        # The same request goes on, since the researcher has given the service this link in place of the paid one.
        paid = reverse("campaign-paid", args=[campaign.paid_link], query=request.GET)
        return redirect(paid, preserve_request=True)
    if is_participant(request.user):
        return redirect("home")
    if request.method == "POST":
        if not may(request.user, Action.SEGMENT):
            return redirect_to_login(request.path)
        membership.join(user_of(request), campaign)
        messages.success(request, _("You have joined. Read the guidelines, and then take your first page."))
        return redirect(campaign)
    _warn_of_the_wrong_link(request)
    if joined_campaigns(request.user).filter(pk=campaign.pk).exists():
        return redirect(campaign)
    return render(request, "campaigns/join.html", {"campaign": campaign})


def _warn_of_the_wrong_link(request: HttpRequest) -> None:
    if is_from_a_service(request.GET):
        message = _(
            "This link records no participant's id, and gives no completion code. Tell the researcher: the right one "
            "is on the campaign's dashboard, once its settings have “Pages for a paid participant”."
        )
        messages.warning(request, message)
