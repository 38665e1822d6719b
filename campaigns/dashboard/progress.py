"""How far a campaign is, how long pages take, and how well people agree."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from django.db.models import Avg, Count, Max, Min, Q, Sum
from django.db.models.functions import Trunc

from campaigns.models import Campaign, Outcome, Stage
from campaigns.visibility import standing_tasks

MINUTE_STEPS = (0, 0.5, 1, 2, 3, 5, 10, 20)

# In the order of the progress bar.
_STAGES = (Stage.APPROVED, Stage.GOLD, Stage.AGREED, Stage.DISPUTED, Stage.BROKEN, Stage.OPEN, Stage.LEFT_OUT)
# The unit in which agreement is averaged, by the longest span for which it is used.
_UNITS = {"minute": timedelta(hours=1), "hour": timedelta(days=2), "day": timedelta(days=60), "week": timedelta.max}


@dataclass(frozen=True)
class Progress:
    pages: dict[Stage, int]
    segmentations: int

    @property
    def total(self) -> int:
        return sum(self.pages.values()) - self.pages[Stage.LEFT_OUT]

    @property
    def settled(self) -> int:
        return self.pages[Stage.AGREED] + self.pages[Stage.APPROVED] + self.pages[Stage.GOLD]

    @property
    def disputed(self) -> int:
        return self.pages[Stage.DISPUTED]

    @property
    def gold(self) -> int:
        return self.pages[Stage.GOLD]


def progress_of(campaign: Campaign) -> Progress:
    rows = list(standing_tasks(campaign).values_list("stage").annotate(Count("pk"), Sum("done")))
    counts = {stage: count for stage, count, _ in rows}
    return Progress({stage: counts.get(stage, 0) for stage in _STAGES}, sum(done for _, _, done in rows))


def people_per_closed_page(campaign: Campaign) -> float | None:
    closed = standing_tasks(campaign).filter(stage__in=[Stage.AGREED, Stage.DISPUTED, Stage.APPROVED], done__gt=0)
    return closed.aggregate(mean=Avg("done"))["mean"]


def times_per_page(campaign: Campaign) -> tuple[float | None, list[int]]:
    """The median in seconds, and the number of segmentations from each of MINUTE_STEPS to the next."""
    timed = campaign.turns.filter(outcome=Outcome.SENT, seconds__isnull=False)
    ranges = [Q(seconds__gte=low * 60, seconds__lt=high * 60) for low, high in pairwise(MINUTE_STEPS)]
    ranges.append(Q(seconds__gte=MINUTE_STEPS[-1] * 60))
    counts = list(timed.aggregate(**{f"n{n}": Count("pk", filter=each) for n, each in enumerate(ranges)}).values())
    if not any(counts):
        return None, counts
    middle = sum(counts) // 2
    return next(iter(timed.order_by("seconds").values_list("seconds", flat=True)[middle : middle + 1]), None), counts


def agreement_over_time(campaign: Campaign) -> list[tuple[datetime, float]]:
    """The mean agreement of the pages, by when each got its last segmentation."""
    measured = standing_tasks(campaign).filter(agreement__isnull=False)
    first, last = measured.aggregate(first=Min("worked_at"), last=Max("worked_at")).values()
    if first is None:
        return []
    unit = next(unit for unit, span in _UNITS.items() if last - first <= span)
    periods = measured.annotate(period=Trunc("worked_at", unit)).values_list("period")
    return list(periods.annotate(Avg("agreement")).order_by("period"))
