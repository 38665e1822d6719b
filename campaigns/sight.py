"""Who has seen other people's blocks on a page, and what that means for the work that they send afterwards."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.permissions import Action, Viewer, may
from campaigns.locks import locked, task_ids_of
from campaigns.models import Campaign, Member, Outcome, Purpose, Sight, Stage, Task, Turn
from campaigns.models.tasks import HIDDEN_STAGES
from campaigns.visibility import hiding_tasks
from pageseg.rules import Problem, Refusal
from repository.models import Capture
from segmentations.models import Kind, Segmentation
from segmentations.segmentation_store import Draft
from segmentations.succession import work_to_replace
from segmentations.visibility import blocks_filter

_MAY_LOOK = Q(outcome=Outcome.SENT) | Q(sight__gt=Sight.BLIND)


def look(viewer: Viewer, page_id: UUID) -> bool:
    """Records that they asked for the page's blocks, if they have sent theirs wherever a campaign waits for them.

    On a gold page too, so that nobody learns that it is a check while they can still change their blocks.
    A training page's feedback waits for no other campaign, since they can send nothing more for that page.
    """
    if not viewer.is_authenticated:
        return False
    sent = Turn.objects.filter(_MAY_LOOK, user=viewer.pk, task__page=page_id)
    sights = dict(sent.values_list("task", "sight"))
    if not sights:
        return False
    hiding = hiding_tasks(viewer)
    is_awaited = hiding is not None and hiding.filter(page=page_id).exclude(pk__in=sights).exists()
    trained = sent.filter(purpose=Purpose.TRAINING, task__stage=Stage.GOLD, campaign__is_running=True)
    if is_awaited and not trained.exists():
        return False
    if min(sights.values()) < Sight.LOOKED:
        with transaction.atomic():
            list(locked(Task.objects.filter(pk__in=sights)).values_list("pk"))
            sent.update(sight=Sight.LOOKED)
    return True


def note_closing(campaign: Campaign) -> None:
    """Its pages are open to all now, which reopening it does not undo. Call with it locked."""
    sent = campaign.turns.filter(sight=Sight.BLIND, vote__isnull=False)
    list(locked(Task.objects.filter(pk__in=sent.values("task"))).values_list("pk"))
    sent.update(sight=Sight.COULD_SEE)


def with_known_score(user: User, turns: QuerySet[Turn]) -> QuerySet[Turn]:
    """Those of their turns whose score may be shown. Any other's would tell them how to change their blocks."""
    return turns.filter(blocks_filter(user, "task__page__") | Q(sight=Sight.LOOKED), user=user)


def blind_work_rule(capture: Capture, draft: Draft) -> Problem | None:
    """Sets aside what a person sends once they could have seen other people's blocks on the page."""
    if draft.kind != Kind.MANUAL or draft.imported or draft.author is None:
        return None
    if not (task_ids := task_ids_of(capture.page_id)):
        return None
    tasks, turns = _tasks_and_turns(task_ids, draft.author)
    if any(map(_has_had_the_answer, turns)):
        message = _("You have had the answer to this gold page, so your first blocks stand. Go to the next page.")
        raise Refusal(Problem("gold_page_done", message, field="capture"))
    replaced = work_to_replace(capture, draft.author, draft.replaces) if draft.replaces else None
    levels = {draft.granularity, (replaced or draft).granularity}
    if not _could_see(draft.author, levels, tasks, turns):
        return None
    message = _(
        "You could see other people's blocks on this page, so these are kept but do not count. "
        "Any blocks that you sent before then still count."
    )
    return Problem("not_blind", message)


def is_too_late(user: User, task: Task) -> bool:
    """What they sent for it now would be set aside."""
    return _could_see(user, {task.campaign.granularity}, *_tasks_and_turns(task_ids_of(task.page_id), user))


def pages_too_late(user: User) -> Q:
    """Pages on which `blind_work_rule` sets aside a first segmentation from outside the running campaigns' queues."""
    tasks = Task.objects.filter(page=OuterRef("pk"))
    running = tasks.filter(campaign__is_running=True)
    sees = Q(Exists(running))
    if not may(user, Action.REVIEW):
        sees &= ~Q(Exists(running.filter(stage__in=HIDDEN_STAGES)))
    was_member = ~Exists(running) & Exists(tasks.filter(campaign__members__user=user))
    # Asked as a whole, so that the database goes by the page, and never through all of the person's turns.
    turns = Turn.objects.alias(is_own=Case(When(user=user, then=1), default=0))
    turns = turns.filter(task__page=OuterRef("pk"), is_own=1)
    saw = Exists(turns.filter(sight=Sight.LOOKED)) | (Exists(running) & Exists(turns.filter(sight=Sight.COULD_SEE)))
    return Q(sees | was_member | saw, Exists(_to_copy(user).filter(capture__page=OuterRef("pk"))))


def _to_copy(user: User) -> QuerySet[Segmentation]:
    return Segmentation.objects.filter(Q(kind=Kind.REFERENCE) | (Q(kind=Kind.MANUAL) & ~Q(author=user)))


def _tasks_and_turns(task_ids: Sequence[int], user: User) -> tuple[list[Task], list[Turn]]:
    tasks = Task.objects.filter(pk__in=task_ids).select_related("campaign")
    return list(tasks), list(Turn.objects.filter(task__in=task_ids, user=user).select_related("task__campaign"))


def _could_see(user: User, granularities: set[int], tasks: Sequence[Task], turns: Sequence[Turn]) -> bool:
    if not tasks or not (_saw_earlier(granularities, tasks, turns) or _sees_now(user, tasks, turns)):
        return False
    return _to_copy(user).filter(capture__page=tasks[0].page_id).exists()


def _has_had_the_answer(turn: Turn) -> bool:
    """A check can be corrected until then, as any page can."""
    if turn.vote is None or turn.task.stage != Stage.GOLD or not turn.task.campaign.is_running:
        return False
    return turn.purpose == Purpose.TRAINING or (turn.purpose == Purpose.CHECK and turn.sight > Sight.BLIND)


def _saw_earlier(granularities: set[int], tasks: Sequence[Task], turns: Sequence[Turn]) -> bool:
    """Having merely been able to look matters while a campaign runs, unless that wants another granularity."""
    if any(turn.sight == Sight.LOOKED for turn in turns):
        return True
    ended = [turn for turn in turns if turn.sight > Sight.BLIND or (turn.vote and not turn.task.campaign.is_running)]
    wanted = {task.campaign.granularity for task in tasks if task.campaign.is_running}
    if not ended or not wanted:
        return False
    wanted -= {turn.task.campaign.granularity for turn in ended}
    return not granularities <= wanted


def _sees_now(user: User, tasks: Sequence[Task], turns: Sequence[Turn]) -> bool:
    if not any(task.campaign.is_running for task in tasks):
        # For everybody else it is an ordinary page again.
        return Member.objects.filter(user=user, campaign__in=[task.campaign_id for task in tasks]).exists()
    if not any(task.hides_blocks for task in tasks):
        return True
    # A reviewer can see a gold page, and is handed it like any member.
    if not may(user, Action.REVIEW) or any(turn.task.stage == Stage.GOLD and turn.leased_at for turn in turns):
        return False
    hiding = hiding_tasks(user)
    return hiding is None or not hiding.filter(page=tasks[0].page_id).exists()
