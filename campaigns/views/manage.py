"""Starting a campaign, and its settings."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.account_deletion import close_account
from accounts.form_errors import errors_shown_on
from accounts.permissions import Action, requires, user_of
from campaigns import campaign_lifecycle, examples, membership
from campaigns.forms import ExampleForm, NewCampaignForm, SettingsForm
from campaigns.views.tabs import render_tab
from campaigns.visibility import campaign_or_404


@requires(Action.RUN_CAMPAIGN)
def add(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(request.user, request.POST or None, initial={"collection": request.GET.get("collection")})
    if not form.is_valid():
        return render(request, "campaigns/add.html", {"form": form})
    weighted_truth = form.cleaned_data["weighted_truth"]
    replaced = campaign_lifecycle.truth_to_replace(form.instance.collection, weighted_truth)
    campaign = campaign_lifecycle.start_campaign(user_of(request), form.instance, weighted_truth=weighted_truth)
    if replaced:
        message = _(
            "The weighted consensus replaces “%(name)s” as the collection's ground truth. An admin can change it back "
            "in the collection's settings."
        )
        messages.warning(request, message % {"name": replaced})
    if campaign != form.instance:
        messages.info(request, _("You have started this campaign already, so no second one was made."))
    return redirect("campaign-dashboard", campaign.pk)


@requires(Action.RUN_CAMPAIGN)
def settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = campaign_or_404(request.user, campaign_id)
    # Validation writes to the form's own copy, which the heading must not show.
    form = SettingsForm(request.POST or None, instance=campaign_or_404(request.user, campaign_id))
    if not form.is_valid():
        return render_tab(request, campaign, "settings", form=form, example_form=ExampleForm())
    is_changed = campaign_lifecycle.change_campaign(user_of(request), form.instance)
    messages.success(request, _("The settings are saved.") if is_changed else _("Nothing was changed."))
    return redirect("campaign-settings", campaign_id)


@requires(Action.RUN_CAMPAIGN)
@require_POST
def add_example(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, form = campaign_or_404(request.user, campaign_id), ExampleForm(request.POST, request.FILES)
    if form.is_valid():
        with errors_shown_on(form):
            examples.add_example(campaign, **form.cleaned_data)
            messages.success(request, _("The example is added."))
            return redirect("campaign-settings", campaign_id)
    return render_tab(request, campaign, "settings", form=SettingsForm(instance=campaign), example_form=form)


@requires(Action.RUN_CAMPAIGN)
@require_POST
def remove_example(request: HttpRequest, campaign_id: UUID, example_id: int) -> HttpResponse:
    campaign_or_404(request.user, campaign_id).examples.filter(pk=example_id).delete()
    messages.success(request, _("The example is removed."))
    return redirect("campaign-settings", campaign_id)


@requires(Action.RUN_CAMPAIGN)
@require_POST
def set_running(request: HttpRequest, campaign_id: UUID, is_running: bool) -> HttpResponse:
    campaign_lifecycle.set_running(user_of(request), campaign_or_404(request.user, campaign_id), is_running)
    messages.success(request, _("The campaign is running.") if is_running else _("The campaign is closed."))
    return redirect("campaign-dashboard", campaign_id)


@requires(Action.RUN_CAMPAIGN)
@require_POST
def renew_invitation(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign_lifecycle.renew_invitation(user_of(request), campaign_or_404(request.user, campaign_id))
    messages.success(request, _("There is a new invitation link, and the old one no longer works."))
    return redirect("campaign-dashboard", campaign_id)


@requires(Action.RUN_CAMPAIGN)
@require_POST
def set_removed(request: HttpRequest, campaign_id: UUID, member_id: int, is_removed: bool) -> HttpResponse:
    member = get_object_or_404(campaign_or_404(request.user, campaign_id).members, pk=member_id)
    membership.set_removed(user_of(request), member, is_removed)
    if is_removed and member.user.is_participant and "erase" in request.POST:
        close_account(member.user, typed_name=member.user.username, keep_work=True)
        messages.success(request, _("The participant's id and code are erased."))
        return redirect("campaign-dashboard", campaign_id)
    message = _("%(name)s is removed from the campaign.") if is_removed else _("%(name)s is back in the campaign.")
    messages.success(request, message % {"name": member.user})
    return redirect("campaign-dashboard", campaign_id)


@requires(Action.RUN_CAMPAIGN)
@require_POST
def delete(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign_lifecycle.delete_campaign(user_of(request), campaign_or_404(request.user, campaign_id))
    messages.success(request, _("The campaign is deleted. Its segmentations stay in the collection."))
    return redirect("campaigns")
