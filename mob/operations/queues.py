"""How much work waits in each queue. It is read from the database, so it holds while Redis is down."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, Min, Q
from django.utils import timezone

from jobs.attendance import is_attended
from jobs.kinds import Queue
from jobs.models import Job, State
from segmentations.models import Best


@dataclass(frozen=True)
class QueueState:
    name: str
    is_attended: bool
    waiting: int = 0
    running: int = 0
    failed: int = 0
    due_since: datetime | None = None

    @property
    def overdue_seconds(self) -> float:
        return max(0, (timezone.now() - self.due_since).total_seconds()) if self.due_since else 0


def queue_states() -> list[QueueState]:
    queued = Q(state=State.QUEUED)
    unfinished = Job.objects.filter(state__in=[State.QUEUED, State.RUNNING, State.FAILED], dismissed=False)
    rows = unfinished.values("queue").annotate(
        waiting=Count("pk", filter=queued),
        running=Count("pk", filter=Q(state=State.RUNNING)),
        failed=Count("pk", filter=Q(state=State.FAILED)),
        due_since=Min("not_before", filter=queued),
    )
    counts: dict[str, Any] = {str(row.pop("queue")): row for row in map(dict, rows)}
    # Stale best segmentations are that queue's work, and have no jobs.
    stale = Best.objects.filter(due_at__isnull=False)
    counts[Queue.CONSENSUS] = stale.aggregate(waiting=Count("pk"), due_since=Min("due_at"))
    return [QueueState(queue.value, is_attended(queue), **counts.get(queue, {})) for queue in Queue]
