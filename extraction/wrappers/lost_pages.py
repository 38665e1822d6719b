"""A wrapper quotes the pages that it was learned on, so it is learned again when one of them goes or comes back."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import QuerySet

from extraction.runs.lifecycle import start_run
from extraction.runs.selection import selected_captures
from extraction.site_templates.stale_templates import PARTS_WITH_TEXT
from extraction.wrappers.changing import JOB
from extraction.wrappers.models import ExtractedPage, StoredWrapper
from repository.models import Capture, Collection, Page


def on_captures_erasing(collection: Collection, capture_ids: Sequence[UUID], **_: object) -> None:
    _lose(collection.pk, Capture.objects.filter(pk__in=capture_ids))


def on_parts_erased(capture: Capture, parts: set[str], **_: object) -> None:
    if parts.intersection(PARTS_WITH_TEXT):
        on_captures_erasing(capture.page.collection, [capture.pk])
        if ExtractedPage.objects.filter(capture=capture).delete()[0]:
            _take_in(capture.page.collection, [capture.page_id])


def on_pages_moved(page_ids: Sequence[UUID], source: Collection, target: Collection, **_: object) -> None:
    _lose(source.pk, Capture.objects.filter(page__in=page_ids))
    _take_in(target, page_ids)


def on_takedown_changed(page: Page, **_: object) -> None:
    if page.taken_down:
        _lose(page.collection_id, page.captures.all())
    else:
        _take_in(page.collection, [page.pk])


def _lose(collection_id: int, lost: QuerySet[Capture]) -> None:
    quoting = StoredWrapper.learned_on.through.objects.filter(capture__in=lost).values("storedwrapper")
    for stored in StoredWrapper.objects.filter(pk__in=quoting, collection=collection_id).defer("learned"):
        _unlearn(stored)
        start_run(stored, JOB, stored.owner)


def _take_in(collection: Collection, page_ids: Sequence[UUID]) -> None:
    """Runs the wrappers that select one of the pages and have no row for it."""
    for stored in StoredWrapper.objects.filter(collection=collection).defer("learned"):
        selected = selected_captures(collection, **stored.selection).filter(page__in=page_ids)
        if not selected.exclude(pk__in=stored.rows.values("capture")).exists():
            continue
        # One that came as a file has no samples.
        if (samples := stored.learned_on.count()) and (samples < stored.samples or stored.shelved):
            _unlearn(stored)
        start_run(stored, JOB, stored.owner)


def _unlearn(stored: StoredWrapper) -> None:
    StoredWrapper.objects.filter(pk=stored.pk).update(learned="")
    stored.learned_on.clear()
    # Their keys are the names of fields, which come from the pages' labels.
    stored.rows.all().delete()
