"""Handing out pages, and taking them back."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns.locks import locked_task
from campaigns.models import Campaign, Ending, Lane, Member, Outcome, Participant, Purpose, Report, Task, Turn
from campaigns.paid.completion import finish_early, finish_if_due, participant_of
from campaigns.paid.page_choice import evaded_checks, is_check_due, spare_task
from campaigns.task_stage import judge
from campaigns.training_pages import due_training, gold_tasks, unseen_by
from campaigns.visibility import standing_tasks
from pageseg.errors import InputError
from repository.rights import ensure_may_segment
from repository.visibility import PageGone

# The sweep takes back the rest, so that a request never pays for a whole class that went home.
_EXPIRED_PER_REQUEST = 2


def next_turn(member: Member) -> Turn | None:
    """The page that they hold, or else a new one. None when no page needs them, or their paid task is over."""
    campaign, participant = member.campaign, participant_of(member.user)
    if (participant and (finish_if_due(participant) or campaign.is_paused)) or not campaign.is_running:
        return None
    ensure_may_segment(member.user, campaign.collection)
    expire_leases(campaign.turns.filter(outcome=Outcome.LEASED), _EXPIRED_PER_REQUEST)
    with transaction.atomic():
        # People who ask at once take their turns here.
        list(Campaign.objects.select_for_update(no_key=True).filter(pk=campaign.pk).values_list("pk"))
        if not Member.objects.filter(pk=member.pk, is_removed=False).exists():
            return None
        turn = renew_lease(member) or lease_new(member, participant)
        if participant and turn is None:
            finish_early(participant, Ending.RAN_OUT)
        return turn


def renew_lease(member: Member) -> Turn | None:
    held = _turns_of(member).filter(outcome=Outcome.LEASED)
    turn = held.filter(task__page__taken_down=False).select_related("task__page").first()
    if turn is None:
        return None
    turn.expires_at = timezone.now() + timedelta(minutes=member.campaign.lease_minutes)
    return turn if held.filter(pk=turn.pk).update(expires_at=turn.expires_at) else None


def skip(member: Member, task: Task) -> None:
    """They are not offered the page again, unless their training needs it."""
    _decline(member, task, outcome=Outcome.SKIPPED)


def report_broken(member: Member, task: Task, reason: str) -> None:
    _decline(member, task, outcome=Outcome.REPORTED, report=Report.OPEN, reason=reason[:500])


def expire_leases(turns: QuerySet[Turn], most: int) -> None:
    overdue = turns.filter(expires_at__isnull=False, expires_at__lte=timezone.now())
    _take_back(overdue, most)


def release_leases(user: User, campaign: Campaign | None = None) -> None:
    held = Turn.objects.filter(user=user, outcome=Outcome.LEASED)
    _take_back(held.filter(campaign=campaign) if campaign else held, None)


def _take_back(turns: QuerySet[Turn], most: int | None) -> None:
    for turn_id, task_id in list(turns.order_by("expires_at").values_list("pk", "task")[:most]):
        with transaction.atomic():
            task = locked_task(task_id)
            if task and turns.filter(pk=turn_id).update(outcome=Outcome.EXPIRED, expires_at=None):
                judge(task)


@transaction.atomic
def _decline(member: Member, task: Task, **changes: object) -> None:
    current = locked_task(task.pk)
    if current is None:
        raise PageGone
    unsent = current.turns.filter(user=member.user_id, vote=None).exclude(outcome=Outcome.SET_ASIDE)
    if not unsent.update(expires_at=None, **changes):
        raise InputError(_("This page was not handed to you, or you have sent it. Ask for the next page."))
    judge(current)


def _turns_of(member: Member) -> QuerySet[Turn]:
    return Turn.objects.filter(user=member.user_id, campaign=member.campaign_id)


def lease_new(member: Member, participant: Participant | None) -> Turn | None:
    """Call with the campaign locked."""
    member.refresh_from_db(fields=["pages_handed", "place"])
    chosen = _choose(member, participant) or (spare_task(participant) if participant else None)
    if chosen is None:
        return None
    task, purpose = chosen
    if purpose == Purpose.WORK and task.vacancies:
        member.place = max(member.place, task.pk) if task.lane == Lane.MAIN else member.place
        task.vacancies -= 1
        task.lane = task.lane if task.vacancies else Lane.NONE
        task.save(update_fields=["vacancies", "lane"])
    member.pages_handed += 1
    member.save(update_fields=["pages_handed", "place"])
    now = timezone.now()
    turn = task.turns.filter(user=member.user_id).first() or Turn(
        campaign=member.campaign, task=task, user_id=member.user_id
    )
    turn.purpose, turn.outcome = purpose, Outcome.LEASED
    turn.leased_at, turn.expires_at = now, now + timedelta(minutes=member.campaign.lease_minutes)
    turn.save()
    return turn


def _is_check_due(member: Member) -> bool:
    """The member's id shifts the rhythm, so that people cannot tell one another which page is the check."""
    return member.campaign.has_checks and (member.pages_handed + member.pk) % member.campaign.check_every == 0


def _choose(member: Member, participant: Participant | None) -> tuple[Task, Purpose] | None:
    campaign = member.campaign
    met = Turn.objects.filter(task=OuterRef("pk"), user=member.user_id).exclude(outcome=Outcome.EXPIRED)
    new = unseen_by(campaign, member.user_id, standing_tasks(campaign)).filter(~Exists(met))
    gold, main = gold_tasks(campaign), new.filter(lane=Lane.MAIN)
    choices = [(gold.filter(pk=pk), Purpose.TRAINING) for pk in due_training(campaign, member.user_id)]
    if is_check_due(participant) if participant else _is_check_due(member):
        choices.append((unseen_by(campaign, member.user_id, gold).filter(~Exists(met)), Purpose.CHECK))
        if participant:
            choices.append((evaded_checks(participant), Purpose.CHECK))
    # The last one goes round, for a task that was added behind their place.
    lanes = (new.filter(lane=Lane.FAST), main.filter(pk__gt=member.place), main.filter(pk__lte=member.place))
    for tasks, purpose in (*choices, *((lane, Purpose.WORK) for lane in lanes)):
        if task := tasks.select_for_update(no_key=True, of=["self"]).select_related("page").order_by("pk").first():
            return task, purpose
    return None
