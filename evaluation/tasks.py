from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from evaluation import agreements, lost_pages, releases, runs
from evaluation.models import Release, Run
from jobs.kinds import Queue, job_kind
from jobs.progress import Progress
from jobs.service import start_job
from jobs.sweep import sweeper
from pageseg.errors import InputError

MEASURE_AGREEMENT = "evaluation.measure_agreement"


@job_kind(runs.SCORE_RUN, gettext_lazy("Scoring an algorithm"))
def score_run(progress: Progress, run_id: str) -> dict[str, Any]:
    from evaluation import run_score

    if (run := Run.objects.filter(pk=run_id).first()) is None:
        raise InputError(_("The run was deleted. Start a new one."))
    run_score.score_run(run, progress)
    return {"url": run.get_absolute_url()}


@job_kind(releases.FREEZE_RELEASE, gettext_lazy("Freezing a release"))
def freeze_release(progress: Progress, release_id: str) -> dict[str, Any]:
    if (release := Release.objects.filter(pk=release_id).first()) is None:
        raise InputError(_("A newer release has taken this name. Look for it among the collection's releases."))
    releases.freeze(release, progress)
    return {"url": release.get_absolute_url()}


@job_kind(lost_pages.FOLLOW_PAGES, gettext_lazy("Updating releases and runs"), Queue.UPKEEP)
def follow_pages(progress: Progress, collection_id: int) -> None:
    from evaluation import run_score

    run_score.follow_pages(collection_id)


sweeper(lost_pages.start_forgotten_work)


@job_kind(MEASURE_AGREEMENT, gettext_lazy("Measuring agreement"), Queue.UPKEEP)
def measure_agreement(progress: Progress) -> None:
    agreements.measure_due_agreements()


@sweeper
def start_measuring_agreement() -> None:
    if agreements.due_agreements().exists():
        start_job(MEASURE_AGREEMENT, subject="due", priority=-1)
