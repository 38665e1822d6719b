"""Which jobs a person may see, and which page each is about."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from accounts.models import User
from accounts.permissions import Action, Viewer, may
from jobs.models import Job
from repository.ids import parse_id
from repository.models import Capture
from repository.visibility import collection_filter


def visible_jobs(viewer: Viewer) -> QuerySet[Job]:
    """People see the jobs that they started, and admins see all."""
    if may(viewer, Action.OPERATE):
        return Job.objects.all()
    if not isinstance(viewer, User):
        return Job.objects.none()
    return Job.objects.filter(Q(collection=None) | collection_filter(viewer, "collection__"), owner=viewer)


def pages_of(viewer: Viewer, jobs: Sequence[Job]) -> list[Capture | None]:
    """For each job that the viewer may see: the capture that it works on, with its page."""
    captures = Capture.objects.filter(pk__in=[pk for job in jobs if (pk := parse_id(job.subject))])
    if not may(viewer, Action.OPERATE):
        captures = captures.filter(page__taken_down=False)
    found = {str(capture.pk): capture for capture in captures.select_related("page")}
    return [found.get(job.subject) for job in jobs]
