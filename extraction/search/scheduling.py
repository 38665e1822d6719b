"""Noting the pages whose entry may have changed."""

from collections.abc import Sequence
from uuid import UUID

from extraction.backlog import Backlog
from extraction.search.models import SearchEntry, StaleEntry
from repository.models import Capture, Collection, Page
from segmentations.models import Best, Kind, Segmentation

BACKLOG = Backlog("search.update_entries", StaleEntry)


def on_content_changed(collection_id: int, page_ids: Sequence[UUID], **_: object) -> None:
    StaleEntry.objects.bulk_create(StaleEntry(collection_id=collection_id, page_id=page_id) for page_id in page_ids)
    BACKLOG.start(collection_id)


def on_takedown_changed(page: Page, **_: object) -> None:
    """Results hide the page at once. This also takes its words out of the index."""
    on_content_changed(page.collection_id, [page.pk])


def on_collection_saving(instance: Collection, raw: bool, **_: object) -> None:
    """Another ground truth gives other labels."""
    stored = Collection.objects.filter(pk=instance.pk)
    if not raw and stored.exclude(ground_truth=instance.ground_truth, reference_name=instance.reference_name).exists():
        page_ids = SearchEntry.objects.filter(collection=instance).values_list("page_id", flat=True)
        on_content_changed(instance.pk, list(page_ids))


def on_best_computed(best: Best, **_: object) -> None:
    _note_new_labels(best.capture)


def on_segmentation_stored(segmentation: Segmentation, **_: object) -> None:
    if segmentation.kind == Kind.REFERENCE:
        _note_new_labels(segmentation.capture)


def _note_new_labels(capture: Capture) -> None:
    if capture.layout:
        StaleEntry.objects.create(collection_id=capture.page.collection_id, page_id=capture.page_id)
