"""A member's pages: the next one, declining it, and how they did."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.permissions import Action, is_participant, requires, user_of
from campaigns import page_queue
from campaigns.dashboard.charts import confusion_matrix
from campaigns.dashboard.people import pooled_confusions, work_done
from campaigns.feedback import feedback_on, work_of
from campaigns.models import Outcome, Purpose
from campaigns.paid.completion import participant_of
from campaigns.sight import look, with_known_score
from campaigns.views.paid import next_paid_page
from campaigns.views.tabs import render_tab
from campaigns.visibility import campaign_or_404, has_joined, member_or_403, task_or_404
from repository.visibility import PageGone, page_filter
from segmentations.visibility import BLIND_MESSAGE, look_at_blocks


@requires(Action.SEGMENT)
@require_safe
@never_cache
def next_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """A link may lead here, because asking twice gives the same page."""
    if participant := participant_of(request.user):
        campaign_or_404(request.user, campaign_id)
        return next_paid_page(request, participant)
    member = member_or_403(request.user, campaign_id)
    if not member.campaign.is_running:
        messages.info(request, _("This campaign is closed. Ask whoever runs it to reopen it."))
        return redirect("campaign-mine", campaign_id)
    if member.campaign.is_paused:
        return redirect("campaign-mine", campaign_id)
    given_back = member.campaign.turns.filter(user=member.user_id, purpose=Purpose.TRAINING, outcome=Outcome.SKIPPED)
    skipped = set(given_back.values_list("task", flat=True))
    if turn := page_queue.renew_lease(member):
        messages.info(request, _("This page is still yours. Send it or skip it to get another."))
    elif not (turn := page_queue.next_turn(member)):
        messages.success(request, _("No page needs you now. Thank you! Disputed pages may come back later."))
        return redirect("campaign-mine", campaign_id)
    elif turn.purpose == Purpose.TRAINING and turn.task_id in skipped:
        messages.info(request, _("Your training needs this page. Send it, or report it if it is broken."))
    return redirect("edit", turn.task.capture_id)


@requires(Action.SEGMENT)
@require_POST
def skip(request: HttpRequest, campaign_id: UUID, capture_id: UUID) -> HttpResponse:
    member = member_or_403(request.user, campaign_id)
    try:
        page_queue.skip(member, task_or_404(request.user, member.campaign, capture_id))
    except PageGone:
        messages.info(request, _("That page has been moved, taken down or deleted meanwhile."))
    return redirect("campaign-next", campaign_id)


@requires(Action.SEGMENT)
@require_POST
def report(request: HttpRequest, campaign_id: UUID, capture_id: UUID) -> HttpResponse:
    member = member_or_403(request.user, campaign_id)
    try:
        task = task_or_404(request.user, member.campaign, capture_id)
        page_queue.report_broken(member, task, request.POST.get("reason", "").strip())
    except PageGone:
        messages.info(request, _("That page has been moved, taken down or deleted meanwhile."))
    else:
        messages.success(request, _("Your report has gone to the reviewers."))
    return redirect("campaign-next", campaign_id)


@requires(Action.SEGMENT)
def feedback(request: HttpRequest, campaign_id: UUID, capture_id: UUID) -> HttpResponse:
    campaign = campaign_or_404(request.user, campaign_id)
    task = task_or_404(request.user, campaign, capture_id)
    is_training = task.turns.filter(user=user_of(request), purpose=Purpose.TRAINING).exists()
    if is_participant(request.user) and not is_training:
        raise PermissionDenied(_("As a paid participant, you see only your task. Go back to it, or log out."))
    may_see = look_at_blocks(request.user, task.page_id)
    # It is the one place that shows a member the reference of a gold page, on which they stay blind.
    if not may_see and not (has_joined(request.user, campaign) and look(request.user, task.page_id)):
        raise PermissionDenied(BLIND_MESSAGE)
    own = work_of(task, user_of(request))
    if own is None:
        raise Http404
    context = {"capture": own.capture, "own": own, "feedback": feedback_on(task, own), "is_training": is_training}
    return render_tab(request, campaign, "feedback", **context)


@requires(Action.SEGMENT)
def mine(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, user = member_or_403(request.user, campaign_id).campaign, user_of(request)
    work = work_done(campaign, user)
    sent = campaign.turns.filter(page_filter(user, "task__page__"), user=user, outcome=Outcome.SENT)
    sent = sent.select_related("task__page", "task__capture")
    known = with_known_score(user, sent)
    differing = known.filter(f1__lt=1).order_by("f1", "pk")
    return render_tab(
        request,
        campaign,
        "mine",
        work=work[0],
        matrix=confusion_matrix(pooled_confusions(work)),
        shown=Paginator(differing, 12).get_page(request.GET.get("page")),
        not_compared=sent.exclude(pk__in=known.values("pk")).order_by("-sent_at")[:12],
    )
