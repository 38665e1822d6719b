"""Noting the pages whose template may have changed."""

from uuid import UUID

from extraction.backlog import Backlog
from extraction.site_templates.models import ChangedPage
from repository.models import Capture, Collection, Page

BACKLOG = Backlog("site_templates.refresh", ChangedPage)

PARTS_WITH_TEXT = ("layout", "html", "warc", "source")


def on_capture_changed(capture: Capture, **_: object) -> None:
    if any(getattr(capture, part) for part in PARTS_WITH_TEXT):
        ChangedPage.objects.create(collection_id=capture.page.collection_id, page_id=capture.page_id)


def on_trust_changed(collection: Collection, page_ids: list[UUID], **_: object) -> None:
    ChangedPage.objects.bulk_create(ChangedPage(collection_id=collection.pk, page_id=pk) for pk in page_ids)


def on_capture_deleted(instance: Capture, **_: object) -> None:
    """An older version may have to take its place."""
    for collection_id in Page.objects.filter(pk=instance.page_id).values_list("collection_id", flat=True):
        ChangedPage.objects.create(collection_id=collection_id, page_id=instance.page_id)
