"""Deriving a task's stage, and how many more people it needs, from its page's votes. Safe to do twice."""

from collections import Counter
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.prepared import prepared_select
from campaigns.counting import Count, count_votes, reference_of, votes_on
from campaigns.locks import locked
from campaigns.models import Lane, Outcome, Purpose, Stage, Task, Turn
from pageseg.consensus.comparison import compare
from pageseg.consensus.weighted.closing import Verdict
from pageseg.rules import Problem, Refusal
from repository.models import Capture
from segmentations.models import Segmentation

REPORTS_TO_BREAK = 2
"""One report is only shown to the reviewers, so that one careless person cannot empty the queue."""

_LONGEST_WORK = 24 * 3600


def judge_page(capture: Capture, granularity: int | None = None, **_: Any) -> None:
    """In every campaign that holds the page. Call inside a transaction."""
    # Most uploads are to pages in no campaign, and this is the cheapest way to learn that.
    if ids := _tasks_of(capture.page_id):
        for task in locked(Task.objects.filter(pk__in=ids)):
            if granularity in (None, task.campaign.granularity):
                judge(task)


@prepared_select
def _tasks_of(page_id: UUID) -> QuerySet[Task, int]:
    return Task.objects.filter(page=page_id).order_by().values_list("pk", flat=True)


@transaction.atomic(savepoint=False)
def judge(task: Task, *, rescore: bool = False) -> None:
    """Call with the task locked. `rescore` says that its reference has changed."""
    turns = {turn.user_id: turn for turn in task.turns.all()}
    stored = {user_id: _values(turn) for user_id, turn in turns.items()}
    renewed = _follow_votes(task, turns)
    outcomes = Counter(turn.outcome for turn in turns.values())
    task.done, task.reports = outcomes[Outcome.SENT], outcomes[Outcome.REPORTED]
    reference, count = reference_of(task), count_votes(task)
    task.stage, task.agreement = _stage(task, count, reference), count.poll.agreement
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
    for user_id, turn in turns.items():
        if turn.outcome == Outcome.LEASED and task.stage not in (Stage.OPEN, Stage.GOLD):
            turn.outcome, turn.expires_at = Outcome.EXPIRED, None
        if _values(turn) != stored.get(user_id):
            turn.save()


def _values(turn: Turn) -> tuple[object, ...]:
    return turn.outcome, turn.vote, turn.f1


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
            turn.outcome, turn.f1 = Outcome.WITHDRAWN, None
    task.worked_at = max((vote.created_at for vote in votes.values()), default=None)
    return renewed


def _note_vote(task: Task, turn: Turn, vote: Segmentation) -> None:
    if turn.vote is None:
        waited = (vote.created_at - turn.leased_at).total_seconds() if turn.leased_at else None
        seconds = waited if vote.seconds is None else vote.seconds
        turn.sent_at, turn.seconds = vote.created_at, seconds and min(max(seconds, 0), _LONGEST_WORK)
    elif vote.pk > turn.vote and turn.purpose != Purpose.WORK and task.stage == Stage.GOLD and task.campaign.is_running:
        message = _("You have had the answer to this gold page, so your first blocks stand. Go to the next page.")
        raise Refusal(Problem("gold_page_done", message, field="capture"))
    turn.uploads += turn.vote is None or vote.pk > turn.vote
    turn.vote, turn.outcome, turn.expires_at = vote.pk, Outcome.SENT, None


def _stage(task: Task, count: Count, reference: Segmentation | None) -> str:
    if task.stage == Stage.LEFT_OUT or (reference and task.stage == Stage.GOLD):
        return task.stage
    if reference:
        return Stage.APPROVED
    quota = task.campaign.quota
    verdict = quota.judge(count.poll, count.result, count.crowd)
    if verdict is Verdict.AGREED:
        return Stage.AGREED
    if task.reports >= REPORTS_TO_BREAK:
        return Stage.BROKEN
    return Stage.DISPUTED if task.done >= quota.most else Stage.OPEN


def _score_against(reference: Segmentation, task: Task, turns: dict[int, Turn]) -> None:
    truth, tolerance = reference.as_blocks(), task.campaign.collection.tolerance
    for turn in turns.values():
        vote = Segmentation.objects.filter(pk=turn.vote, capture=task.capture_id).first() if turn.vote else None
        turn.f1 = compare(vote.as_blocks(), truth, tolerance).f1 if vote else None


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
