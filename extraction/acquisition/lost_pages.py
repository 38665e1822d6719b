"""An acquisition's notes name pages, and whoever sees its collection reads them. They go when one of its pages does."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import QuerySet

from extraction.acquisition.models import AcquiredPage, Acquisition
from extraction.acquisition.starting import JOB
from extraction.runs.lifecycle import start_run
from extraction.runs.selection import selected_captures
from extraction.site_templates.stale_templates import PARTS_WITH_TEXT
from repository.models import Capture, Collection


def on_captures_erasing(collection: Collection, capture_ids: Sequence[UUID], **_: object) -> None:
    _erase_notes(collection, Capture.objects.filter(pk__in=capture_ids))


def on_parts_erased(capture: Capture, parts: set[str], **_: object) -> None:
    """Its rows go, and are made again where the page still has HTML."""
    if not parts.intersection(PARTS_WITH_TEXT):
        return
    collection, rows = capture.page.collection, AcquiredPage.objects.filter(capture=capture)
    on_captures_erasing(collection, [capture.pk])
    if selected_captures(collection).filter(page=capture.page_id).exists():
        having = Acquisition.objects.filter(pk__in=rows.values("acquisition"), collection=collection)
        for acquisition in having.defer(*Acquisition.LARGE_FIELDS):
            start_run(acquisition, JOB, acquisition.owner)
    rows.delete()


def on_pages_moved(page_ids: Sequence[UUID], source: Collection, **_: object) -> None:
    _erase_notes(source, Capture.objects.filter(page__in=page_ids))


def _erase_notes(collection: Collection, lost: QuerySet[Capture]) -> None:
    having = AcquiredPage.objects.filter(capture__in=lost).values("acquisition")
    Acquisition.objects.filter(pk__in=having, collection=collection).update(notes=[])
