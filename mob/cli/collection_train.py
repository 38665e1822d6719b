"""`mob train COLLECTION`. It is apart from the command, which on files never starts Django."""

from collections.abc import Iterator

from evaluation.automatic.model_train import ground_truth, start_training
from extraction.stored_pages import html_of
from jobs.races import unless_erased
from mob.cli.batch import Batch, progress
from mob.cli.stored_work import collection_named, finish_job
from mob.startup import start_django
from pageseg.layout import Layout
from pageseg.segmenters.learned.examples import Truth
from repository import files


def train_on_collection(name: str, release: str) -> bytes:
    start_django()
    collection = collection_named(name)
    job = start_training(None, collection, release)
    finish_job(job, "step")
    return files.read(collection.trained_models.get(pk=job.result["model"]).file)


def labelled_pages(name: str, release: str, batch: Batch) -> Iterator[tuple[str, str, Layout, list[Truth]]]:
    """Each page's name, HTML, layout and ground truth."""
    start_django()
    pages = ground_truth(collection_named(name), release, lambda rows, total: progress(rows, "page", total))
    for capture, layout, truths in pages:
        page = capture.page.url or str(capture.page)
        with batch.item(page), unless_erased(capture):
            yield page, html_of(capture), layout, truths
