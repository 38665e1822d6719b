"""What a crawl has brought so far, and what it skipped and why."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from pageseg.crawler.leads import State, skip_reasons
from repository.crawls.limits import KEPT_FOR
from repository.crawls.turn_queue import queued_turns
from repository.models import Crawl, CrawlStatus

_NOTABLE_PAUSE = timedelta(seconds=5)


class NotAdded(StrEnum):
    """Why a page that the crawl took, and whose links it followed, gave no capture."""

    KNOWN = "known"
    TAKEN_DOWN = "taken_down"


@dataclass(frozen=True)
class Skipped:
    outcome: str
    reason: str
    count: int


@dataclass(frozen=True)
class Report:
    crawl: Crawl
    counts: dict[str, int]
    """By outcome."""

    @property
    def added(self) -> int:
        return self.counts.get(State.PAGE, 0)

    @property
    def taken(self) -> int:
        """What counts towards the limit of pages."""
        return self.added + sum(self.counts.get(outcome, 0) for outcome in NotAdded)

    @property
    def waiting(self) -> int:
        return self.counts.get(State.WAITING, 0)

    @property
    def expected(self) -> int:
        return min(self.crawl.max_pages, self.taken + self.waiting)

    @property
    def is_at_limit(self) -> bool:
        return self.taken >= self.crawl.max_pages

    @property
    def has_more(self) -> bool:
        """Whether going on could bring anything."""
        if self.waiting or self.counts.get(State.FAILED):
            return True
        # It may have ended before its first step, or its last.
        return self.crawl.status != CrawlStatus.DONE and (self.taken > 0 or not self.counts)

    @property
    def higher_limit(self) -> int:
        """One to suggest, with room for the pages that those which wait lead to."""
        return 2 * max(self.crawl.max_pages, self.taken + self.waiting)

    @property
    def skipped(self) -> list[Skipped]:
        reasons = reasons_by_outcome()
        if self.crawl.status != CrawlStatus.DONE:
            del reasons[State.WAITING]
        return [Skipped(name, reason, self.counts[name]) for name, reason in reasons.items() if name in self.counts]

    @property
    def paused_until(self) -> datetime | None:
        put_off = queued_turns(self.crawl).filter(not_before__gt=timezone.now() + _NOTABLE_PAUSE)
        return put_off.values_list("not_before", flat=True).first()

    @property
    def kept_until(self) -> datetime | None:
        return self.crawl.ended_at + KEPT_FOR if self.crawl.ended_at else None


def report_of(crawl: Crawl) -> Report:
    return Report(crawl, dict(crawl.leads.values_list("outcome").annotate(Count("pk"))))


def reasons_by_outcome() -> dict[str, str]:
    not_added = {
        NotAdded.KNOWN: _("Already there, and left as it is"),
        NotAdded.TAKEN_DOWN: _("Taken down by an admin"),
    }
    return {str(outcome): reason for outcome, reason in (*not_added.items(), *skip_reasons().items())}
