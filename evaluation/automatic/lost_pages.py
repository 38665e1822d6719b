"""A segmenter's job names the pages that it could not segment, so its messages go when a page does."""

from evaluation.automatic.segmenter_run import SEGMENT_COLLECTION
from evaluation.lost_pages import erase_error
from repository.models import Collection


def on_captures_erasing(collection: Collection, **_: object) -> None:
    jobs = collection.jobs.filter(kind=SEGMENT_COLLECTION)
    erase_error(jobs)
    for pk, result in jobs.values_list("pk", "result"):
        if result.get("notices"):
            jobs.filter(pk=pk).update(result={**result, "notices": []})


def on_pages_moved(source: Collection, **_: object) -> None:
    on_captures_erasing(source)
