"""Running jobs, and taking up those whose worker died."""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from jobs.failures import dismiss_earlier_tries
from jobs.heartbeat import heartbeat
from jobs.held_files import holding_files
from jobs.kinds import KINDS, Queue
from jobs.languages import speaking
from jobs.models import Job, State
from jobs.progress import Progress
from jobs.races import is_overtaken
from jobs.signals import job_ended
from jobs.stored_text import storable
from pageseg.errors import InputError

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 3
HEARTBEAT_SECONDS = 5
POLL_SECONDS = 0.3
SILENCE = timedelta(seconds=45)

_draining: dict[str, threading.Lock] = defaultdict(threading.Lock)


def drain(queue: str) -> None:
    """Runs the queue's jobs until none is due. A process runs one job of a queue at a time."""
    if not _draining[queue].acquire(blocking=False):
        return
    try:
        while job := due_jobs().filter(queue=queue).order_by("-priority", "pk").first():
            run_job(job)
    finally:
        _draining[queue].release()


def due_jobs() -> QuerySet[Job]:
    same_work = Job.objects.filter(state=State.RUNNING, kind=OuterRef("kind"), subject=OuterRef("subject"))
    return Job.objects.filter(
        ~Exists(same_work.exclude(subject="")), state=State.QUEUED, not_before__lte=timezone.now()
    )


def run_job(job: Job, progress: Progress | None = None) -> bool:
    """Runs a queued job here and now. False if another worker has claimed it."""
    claim = Job.objects.filter(pk=job.pk, state=State.QUEUED, attempts=job.attempts)
    if not claim.update(state=State.RUNNING, attempts=F("attempts") + 1, seen_at=timezone.now()):
        return False
    if not _reload(job):
        return False
    start = time.monotonic()
    with speaking(job.language):
        _attempt(job, progress or Progress(job))
    _reload(job)
    details = {"job": str(job.pk), "kind": job.kind, "state": job.state, "seconds": round(time.monotonic() - start, 3)}
    logger.info("Job %s (%s) is %s", job.pk, job.kind, job.state, extra=details)
    return True


def run_to_end(job: Job, progress: Progress | None = None, on_wait: Callable[[], object] = lambda: None) -> None:
    """Runs the job here, or follows it if a worker was quicker."""
    while not job.is_finished:
        if not run_job(job, progress):
            time.sleep(POLL_SECONDS)
            revive_silent_jobs()
            _reload(job)
            on_wait()


def _reload(job: Job) -> bool:
    """False if it was deleted, as a job is with its page or collection. It then reads as finished."""
    try:
        job.refresh_from_db()
    except Job.DoesNotExist:
        if job.state != State.DONE:
            job.state, job.error = State.FAILED, _("What this job worked on has been deleted.")
        return False
    return True


def _attempt(job: Job, progress: Progress) -> None:
    try:
        with heartbeat(lambda: _this_attempt(job).update(seen_at=timezone.now()), HEARTBEAT_SECONDS), holding_files():
            result = KINDS[job.kind].work(progress, **job.arguments)
    except (InputError, PermissionDenied) as error:
        _fail(job, str(error))
    except (OperationalError, InterfaceError):
        # The database went away. The job falls silent, and a sweep queues it again.
        raise
    except Exception as error:
        if is_overtaken(error) and job.attempts < MOST_ATTEMPTS:
            _this_attempt(job).update(state=State.QUEUED)
        # Work on something that was erased under it fails in any way, and nobody needs to hear of it.
        elif Job.objects.filter(pk=job.pk).exists():
            logger.exception("Job %s (%s) failed", job.pk, job.kind)
            _fail(job, _explained(error))
    else:
        job.state, job.result = State.DONE, result or {}
        _finish(job, state=State.DONE, result=job.result, done=F("total"), failures=0, retry_at=None)


def _explained(error: Exception) -> str:
    if isinstance(error, OSError):
        message = _("A file could not be read or written (%(cause)s). Ask an admin to check the disk, then retry.")
        return message % {"cause": error.strerror}
    return _("MoB failed (%(error)s) and has logged why. Retry, or tell an admin.") % {"error": type(error).__name__}


def revive_silent_jobs() -> None:
    for job in Job.objects.filter(state=State.RUNNING, seen_at__lt=timezone.now() - SILENCE):
        if job.attempts < MOST_ATTEMPTS:
            _this_attempt(job).update(state=State.QUEUED)
        else:
            with speaking(job.language):
                _fail(
                    job,
                    _("Its worker stopped each time that it ran. It may need more memory. Retry, or tell an admin."),
                )


def forget_old_jobs() -> None:
    """Finished jobs that nobody started would otherwise pile up for ever."""
    is_over = Q(state=State.DONE) | Q(state=State.FAILED, dismissed=True, queue=Queue.UPKEEP)
    old = Job.objects.filter(is_over, owner=None, seen_at__lt=timezone.now() - timedelta(hours=1))
    if ids := list(old.values_list("pk", flat=True)[:500]):
        Job.objects.filter(pk__in=ids).delete()


@transaction.atomic
def _fail(job: Job, reason: str) -> None:
    job.error = storable(reason)
    kind = KINDS.get(job.kind)
    if _finish(job, state=State.FAILED, error=job.error) and kind and kind.on_failure:
        kind.on_failure(job)


@transaction.atomic(savepoint=False)
def _finish(job: Job, **outcome: Any) -> bool:
    if not _this_attempt(job).update(seen_at=timezone.now(), **outcome):
        return False
    dismiss_earlier_tries(job)
    job_ended.send(Job, job=job, state=outcome["state"])
    return True


def _this_attempt(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, state=State.RUNNING, attempts=job.attempts)
