"""Keeping derived data current.

A change leaves a mark in its own transaction, and the sweep starts one job for each subject that has marks. The job
clears only the marks that it saw, so a change that comes meanwhile gets the next one. A job takes over from the failed
one before it: the count of failures, the pause, and the items that were set aside.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import ngettext

from jobs.double_clicks import under_way
from jobs.failures import open_failures
from jobs.kinds import Queue, Work, job_kind
from jobs.models import Job, State
from jobs.progress import Progress
from jobs.quick_look import quick_look
from jobs.runner import POLL_SECONDS, revive_silent_jobs, run_to_end
from jobs.service import start_job
from jobs.set_aside import collecting_failures
from jobs.stored_messages import in_readers_language
from jobs.sweep import sweeper
from pageseg.errors import InputError

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

WHOLE_SITE = "due"
"""The subject of a kind whose one job serves all collections. Any other subject is a collection's id."""

FIRST_PAUSE, LONGEST_PAUSE = timedelta(seconds=10), timedelta(minutes=10)

_any_failed_upkeep = quick_look(open_failures().filter(queue=Queue.UPKEEP))


@dataclass(frozen=True)
class Derived:
    kind: str
    stale_subjects: Callable[[], Iterable[int | str]]
    mark_again: Callable[..., object] | None = None
    """For work that uses `set_aside_on_failure`. Takes the items and the job's arguments."""
    gathering_seconds: float = 0
    priority: int = 0

    def job(self, title: StrOrPromise) -> Callable[[Work], Work]:
        """As `job_kind`. The work takes `collection_id`, unless its subject is the whole site."""

        def register(work: Work) -> Work:
            job_kind(self.kind, title, Queue.UPKEEP, _back_off)(partial(self._run, work))
            sweeper(self.sweep)
            return work

        return register

    def sweep(self) -> None:
        subjects = set(map(str, self.stale_subjects()))
        if _any_failed_upkeep():
            rested = open_failures().filter(kind=self.kind).exclude(retry_at__gt=timezone.now())
            subjects.update(rested.values_list("subject", flat=True).distinct())
        for subject in subjects:
            self.start(subject, self.gathering_seconds)

    def start(self, subject: int | str, delay: float = 0) -> None:
        """Not behind a job that may yet fail, nor in the pause after a failure of more than single items."""
        if not self._jobs(subject).filter(under_way()).exists():
            last = self._last_failure(subject)
            if not last or not last.is_pausing or last.result.get("rest_is_current"):
                self.queue(subject, delay)

    def queue(self, subject: int | str, delay: float = 0) -> Job:
        arguments = {} if subject == WHOLE_SITE else {"collection_id": int(subject)}
        return start_job(self.kind, arguments, subject=subject, priority=self.priority, delay=delay)

    def finish_now(self, subjects: Iterable[int]) -> None:
        """Does their waiting work in this process, after any that a worker has begun."""
        for subject in set(subjects).intersection(self.stale_subjects()):
            while self._jobs(subject).filter(state=State.RUNNING).exists():
                time.sleep(POLL_SECONDS)
                revive_silent_jobs()
            run_to_end(job := self.queue(subject))
            if job.state == State.FAILED and not job.result.get("rest_is_current"):
                raise InputError(in_readers_language(job.error))

    def _run(self, work: Work, progress: Progress, **arguments: Any) -> None:
        job = progress.job
        items = set(job.result.get("set_aside", ()))
        if last := self._last_failure(job.subject):
            items.update(last.result.get("set_aside", ()))
            # One that has failed itself is being retried by hand, which ends the pause.
            job.retry_at = job.retry_at if job.failures else last.retry_at
            job.failures = max(job.failures, last.failures)
        if items and self.mark_again and not job.is_pausing:
            self.mark_again(items, **arguments)
            items = set()
        _note(job, items)
        try:
            with collecting_failures(items):
                work(progress, **arguments)
        except Exception:
            _note(job, items)
            raise
        if count := len(items):
            _note(job, items, rest_is_current=True)
            message = ngettext(
                "MoB failed on %(count)d page, and has logged why. The others are current.",
                "MoB failed on %(count)d pages, and has logged why. The others are current.",
                count,
            )
            raise InputError(message % {"count": count})

    def _last_failure(self, subject: int | str) -> Job | None:
        """None once a later job has succeeded."""
        last = self._jobs(subject).exclude(under_way()).order_by("-seen_at").first()
        return last if last and last.state == State.FAILED else None

    def _jobs(self, subject: int | str) -> QuerySet[Job]:
        return Job.objects.filter(kind=self.kind, subject=str(subject))


def _note(job: Job, items: set[str], rest_is_current: bool = False) -> None:
    result = {"set_aside": sorted(items), "rest_is_current": rest_is_current}
    Job.objects.filter(pk=job.pk).update(failures=job.failures, retry_at=job.retry_at, result=result)


def _back_off(job: Job) -> None:
    """A job that served other changes during the pause was no new try."""
    if not job.is_pausing:
        pause = min(FIRST_PAUSE * 2 ** min(job.failures, 10), LONGEST_PAUSE)
        Job.objects.filter(pk=job.pk).update(failures=job.failures + 1, retry_at=timezone.now() + pause)
