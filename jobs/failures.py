"""Which failed jobs still need attention, and which page each was about."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from accounts.permissions import Action, Viewer, may
from jobs.models import Job, State
from repository.ids import parse_id
from repository.models import Capture
from repository.versions import in_view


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
    if capture := _captures_of([job]).first():
        # Adding an address again makes another capture of its page.
        versions = Capture.objects.filter(in_view(capture.view), page=capture.page_id, source=capture.source)
        same_work |= Q(subject__in=[str(pk) for pk in versions.values_list("pk", flat=True)])
    others.filter(same_work).update(dismissed=True)


def pages_of(viewer: Viewer, jobs: Sequence[Job]) -> list[Capture | None]:
    """For each job that the viewer may see: the capture that it works on, with its page."""
    captures = _captures_of(jobs).select_related("page")
    if not may(viewer, Action.OPERATE):
        captures = captures.filter(page__taken_down=False)
    found = {str(capture.pk): capture for capture in captures}
    return [found.get(job.subject) for job in jobs]


def _captures_of(jobs: Sequence[Job]) -> QuerySet[Capture]:
    return Capture.objects.filter(pk__in=[pk for job in jobs if (pk := parse_id(job.subject))])
