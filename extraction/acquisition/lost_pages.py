"""An acquisition's notes name pages, and whoever sees its collection reads them. They go when one of its pages does."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import QuerySet

from extraction.acquisition.models import AcquiredPage, Acquisition
from repository.models import Capture, Collection


def on_captures_erasing(collection: Collection, capture_ids: Sequence[UUID], **_: object) -> None:
    _erase_notes(collection, Capture.objects.filter(pk__in=capture_ids))


def on_pages_moved(page_ids: Sequence[UUID], source: Collection, **_: object) -> None:
    _erase_notes(source, Capture.objects.filter(page__in=page_ids))


def _erase_notes(collection: Collection, lost: QuerySet[Capture]) -> None:
    having = AcquiredPage.objects.filter(capture__in=lost).values("acquisition")
    Acquisition.objects.filter(pk__in=having, collection=collection).update(notes=[])
