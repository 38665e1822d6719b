"""Deriving a task's stage, and how many more people it needs, from its page's votes. Safe to do twice."""

from collections import Counter
from typing import Any

from django.db import transaction

from accounts.models import User
from campaigns import left_out
from campaigns.closed_event import announce_if_closed
from campaigns.locks import locked, task_ids_of
from campaigns.models import Lane, Outcome, Purpose, Report, Sight, Stage, Task, Turn
from campaigns.task_vote import Count, count_votes, reference_of, votes_on
from campaigns.training_pages import is_training
from pageseg.consensus.comparison import compare
from pageseg.consensus.weighted.enough_people import Verdict
from repository.models import Capture
from segmentations.models import Kind, Segmentation
from segmentations.truth import APPROVED

REPORTS_TO_BREAK = 2
"""One report is only shown to the reviewers, so that one careless person cannot empty the queue."""

_LONGEST_WORK = 24 * 3600


def judge_page(capture: Capture, granularity: int | None = None, **_: Any) -> None:
    """In every campaign that holds the page. Call inside a transaction."""
    if ids := task_ids_of(capture.page_id):
        for task in locked(Task.objects.filter(pk__in=ids)):
            if granularity in (None, task.campaign.granularity):
                judge(task)


def on_segmentation_stored(segmentation: Segmentation, **_: Any) -> None:
    """Work that is set aside changes no vote, but its sender has had their turn."""
    if not segmentation.is_set_aside or segmentation.author_id is None:
        return
    tasks = Task.objects.filter(page=segmentation.capture.page_id, campaign__granularity=segmentation.granularity)
    for task in locked(tasks):
        turn, _is_new = task.turns.get_or_create(campaign=task.campaign, user_id=segmentation.author_id)
        if turn.vote is None:
            turn.outcome, turn.expires_at = Outcome.SET_ASIDE, None
        turn.uploads, turn.sight = turn.uploads + 1, max(turn.sight, Sight.COULD_SEE)
        turn.save()
        judge(task)


@transaction.atomic(savepoint=False)
def judge(task: Task, *, rescore: bool = False, is_joining: bool = False, moved_to: Stage | None = None) -> None:
    """Call with the task locked.

    `rescore` says that its reference has changed, `is_joining` that votes which it does not know yet are from before
    the campaign had the page, and `moved_to` what a reviewer has decided.
    """
    previous_stage, was_left_out = task.stage, task.stage in left_out.STAGES
    if moved_to:
        task.stage, task.was_gold = moved_to, False
    turns = {turn.user_id: turn for turn in task.turns.all()}
    stored = {user_id: _values(turn) for user_id, turn in turns.items()}
    renewed = _follow_votes(task, turns)
    outcomes = Counter(turn.outcome for turn in turns.values())
    reporters = [user_id for user_id, turn in turns.items() if turn.report == Report.OPEN]
    task.done, task.reports = outcomes[Outcome.SENT], len(reporters)
    reference = reference_of(task)
    _follow_reference(task, reference)
    count = count_votes(task)
    task.stage, task.agreement = _stage(task, count, reference, reporters), count.poll.agreement
    if reference:
        _score_against(reference, task, {pk: turn for pk, turn in turns.items() if rescore or pk in renewed})
    else:
        for name in count.poll.people:
            if turn := turns.get(int(name)):
                turn.f1 = count.result.f1_of(name) if len(count.poll.people) > 1 else None
    if task.stage in (Stage.AGREED, Stage.DISPUTED):
        task.capture_id = count.capture_id
    _set_vacancies(task, max(0, _still_wanted(task, count) - outcomes[Outcome.LEASED]))
    task.save()
    from_before = _sent_in_the_open(task, turns.keys() - stored.keys()) if is_joining else set()
    for user_id, turn in turns.items():
        if turn.outcome == Outcome.LEASED and not _is_still_wanted(task, turn):
            turn.outcome, turn.expires_at = Outcome.EXPIRED, None
        if turn.vote and (not task.hides_blocks or user_id in from_before):
            turn.sight = max(turn.sight, Sight.COULD_SEE)
        if _values(turn) != stored.get(user_id):
            turn.save()
    if was_left_out != (task.stage in left_out.STAGES):
        left_out.announce(task)
    if not is_joining:
        announce_if_closed(task, previous_stage)


def _sent_in_the_open(task: Task, people: set[int]) -> set[int]:
    """Without those whom another campaign has kept blind since they sent the page."""
    blind = Turn.objects.filter(task__page=task.page_id, user__in=people, sight=Sight.BLIND, vote__isnull=False)
    return people - set(blind.filter(campaign__granularity=task.campaign.granularity).values_list("user", flat=True))


