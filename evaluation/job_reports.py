"""What webhooks hear when a release is frozen or a run is scored."""

from django.utils.translation import gettext_lazy as _

from evaluation.models import Release, Run
from evaluation.releases import FREEZE_RELEASE
from evaluation.runs import SCORE_RUN
from evaluation.visibility import visible_releases, visible_runs
from jobs.models import Job
from webhooks.events import Data, Event
from webhooks.job_events import RUN_FINISHED, JobReport, may_hear_of_job

RELEASE_FINISHED = Event("release.finished", _("A release finished or failed"), may_hear_of_job)


def _release(job: Job) -> Data:
    return dict(Release.objects.filter(pk=job.subject).values("name").first() or {})


def _run(job: Job) -> Data:
    return dict(Run.objects.filter(pk=job.subject).values("algorithm", "version").first() or {})


REPORTS = {
    FREEZE_RELEASE: JobReport(RELEASE_FINISHED, "release", visible_releases, _release),
    SCORE_RUN: JobReport(RUN_FINISHED, "evaluation", visible_runs, _run),
}
