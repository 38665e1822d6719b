"""What a reviewer decides about a page."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from campaigns.locks import lock_page_of, locked, locked_task
from campaigns.models import Campaign, Outcome, Report, Stage, StoredPoll, Task
from campaigns.reliability.crowd_refresh import request_learning
from campaigns.sight import spent_turns
from campaigns.task_stage import judge, judge_page
from campaigns.task_vote import reference_of
from campaigns.visibility import standing_tasks, tasks_of
from jobs.progress import Progress
from jobs.service import start_job
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.rules import Problem, Refusal
from repository.models import Capture
from repository.versions import versions_of
from repository.visibility import PageGone
from segmentations.models import Kind, Segmentation
from segmentations.segmentation_store import Draft, store_segmentation
from segmentations.truth import APPROVED, approved

JUDGE_APPROVALS = "campaigns.judge_approvals"


@transaction.atomic
def approve(reviewer: User, task: Task, blocks: Sequence[Block]) -> Segmentation:
    """Stores the blocks as the page's approved reference. An earlier one stays as a revision."""
    if not lock_page_of(task.pk):
        raise PageGone
    granularity = task.campaign.granularity
    draft = Draft(blocks=blocks, granularity=granularity, kind=Kind.REFERENCE, author=reviewer, name=APPROVED)
    reference = store_segmentation(task.capture, draft)
    if task.stage == Stage.LEFT_OUT:
        put_back(reviewer, task)
    audit.record(reviewer, "campaign.approve", task.campaign, capture=task.capture_id)
    return reference


def make_gold(reviewer: User, task: Task) -> None:
    if reference_of(task) is None:
        raise InputError(_("A gold page needs a reference. Approve its blocks first."))
    _move(reviewer, task, Stage.GOLD)


def leave_out(reviewer: User, task: Task) -> None:
    _move(reviewer, task, Stage.LEFT_OUT)


def put_back(reviewer: User, task: Task) -> None:
    """It is an ordinary page again, and its reports are dismissed."""
    _move(reviewer, task, Stage.OPEN)


def next_disputed(after: Task) -> Task | None:
    disputed = standing_tasks(after.campaign).filter(stage=Stage.DISPUTED).order_by("pk")
    return disputed.filter(pk__gt=after.pk).first() or disputed.filter(pk__lt=after.pk).first()


def after_approval(task: Task) -> Task:
    """The page to show next. A reviewer who approves a disputed one is going through them."""
    return (next_disputed(task) if task.stage == Stage.DISPUTED else None) or task


def stalled_tasks(campaign: Campaign) -> QuerySet[Task]:
    """The open ones that every member has had, so that only a newcomer or a reviewer can settle them."""
    members = campaign.members.filter(is_removed=False, user__suspended=False)
    members = members.exclude(user__in=campaign.participants.exclude(finished_at=None).values("user"))
    still_open = standing_tasks(campaign).filter(stage=Stage.OPEN)
    had = campaign.turns.exclude(outcome__in=[Outcome.LEASED, Outcome.EXPIRED]) | spent_turns(campaign)
    had = had.filter(user__in=members.values("user"), task__page__in=still_open.values("page"))
    by_all = had.values("task__page").annotate(people=Count("user", distinct=True)).filter(people=members.count())
    return still_open.filter(page__in=by_all.values("task__page"))


def reported_tasks(campaign: Campaign) -> QuerySet[Task]:
    """Those with a report that no reviewer has answered."""
    reported = campaign.turns.filter(report=Report.OPEN).values("task")
    return standing_tasks(campaign).filter(pk__in=reported).exclude(stage=Stage.LEFT_OUT)


def approved_name_rule(capture: Capture, draft: Draft) -> None:
    """Keeps an import from replacing what a reviewer approved."""
    if draft.kind != Kind.REFERENCE or draft.name != APPROVED or draft.author:
        return
    if capture.segmentations.filter(kind=Kind.REFERENCE, name=APPROVED, author__isnull=False).exists():
        message = _("A reviewer has approved this page, and only a reviewer can change that. Rename it.")
        raise Refusal(Problem("approved_by_reviewer", message, field="name"))


def on_suspension_changed(user: User, **_arguments: Any) -> None:
    if _approvals_by(user.pk).exists():
        start_job(JUDGE_APPROVALS, {"user_id": user.pk}, subject=user.pk)


def judge_approvals(progress: Progress, user_id: int) -> None:
    """They count only while their reviewer is not suspended."""
    approvals = _approvals_by(user_id)
    task_ids = list(Task.objects.filter(page__in=approvals.values("capture__page")).values_list("pk", flat=True))
    for task_id in progress.track(task_ids, len(task_ids)):
        with transaction.atomic():
            if task := locked_task(task_id):
                # Without its reference, the task may have moved to the version that has most votes.
                own = approvals.filter(capture__in=versions_of(task.capture), granularity=task.campaign.granularity)
                if not reference_of(task) and (approval := approved().filter(pk__in=own).order_by("pk").last()):
                    task.capture = approval.capture
                judge(task, rescore=True)
    for collection_id in set(approvals.values_list("capture__page__collection", flat=True)):
        request_learning(collection_id)


def on_segmentation_stored(segmentation: Segmentation, **_arguments: Any) -> None:
    if segmentation.kind != Kind.REFERENCE or segmentation.name != APPROVED:
        return
    capture = segmentation.capture
    for task in locked(tasks_of(capture).filter(campaign__granularity=segmentation.granularity)):
        task.capture = capture
        judge(task, rescore=True)
    request_learning(capture.page.collection_id)


def on_segmentation_withdrawn(capture: Capture, **_arguments: Any) -> None:
    """It may have been the approved reference."""
    judge_page(capture)
    StoredPoll.objects.filter(capture=capture).delete()
    request_learning(capture.page.collection_id)


def _approvals_by(user_id: int) -> QuerySet[Segmentation]:
    return Segmentation.objects.filter(author=user_id, kind=Kind.REFERENCE, name=APPROVED)


@transaction.atomic
def _move(reviewer: User, task: Task, stage: Stage) -> None:
    current = locked_task(task.pk)
    if current is None:
        raise PageGone
    if stage != Stage.LEFT_OUT:
        current.turns.filter(report=Report.OPEN).update(report=Report.ANSWERED)
    judge(current, moved_to=stage)
    audit.record(reviewer, "campaign.page", current.campaign, capture=current.capture_id, stage=current.stage)
