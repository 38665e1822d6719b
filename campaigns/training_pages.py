"""The gold pages that a member still has to train on."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.models import Campaign, Outcome, Purpose, Report, Stage, Task, Turn
from campaigns.sight import spent_turns
from campaigns.unassisted_pages import without_assisted
from campaigns.visibility import standing_tasks
from repository.planner_hint import filter_without_index
from segmentations.truth import approved


def gold_tasks(campaign: Campaign) -> QuerySet[Task]:
    """Without those whose reviewer has just been suspended, and which are not judged again yet."""
    reference = approved().filter(capture=OuterRef("capture"), granularity=campaign.granularity)
    return standing_tasks(campaign).filter(Exists(reference), stage=Stage.GOLD)


def unseen_by(campaign: Campaign, user_id: int, tasks: QuerySet[Task]) -> QuerySet[Task]:
    spent = filter_without_index(spent_turns(campaign), Q(user=user_id))
    return without_assisted(campaign, user_id, tasks).filter(~Exists(spent.filter(task__page=OuterRef("page"))))


def training_left(campaign: Campaign, user_id: int) -> int:
    # Naming every outcome lets the index reach the purpose.
    own = campaign.turns.filter(user=user_id, outcome__in=Outcome.values)
    trained = own.filter(purpose=Purpose.TRAINING, vote__isnull=False)
    return max(0, campaign.training_pages - trained.count())


def due_training(campaign: Campaign, user_id: int) -> list[int]:
    """The ids of the tasks, the next first. What they skipped comes round again, and so does an answered report."""
    if not (left := training_left(campaign, user_id)):
        return []
    gold = list(unseen_by(campaign, user_id, gold_tasks(campaign)).order_by("pk").values_list("pk", flat=True))
    turns = {turn.task_id: turn for turn in Turn.objects.filter(user=user_id, task__in=gold)}
    due = (pk for pk in gold if pk not in turns or _may_train_on(turns[pk]))
    return sorted(due, key=lambda pk: _place(turns.get(pk)))[:left]


def is_training(task: Task, user_id: int, turn: Turn | None) -> bool:
    """However they came to the page. It is false for the other gold pages, which must not give themselves away."""
    if turn and (turn.vote or turn.outcome == Outcome.LEASED):
        return turn.purpose == Purpose.TRAINING
    campaign = task.campaign
    if task.stage != Stage.GOLD or not campaign.members.filter(user=user_id, is_removed=False).exists():
        return False
    if turn and turn.purpose == Purpose.TRAINING:
        return training_left(campaign, user_id) > 0
    return task.pk in due_training(campaign, user_id)


def _may_train_on(turn: Turn) -> bool:
    return turn.vote is None and turn.report != Report.OPEN


def _place(turn: Turn | None) -> tuple[int, float]:
    if turn is None or turn.leased_at is None:
        return 1, 0
    is_begun = turn.outcome in (Outcome.LEASED, Outcome.EXPIRED)
    return 0 if is_begun else 2, turn.leased_at.timestamp()
