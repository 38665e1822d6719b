"""Where a participant's queue differs from other members': it has an end, and their pay hangs on its checks."""

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaigns.models import Campaign, Outcome, Participant, Purpose, Stage, Task, Turn
from campaigns.paid.completion import COUNTED, pages_done, turns_of
from campaigns.training_pages import gold_tasks, unseen_by
from campaigns.visibility import standing_tasks


def is_check_due(participant: Participant) -> bool:
    """Also in a task that is shorter than the campaign's rhythm, and until they have sent it. One page is no check."""
    campaign, owed = participant.campaign, participant.pages_owed
    if not campaign.has_checks:
        return False
    period = min(campaign.check_every, owed) if owed > 1 else campaign.check_every
    # Their id shifts the rhythm, so that people cannot tell one another which page is the check.
    return _checks_sent(participant) < (pages_done(participant) - participant.pk % period) // period + 1


def evaded_checks(participant: Participant) -> QuerySet[Task]:
    """The checks that they gave back, where their next page is the last and they have sent none."""
    gold = gold_tasks(participant.campaign)
    if _checks_sent(participant) or pages_done(participant) + 1 < participant.pages_owed:
        return gold.none()
    return unseen_by(participant.campaign, participant.user_id, gold).filter(Exists(_given_back(participant)))


def has_work_left(campaign: Campaign) -> bool:
    """Gold pages are none: somebody who got only those would be paid for nothing of use."""
    return _with_people(campaign).filter(_has_room(campaign)).exists()


def spare_task(participant: Participant) -> tuple[Task, Purpose] | None:
    """For one whom no page needs. Only those who have nothing at all left to do get their code early.

    First comes a page that others hold, then the check that they have not had, and then what they gave back.
    """
    campaign, own = participant.campaign, turns_of(participant).filter(task=OuterRef("pk"))
    tasks = unseen_by(campaign, participant.user_id, _with_people(campaign))
    has_room, is_new = _has_room(campaign), ~Exists(own.exclude(outcome=Outcome.EXPIRED))
    wants_check = campaign.has_checks and (is_check_due(participant) or not _checks_sent(participant))
    is_check = Q(pk__in=gold_tasks(campaign).values("pk") if wants_check else [])
    given_back = _given_back(participant)
    choices = (
        tasks.filter(has_room, is_new).order_by(F("people"), "pk"),
        tasks.filter(is_check, is_new).order_by("pk"),
        tasks.filter(has_room | is_check, Exists(given_back)).order_by(Subquery(given_back.values("leased_at"))),
    )
    for choice in choices:
        if task := choice.select_for_update(no_key=True, of=["self"]).select_related("page").first():
            return task, Purpose.CHECK if task.stage == Stage.GOLD else Purpose.WORK
    return None


def _with_people(campaign: Campaign) -> QuerySet[Task]:
    taken = Turn.objects.filter(task=OuterRef("pk"), outcome__in=[Outcome.LEASED, Outcome.SENT])
    people = Coalesce(Subquery(taken.values("task").annotate(people=Count("pk")).values("people")), 0)
    return standing_tasks(campaign).alias(people=people)


def _has_room(campaign: Campaign) -> Q:
    return Q(stage=Stage.OPEN, people__lt=campaign.most_people)


def _given_back(participant: Participant) -> QuerySet[Turn]:
    own = turns_of(participant).filter(task=OuterRef("pk"), outcome__in=[Outcome.SKIPPED, Outcome.REPORTED])
    return own.exclude(purpose=Purpose.TRAINING)


def _checks_sent(participant: Participant) -> int:
    return turns_of(participant).filter(COUNTED, purpose=Purpose.CHECK).count()
