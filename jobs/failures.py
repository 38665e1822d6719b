"""Which failed jobs still need attention."""

from django.db.models import Q, QuerySet

from jobs.kinds import KINDS
from jobs.models import Job, State


def open_failures() -> QuerySet[Job]:
    return Job.objects.filter(state=State.FAILED, dismissed=False)


def dismiss_earlier_tries(job: Job) -> None:
    """The job has ended, so its outcome stands for the other tries at the same work."""
    others = open_failures().filter(kind=job.kind).exclude(pk=job.pk)
    if not others.exists():
        return
    same_work = Q(subject=job.subject) & ~Q(subject="")
    if job.arguments:
        same_work |= Q(arguments=job.arguments, collection=job.collection_id, owner=job.owner_id)
    if (kind := KINDS.get(job.kind)) and kind.same_subjects:
        same_work |= Q(subject__in=kind.same_subjects(job))
    others.filter(same_work).update(dismissed=True)
