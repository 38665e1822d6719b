"""How a running job says how far it is."""

import time
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from jobs.models import Job
from jobs.stored_text import storable

T = TypeVar("T")

_SECONDS_BETWEEN_WRITES = 0.3
_BATCH = 100


class Progress:
    def __init__(self, job: Job) -> None:
        self.job = job
        self._written_at = 0.0

    def update(self, done: int, total: int, message: str = "") -> None:
        is_news = message != self.job.message or done >= total > 0
        self.job.done, self.job.total, self.job.message = done, total, storable(message)
        if is_news or time.monotonic() - self._written_at > _SECONDS_BETWEEN_WRITES:
            self._written_at = time.monotonic()
            Job.objects.filter(pk=self.job.pk).update(done=done, total=total, message=self.job.message)

    def track(self, items: Iterable[T], total: int, message: str = "") -> Iterator[T]:
        self.update(0, total, message)
        for done, item in enumerate(items, 1):
            yield item
            self.update(done, total, message)


def batches(items: Sequence[T], progress: Progress | None = None, message: str = "") -> Iterator[Sequence[T]]:
    """Small enough for a short transaction."""
    for start in range(0, len(items), _BATCH):
        if progress:
            progress.update(start, len(items), message)
        yield items[start : start + _BATCH]
