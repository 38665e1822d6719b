"""Noting the pages whose template may have changed."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import QuerySet

from extraction.site_templates.models import ChangedPage, PageContent, SiteTemplate, UnreadCapture
from repository.models import Capture, Collection

BACKLOG = ChangedPage.backlog("site_templates.refresh")

PARTS_WITH_TEXT = ("layout", "html", "warc", "source")


def on_capture_changed(capture: Capture, **_: object) -> None:
    if any(getattr(capture, part) for part in PARTS_WITH_TEXT):
        ChangedPage.objects.create(collection_id=capture.page.collection_id, page_id=capture.page_id)


def on_trust_changed(collection: Collection, page_ids: list[UUID], **_: object) -> None:
    ChangedPage.add(page_ids, collection.pk)


def on_captures_erasing(collection: Collection, capture_ids: Sequence[UUID], **_: object) -> None:
    """An older version may have to take a capture's place."""
    contents = PageContent.objects.filter(capture__in=capture_ids)
    _learn_again(contents)
    ChangedPage.add(contents.values_list("pk", flat=True), collection.pk)


def on_parts_erased(capture: Capture, parts: set[str], **_: object) -> None:
    if parts.intersection(PARTS_WITH_TEXT):
        on_captures_erasing(capture.page.collection, [capture.pk])
        PageContent.objects.filter(capture=capture).delete()
        UnreadCapture.objects.filter(capture=capture).delete()


def on_pages_moved(page_ids: Sequence[UUID], source: Collection, target: Collection, **_: object) -> None:
    contents = PageContent.objects.filter(pk__in=page_ids)
    _learn_again(contents)
    contents.update(collection=target, template=None, duplicate_of=None, is_clustered=False)
    PageContent.objects.filter(duplicate_of__in=page_ids).update(duplicate_of=None, is_clustered=False)
    ChangedPage.add(page_ids, source.pk)
    ChangedPage.add(page_ids, target.pk)


def _learn_again(lost: QuerySet[PageContent]) -> None:
    SiteTemplate.objects.filter(pk__in=lost.values("template")).update(learned_at_size=0)
