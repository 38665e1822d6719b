"""A wrapper quotes the pages that it was learned on, so it is learned again when it loses one of them."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import QuerySet

from extraction.runs.lifecycle import start_run
from extraction.wrappers.changing import JOB
from extraction.wrappers.models import StoredWrapper
from repository.models import Capture, Collection, Page


def on_captures_erasing(collection: Collection, capture_ids: Sequence[UUID], **_: object) -> None:
    _learn_again(collection.pk, Capture.objects.filter(pk__in=capture_ids))


def on_pages_moved(page_ids: Sequence[UUID], source: Collection, **_: object) -> None:
    _learn_again(source.pk, Capture.objects.filter(page__in=page_ids))


def on_takedown_changed(page: Page, **_: object) -> None:
    if page.taken_down:
        _learn_again(page.collection_id, page.captures.all())


def _learn_again(collection_id: int, lost: QuerySet[Capture]) -> None:
    quoting = StoredWrapper.learned_on.through.objects.filter(capture__in=lost).values("storedwrapper")
    for stored in StoredWrapper.objects.filter(pk__in=quoting, collection=collection_id).defer("learned"):
        StoredWrapper.objects.filter(pk=stored.pk).update(learned="")
        stored.learned_on.clear()
        # Their keys are the names of fields, which come from the pages' labels.
        stored.rows.all().delete()
        start_run(stored, JOB, stored.owner)
