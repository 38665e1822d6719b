from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from evaluation.automatic import model_train, segmenter_run, timeline
from evaluation.automatic.choices import Choice
from evaluation.automatic.own_labels import OwnLabels
from evaluation.sources import SOURCES
from jobs.kinds import job_kind
from jobs.progress import Progress
from pageseg.errors import InputError
from repository.models import Capture

SOURCES[segmenter_run.SEGMENTER] = segmenter_run.results_of


@job_kind(segmenter_run.SEGMENT_CAPTURE, _("Working on a large page"))
def segment_capture(_progress: Progress, capture: str, choice: dict[str, Any]) -> dict[str, Any]:
    if (found := Capture.objects.filter(pk=capture).first()) is None:
        raise InputError(_("What this job worked on has been deleted."))
    labels = OwnLabels(found.page.collection)
    segmentation = segmenter_run.segment_capture(found, Choice(**choice), labels)
    made = {"url": segmentation.get_absolute_url(), "segmentation": str(segmentation.pk)}
    return {**made, "unmatched_labels": labels.unmatched, "notices": labels.notices}


@job_kind(segmenter_run.SEGMENT_COLLECTION, _("Segmenting a collection"))
def segment_collection(progress: Progress, choice: dict[str, Any], board: dict[str, Any]) -> dict[str, Any]:
    return segmenter_run.segment_collection(progress, Choice(**choice), board)


@job_kind(model_train.TRAIN, _("Training MoB's segmenter"))
def train(progress: Progress, release: str) -> dict[str, Any]:
    job = progress.job
    assert job.collection is not None
    model = model_train.train_on(job.collection, release, job.owner, progress)
    return {"url": f"{reverse('segmenters', args=[job.collection.slug])}?segmenter={model.pk}", "model": str(model.pk)}


@job_kind(timeline.WEIGH_VERSIONS, _("Comparing versions"))
def weigh_versions(progress: Progress, captures: list[str]) -> None:
    timeline.weigh_versions(progress, captures)
