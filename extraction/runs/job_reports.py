"""What webhooks hear when a wrapper or an acquisition has run."""

from functools import partial

from extraction.runs.models import Run
from extraction.runs.visibility import visible_runs
from jobs.models import Job
from webhooks.events import Data
from webhooks.job_events import RUN_FINISHED, JobReport


def report_of(model: type[Run]) -> JobReport:
    def describe(job: Job) -> Data:
        return dict(model._default_manager.filter(pk=job.subject).values("name").first() or {})

    return JobReport(RUN_FINISHED, model.NAME, partial(visible_runs, model), describe)
