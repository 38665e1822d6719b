"""The reviewer's pages."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.permissions import Action, requires, user_of
from campaigns import review_decisions
from campaigns.dashboard.progress import progress_of
from campaigns.models import Report, Stage, Task
from campaigns.review_sheet import MOST_VARIANTS, assemble_picks, labels_for, places_of, read_picks
from campaigns.task_vote import count_votes, reference_of
from campaigns.views.tabs import render_tab
from campaigns.visibility import campaign_or_404, standing_tasks, task_or_404, task_under_review
from pageseg.errors import InputError
from pageseg.formats.palette import UNLABELLED_COLOUR
from pageseg.geometry import Block
from repository.ids import parse_id
from repository.pages import matching
from repository.visibility import visible_pages
from segmentations.assistance import note_start
from segmentations.editor.assignments import Assignment
from segmentations.editor.views import render_editor
from segmentations.models import Kind
from segmentations.overlays import shapes_of
from segmentations.previews import previews
from segmentations.visibility import look_at_blocks, visible_segmentations

_PICKS = "campaign_picks"
_MOVES = {
    "gold": review_decisions.make_gold,
    "leave-out": review_decisions.leave_out,
    "put-back": review_decisions.put_back,
}


@requires(Action.REVIEW)
def pages(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = campaign_or_404(request.user, campaign_id)
    counts, reported = progress_of(campaign).pages, review_decisions.reported_tasks(campaign)
    counts[Stage.BROKEN] = reported.count()
    usual = next((stage for stage in (Stage.DISPUTED, Stage.OPEN, Stage.AGREED) if counts[stage]), Stage.APPROVED)
    stage = next((stage for stage in Stage if stage == request.GET.get("stage")), usual)
    tasks = reported if stage == Stage.BROKEN else standing_tasks(campaign).filter(stage=stage)
    if "stalled" in request.GET:
        stage, tasks = Stage.OPEN, review_decisions.stalled_tasks(campaign)
    if query := request.GET.get("q", "").strip():
        tasks = tasks.filter(
            page__in=matching(visible_pages(request.user).filter(collection=campaign.collection), query)
        )
    shown = Paginator(tasks.select_related("page", "capture").order_by("pk"), 24).get_page(request.GET.get("page"))
    found = previews(request.user, [task.capture for task in shown])
    return render_tab(
        request,
        campaign,
        "pages",
        stage=stage,
        stages=[(each, counts[each]) for each in Stage],
        shown=shown,
        cards=[(task, found.get(task.capture_id)) for task in shown],
    )


@requires(Action.REVIEW)
def review(request: HttpRequest, campaign_id: UUID, capture_id: UUID) -> HttpResponse:
    task = task_under_review(request.user, campaign_id, capture_id)
    if request.method != "POST":
        return _render_review(request, task)
    picks = read_picks(request.POST)
    if "redraw" in request.POST:
        request.session[_PICKS] = {str(capture_id): [block.to_json() for block in picks.values()]}
        return redirect(f"{reverse('campaign-redraw', args=[campaign_id, capture_id])}?from=picks")
    try:
        return _approve(request, task, assemble_picks(picks, nested=task.campaign.collection.nested_blocks))
    except InputError as error:
        messages.error(request, str(error))
        return _render_review(request, task, picks)


@requires(Action.REVIEW)
def redraw(request: HttpRequest, campaign_id: UUID, capture_id: UUID) -> HttpResponse:
    task = task_under_review(request.user, campaign_id, capture_id)
    blocks = _starting_blocks(request, task)
    start = hashlib.sha256(json.dumps([block.to_json() for block in blocks]).encode()).hexdigest()[:12]
    assignment = Assignment(
        name=_("%(campaign)s: review") % {"campaign": task.campaign},
        guidelines=task.campaign.guidelines,
        granularity=task.campaign.granularity,
        blocks=blocks,
        send_url=reverse("api:campaign-approval", args=[campaign_id, capture_id]),
        next_url=review_decisions.after_approval(task).get_absolute_url(),
        # Other picks must not bring back the draft that was begun from these.
        draft_name=f"review-{start}",
        controls="campaigns/redraw_controls.html",
        context={"task": task},
    )
    return render_editor(request, task.capture, assignment)


@requires(Action.REVIEW)
@require_POST
def adopt(request: HttpRequest, campaign_id: UUID, capture_id: UUID) -> HttpResponse:
    """Approves one whole segmentation as it is."""
    task = task_under_review(request.user, campaign_id, capture_id)
    offered = visible_segmentations(request.user).filter(capture=capture_id)
    chosen = get_object_or_404(offered, pk=parse_id(request.POST.get("segmentation", "")))
    note_start(user_of(request), chosen)
    try:
        return _approve(request, task, chosen.as_blocks())
    except InputError as error:
        messages.error(request, str(error))
        return redirect(task)


@requires(Action.REVIEW)
@require_POST
def move(request: HttpRequest, campaign_id: UUID, capture_id: UUID) -> HttpResponse:
    task = task_or_404(request.user, campaign_or_404(request.user, campaign_id), capture_id)
    if request.POST.get("to") not in _MOVES:
        raise InputError(_("The form is incomplete. Reload the page, and try again."))
    _MOVES[request.POST["to"]](user_of(request), task)
    return redirect(task)


def _approve(request: HttpRequest, task: Task, blocks: Sequence[Block]) -> HttpResponse:
    review_decisions.approve(user_of(request), task, blocks)
    messages.success(request, _("“%(page)s” is approved.") % {"page": task})
    return redirect(review_decisions.after_approval(task))


def _render_review(request: HttpRequest, task: Task, picks: Mapping[str, Block] | None = None) -> HttpResponse:
    count = count_votes(task)
    if count.capture_id != task.capture_id:
        return redirect("campaign-review", task.campaign_id, count.capture_id)
    blind = not look_at_blocks(request.user, task.page_id)
    reference = None if blind else reference_of(task)
    is_too_fine = sum(variant.is_kept for variant in count.result.variants) > MOST_VARIANTS
    shows_reference = reference and picks is None and "variants" not in request.GET
    nested = task.campaign.collection.nested_blocks
    places = [] if blind or is_too_fine or shows_reference else places_of(count.result, picks, nested=nested)
    whole = visible_segmentations(request.user).filter(capture=task.capture_id, is_current=True)
    whole = whole.exclude(kind=Kind.ALGORITHM).exclude(pk__in=[reference.pk] if reference else [])
    return render_tab(
        request,
        task.campaign,
        "review",
        task=task,
        capture=task.capture,
        blind=blind,
        reference=reference,
        shapes=shapes_of(reference.as_blocks()) if reference and shows_reference else [],
        places=places,
        labels=labels_for(task.campaign.collection, places),
        no_label_colour=UNLABELLED_COLOUR,
        whole=whole.select_related("author").defer("blocks", "warnings").order_by("-kind", "pk")[:50],
        reports=task.turns.filter(report=Report.OPEN).select_related("user"),
        following=review_decisions.next_disputed(task),
    )


def _starting_blocks(request: HttpRequest, task: Task) -> Sequence[Block]:
    """The reviewer's picks, one segmentation, or else the best that the page has."""
    source = request.GET.get("from", "")
    picks = request.session.get(_PICKS, {})
    if source == "picks" and str(task.capture_id) in picks:
        return [Block.from_json(block) for block in picks[str(task.capture_id)]]
    offered, source_id = visible_segmentations(request.user).filter(capture=task.capture_id), parse_id(source)
    if source_id and (chosen := offered.filter(pk=source_id).first()):
        note_start(user_of(request), chosen)
        return chosen.as_blocks()
    if not look_at_blocks(request.user, task.page_id):
        return ()
    if reference := reference_of(task):
        return reference.as_blocks()
    count = count_votes(task)
    return [voted.block for voted in count.result.best] if count.capture_id == task.capture_id else ()
