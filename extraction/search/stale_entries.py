"""Noting the pages whose entry may have changed."""

import secrets
from collections.abc import Sequence
from pathlib import Path
from uuid import UUID

from django.conf import settings

from extraction.search.models import EntriesVersion, SearchEntry, StaleEntry
from extraction.site_templates.stale_templates import PARTS_WITH_TEXT
from repository.models import Capture, Collection, Page
from segmentations.models import Best, Kind, Segmentation

BACKLOG = StaleEntry.backlog("search.update_entries")


def index_folder() -> Path:
    return settings.MOB_DATA / "search-index"


def on_content_changed(collection_id: int, page_ids: Sequence[UUID], **_: object) -> None:
    StaleEntry.add(page_ids, collection_id)
    BACKLOG.start(collection_id)


def on_takedown_changed(page: Page, **_: object) -> None:
    """Results hide the page at once. This also takes its words out of the index."""
    on_content_changed(page.collection_id, [page.pk])


def on_captures_erasing(collection: Collection, **_: object) -> None:
    """Their entries go with them. An index may hold the words of earlier entries too."""
    note_new_version(collection.pk, erasure=secrets.token_hex(16))


def on_parts_erased(capture: Capture, parts: set[str], **_: object) -> None:
    if parts.intersection(PARTS_WITH_TEXT):
        SearchEntry.objects.filter(capture=capture).delete()
        on_captures_erasing(capture.page.collection)


def on_pages_moved(page_ids: Sequence[UUID], source: Collection, target: Collection, **_: object) -> None:
    if SearchEntry.objects.filter(page__in=page_ids).update(collection=target):
        note_new_version(source.pk)
        note_new_version(target.pk)


def note_new_version(collection_id: int, **more: str) -> None:
    values = {"token": secrets.token_hex(16), **more}
    EntriesVersion.objects.update_or_create(collection_id=collection_id, defaults=values)


def on_collection_saving(instance: Collection, raw: bool, **_: object) -> None:
    """Another ground truth gives other labels."""
    stored = Collection.objects.filter(pk=instance.pk)
    if not raw and stored.exclude(ground_truth=instance.ground_truth, reference_name=instance.reference_name).exists():
        page_ids = SearchEntry.objects.filter(collection=instance).values_list("page_id", flat=True)
        on_content_changed(instance.pk, list(page_ids))


def on_best_computed(best: Best, **_: object) -> None:
    on_truth_changed(best.capture)


def on_segmentation_stored(segmentation: Segmentation, **_: object) -> None:
    if segmentation.kind == Kind.REFERENCE:
        on_truth_changed(segmentation.capture)


def on_truth_changed(capture: Capture, **_: object) -> None:
    if capture.layout:
        StaleEntry.objects.create(collection_id=capture.page.collection_id, page_id=capture.page_id)
