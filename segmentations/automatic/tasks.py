from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from repository.jobs.kinds import job_kind
from repository.jobs.progress import Progress
from segmentations.automatic import running, training
from segmentations.automatic.choices import Choice
from segmentations.evaluation.sources import result_source

result_source(running.SEGMENTER)(running.results_of)


@job_kind(running.SEGMENT_COLLECTION, _("Segmenting a collection"))
def segment_collection(progress: Progress, choice: dict[str, Any], board: dict[str, Any]) -> dict[str, Any]:
    return running.segment_collection(progress, Choice(**choice), board)


@job_kind(training.TRAIN, _("Training MoB's segmenter"))
def train(progress: Progress, release: str) -> dict[str, Any]:
    job = progress.job
    assert job.collection is not None
    model = training.train_on(job.collection, release, job.owner, progress)
    return {"url": f"{reverse('segmenters', args=[job.collection.slug])}?segmenter={model.pk}", "model": str(model.pk)}
