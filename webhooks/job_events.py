"""The events of jobs that end, well or not. An app names its kinds of job in its `receivers.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.permissions import Action, may
from jobs.models import Job, State
from repository.visible_jobs import visible_jobs
from webhooks.events import Data, Event, announce


@dataclass(frozen=True)
class JobReport:
    event: Event
    kind: str
    """Its word in the event's data."""
    visible: Callable[[User], QuerySet[Any]] | None = None
    """What a person sees of the rows that such jobs have as their subject. With none, only the job tells of it."""
    describe: Callable[[Job], Data] = lambda _job: {}
    """More for the event's data. It must quote no page."""


JOB_REPORTS: dict[str, JobReport] = {}
"""By the kind of job."""


def may_hear_of_job(user: User, data: Data) -> bool:
    """A failure is for those who see the job."""
    visible = next((report.visible for report in JOB_REPORTS.values() if report.kind == data["kind"]), None)
    if visible and data["state"] == State.DONE:
        return visible(user).filter(pk=data["id"]).exists()
    return may(user, Action.OPERATE) or visible_jobs(user).filter(pk=data["job"]).exists()


RUN_FINISHED = Event("run.finished", _("A run finished or failed"), may_hear_of_job)


def on_job_ended(job: Job, state: str, **_details: object) -> None:
    """The error's text stays on the job's page, since it may quote a page or an upload."""
    if (report := JOB_REPORTS.get(job.kind)) and job.collection:
        data = {"kind": report.kind, "id": job.subject if report.visible else job.pk, "state": state, "job": job.pk}
        path = job.result.get("url") if state == State.DONE else None
        announce(report.event, job.collection, {**data, **report.describe(job), "path": path or job.get_absolute_url()})
