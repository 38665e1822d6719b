"""Work that notes in the database ask for, done by one job at a time for each collection."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from extraction.notes import Note
from jobs import runner
from jobs.models import Job, State
from jobs.progress import Progress
from jobs.service import start_job
from jobs.stored_messages import in_readers_language
from pageseg.errors import InputError
from repository.models import Collection

T = TypeVar("T")

_GATHERING_SECONDS = 10
_PAUSE_AFTER_FAILURE = timedelta(minutes=10)
_BATCH = 100


@dataclass(frozen=True)
class Backlog:
    kind: str
    """The job, which takes `collection_id`, and deletes the notes that it has dealt with."""
    model: type[Note]

    @property
    def notes(self) -> QuerySet[Any]:
        return self.model._default_manager.all()

    def start(self, collection_id: int, delay: float = 0) -> Job:
        return start_job(self.kind, {"collection_id": collection_id}, subject=collection_id, delay=delay)

    def sweep(self) -> None:
        """A burst of changes is gathered into one job."""
        for collection_id in self.notes.values_list("collection_id", flat=True).distinct():
            job = self._jobs(collection_id).order_by("-pk").first()
            has_just_failed = job and job.seen_at and job.seen_at > timezone.now() - _PAUSE_AFTER_FAILURE
            if job is None or job.state == State.DONE or (job.state == State.FAILED and not has_just_failed):
                self.start(collection_id, _GATHERING_SECONDS)

    def finish_now(self, collections: QuerySet[Collection]) -> None:
        """Does the work in this process, or waits for the worker that has begun it."""
        waiting = self.notes.filter(collection_id__in=collections.values("pk"))
        for collection_id in list(waiting.values_list("collection_id", flat=True).distinct()):
            job = self.start(collection_id)
            while not job.is_finished:
                runner.revive_silent_jobs()
                if self._jobs(collection_id).filter(state=State.RUNNING).exists() or not runner.run_job(job):
                    time.sleep(0.2)
                runner.reload_job(job)
            if job.state == State.FAILED:
                raise InputError(in_readers_language(job.error))

    def _jobs(self, collection_id: int) -> QuerySet[Job]:
        return Job.objects.filter(kind=self.kind, subject=str(collection_id))


def batches(items: Sequence[T], progress: Progress | None = None, message: str = "") -> Iterator[Sequence[T]]:
    """Small enough for a short transaction."""
    for start in range(0, len(items), _BATCH):
        if progress:
            progress.update(start, len(items), message)
        yield items[start : start + _BATCH]
