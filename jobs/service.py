"""Starting, finding and retrying jobs."""

from datetime import timedelta
from typing import Any

from django.db.models import Model, QuerySet
from django.utils import timezone, translation

from accounts.models import User
from jobs.dispatch import send_on_commit
from jobs.kinds import KINDS
from jobs.models import Job, State
from jobs.request_keys import keep_key
from jobs.tasks import run_queue


def start_job(
    kind: str,
    arguments: dict[str, Any] | None = None,
    *,
    owner: User | None = None,
    collection: Model | None = None,
    subject: object = "",
    priority: int = 0,
    delay: float = 0,
) -> Job:
    """Queues a job in the caller's transaction. If one of this kind already waits for the subject, gives that one."""
    if subject and (waiting := Job.objects.filter(kind=kind, subject=str(subject), state=State.QUEUED).first()):
        return waiting
    job = Job.objects.create(
        kind=kind,
        arguments=arguments or {},
        subject=str(subject),
        owner=owner,
        collection_id=collection.pk if collection else None,
        language=translation.get_language() or "en",
        queue=KINDS[kind].queue,
        priority=priority,
        not_before=timezone.now() + timedelta(seconds=delay),
    )
    keep_key(job)
    if not delay:
        send_on_commit(run_queue, job.queue, queue=job.queue)
    return job


def retry_jobs(jobs: QuerySet[Job]) -> int:
    """Queues those of them that failed, and gives their number."""
    failed = jobs.filter(state=State.FAILED)
    queues = set(failed.values_list("queue", flat=True).distinct())
    count = failed.update(
        state=State.QUEUED, attempts=0, error="", done=0, dismissed=False, not_before=timezone.now(), retry_at=None
    )
    for queue in queues:
        send_on_commit(run_queue, queue, queue=queue)
    return count


def latest_job(kind: str, subject: object) -> Job | None:
    return Job.objects.filter(kind=kind, subject=str(subject)).order_by("-pk").first()