def _is_still_wanted(task: Task, leased: Turn) -> bool:
    return task.stage == Stage.GOLD or (task.stage == Stage.OPEN and leased.purpose != Purpose.TRAINING)


def _values(turn: Turn) -> tuple[object, ...]:
    return turn.outcome, turn.vote, turn.f1, turn.sight


def _follow_votes(task: Task, turns: dict[int, Turn]) -> set[int]:
    """Brings the turns in line with the page's votes, and gives the people whose vote is new."""
    votes = {vote.author_id: vote for vote in votes_on(task).only("author", "seconds", "created_at") if vote.author_id}
    renewed = set()
    for user_id, vote in votes.items():
        turn = turns.setdefault(user_id, Turn(campaign_id=task.campaign_id, task=task, user_id=user_id))
        if (turn.vote, turn.outcome) != (vote.pk, Outcome.SENT):
            _note_vote(task, turn, vote)
            renewed.add(user_id)
    for user_id, turn in turns.items():
        if turn.outcome == Outcome.SENT and user_id not in votes:
            # The score of a training page or a check outlasts the blocks.
            turn.outcome, turn.f1 = Outcome.WITHDRAWN, None if turn.purpose == Purpose.WORK else turn.f1
    task.worked_at = max((vote.created_at for vote in votes.values()), default=None)
    return renewed


def _note_vote(task: Task, turn: Turn, vote: Segmentation) -> None:
    if turn.vote is None:
        waited = (vote.created_at - turn.leased_at).total_seconds() if turn.leased_at else None
        seconds = waited if vote.seconds is None else vote.seconds
        turn.sent_at, turn.seconds = vote.created_at, seconds and min(max(seconds, 0), _LONGEST_WORK)
        turn.purpose = _purpose(task, turn)
        # They could do the page after all.
        turn.report = Report.ANSWERED if turn.report else Report.NONE
    turn.uploads += turn.vote is None or vote.pk > turn.vote
    turn.vote, turn.outcome, turn.expires_at = vote.pk, Outcome.SENT, None


def _purpose(task: Task, turn: Turn) -> Purpose:
    """Whether or not the queue handed them the page."""
    if task.stage != Stage.GOLD:
        return Purpose.WORK
    return Purpose.TRAINING if is_training(task, turn.user_id, turn) else Purpose.CHECK


def _follow_reference(task: Task, reference: Segmentation | None) -> None:
    """A gold page is an ordinary one while the reviewer who approved it is suspended."""
    if reference and task.was_gold:
        task.stage, task.was_gold = Stage.GOLD, False
    elif not reference and (task.was_gold or task.stage == Stage.GOLD):
        approvals = Segmentation.objects.filter(kind=Kind.REFERENCE, name=APPROVED, is_current=True)
        task.was_gold = approvals.filter(capture=task.capture_id, granularity=task.campaign.granularity).exists()


def _stage(task: Task, count: Count, reference: Segmentation | None, reporters: list[int]) -> str:
    if task.stage == Stage.LEFT_OUT or (reference and task.stage == Stage.GOLD):
        return task.stage
    if reference:
        return Stage.APPROVED
    quota = task.campaign.quota
    verdict = quota.judge(count.poll, count.result, count.crowd)
    if verdict is Verdict.AGREED:
        return Stage.AGREED
    # Paid participants' reports only go to the reviewers: with two ids, one could empty the queue and get the code.
    unpaid = User.objects.filter(pk__in=reporters, is_participant=False)
    if task.reports >= REPORTS_TO_BREAK and unpaid.count() >= REPORTS_TO_BREAK:
        return Stage.BROKEN
    return Stage.DISPUTED if task.done >= quota.most else Stage.OPEN


def _score_against(reference: Segmentation, task: Task, turns: dict[int, Turn]) -> None:
    truth, tolerance = reference.as_blocks(), task.campaign.collection.tolerance
    nested = task.campaign.collection.nested_blocks
    for turn in (turn for turn in turns.values() if turn.outcome == Outcome.SENT):
        vote = Segmentation.objects.filter(pk=turn.vote, capture=task.capture_id).first() if turn.vote else None
        turn.f1 = compare(vote.as_blocks(), truth, tolerance, nested=nested).f1 if vote else None


def _still_wanted(task: Task, count: Count) -> int:
    """Beyond the fewest, one at a time: the next person may settle it."""
    quota = task.campaign.quota
    wanted = min(max(quota.fewest - len(count.poll.people), 1), quota.most - task.done)
    return wanted if task.stage == Stage.OPEN else 0


def _set_vacancies(task: Task, vacancies: int) -> None:
    if vacancies == 0:
        task.lane = Lane.NONE
    elif vacancies > task.vacancies:
        task.lane = Lane.FAST
    task.vacancies = vacancies
