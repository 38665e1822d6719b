"""A check tells what a person can do alone, and looks like any page. So no page near one is assisted."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.models import Campaign, Stage, Task
from repository.models import Page
from segmentations.models import Assist

_IS_GOLD = Q(stage=Stage.GOLD) | Q(was_gold=True)


def with_checks() -> QuerySet[Campaign]:
    """Those that ask for training or checks, even before they have a gold page, and those that have one."""
    has_gold = Exists(Task.objects.filter(campaign=OuterRef("pk"), stage=Stage.GOLD))
    return Campaign.objects.filter(Q(training_pages__gt=0) | Q(check_every__gt=0) | has_gold)


def is_near_checks(page: Page) -> bool:
    """A closed campaign still scores what is sent on its gold pages."""
    running = with_checks().filter(collection__pages=page.pk, is_running=True)
    return running.exists() or Task.objects.filter(_IS_GOLD, page=page.pk).exists()


def without_assisted(campaign: Campaign, user_id: int, tasks: QuerySet[Task]) -> QuerySet[Task]:
    """Leaves out those on which the person was assisted before the campaign had checks."""
    assists = Assist.objects.filter(user=user_id, page=OuterRef("page"))
    return tasks.filter(~Exists(assists) | ~Exists(with_checks().filter(pk=campaign.pk)))
