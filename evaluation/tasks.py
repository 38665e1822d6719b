from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from evaluation import agreements, lost_pages, releases, run_score, runs
from evaluation.models import Release, Run
from jobs.kinds import job_kind
from jobs.progress import Progress
from pageseg.errors import InputError


@job_kind(runs.SCORE_RUN, gettext_lazy("Scoring an algorithm"))
def score_run(progress: Progress, run_id: str) -> dict[str, Any]:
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


@lost_pages.EDITIONS.job(gettext_lazy("Updating releases and runs"))
def follow_pages(progress: Progress, collection_id: int) -> None:
    run_score.follow_pages(collection_id)


@agreements.AGREEMENT.job(gettext_lazy("Measuring agreement"))
def measure_agreement(progress: Progress) -> None:
    agreements.measure_due_agreements()
