"""Making the search entries of the pages that changed."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from uuid import UUID

from django.db import transaction

from extraction.search.models import SearchEntry, StaleEntry
from extraction.search.stale_entries import note_new_version
from extraction.site_templates.models import PageContent, SiteTemplate
from extraction.site_templates.page_strip import template_of
from extraction.site_templates.unread_captures import read_capture
from extraction.stored_pages import read_or_refuse
from jobs.progress import Progress, batches
from jobs.races import unless_erased
from jobs.set_aside import set_aside_on_failure
from jobs.stored_text import storable
from pageseg.mining.main_text.content import own_text
from pageseg.mining.main_text.template import NO_TEMPLATE, Template
from pageseg.mining.search.passages import passages_of
from repository.locks import lock_collections
from segmentations.truth import truth_or_stand_in


def update_entries(progress: Progress, collection_id: int) -> None:
    notes: dict[UUID, list[int]] = defaultdict(list)
    for note_id, page_id in StaleEntry.objects.filter(collection_id=collection_id).values_list("pk", "page_id"):
        notes[page_id].append(note_id)
    for page_ids in batches(list(notes), progress):
        contents = PageContent.objects.filter(pk__in=page_ids, collection=collection_id, page__taken_down=False)
        rows = SiteTemplate.objects.filter(pk__in=contents.values("template"))
        templates: dict[UUID | None, Template] = {row.pk: template_of(row) for row in rows}
        entries: list[SearchEntry] = []
        for content in list(contents.select_related("capture__page__collection").defer("paths", "terms")):
            with set_aside_on_failure(content.pk), unless_erased(content.capture):
                entries += filter(None, [_entry(content, templates.get(content.template_id, NO_TEMPLATE))])
        with transaction.atomic():
            lock_collections(collection_id)
            standing = set(contents.values_list("capture", flat=True))
            replace_entries(collection_id, page_ids, [entry for entry in entries if entry.capture_id in standing])
            for note_ids in batches([note_id for page_id in page_ids for note_id in notes[page_id]]):
                StaleEntry.objects.filter(pk__in=note_ids).delete()


def replace_entries(collection_id: int, page_ids: Sequence[UUID], entries: Sequence[SearchEntry]) -> None:
    """In the caller's transaction."""
    held = set(SearchEntry.objects.filter(page__in=page_ids, collection=collection_id).values_list("pk", flat=True))
    wanted = {entry.key for entry in entries}
    if held != wanted:
        SearchEntry.objects.filter(pk__in=held - wanted).delete()
        SearchEntry.objects.bulk_create(entry for entry in entries if entry.key not in held)
        note_new_version(collection_id)


def _entry(content: PageContent, template: Template) -> SearchEntry | None:
    capture = content.capture
    if (reading := read_capture(capture, read_or_refuse)) is None:
        return None
    labelled = truth_or_stand_in(capture)[0] if reading.layout else None
    kept = own_text(reading.outline, template)
    blocks, nested = labelled.blocks if labelled else (), capture.page.collection.nested_blocks
    found = passages_of(reading.outline, kept, reading.layout, blocks, nested=nested)
    title = storable(reading.outline.title)
    passages = [passage._replace(text=storable(passage.text)) for passage in found]
    digest = hashlib.sha256(json.dumps([str(capture.pk), title, passages]).encode()).digest()
    return SearchEntry(
        key=int.from_bytes(digest[:8], signed=True),
        page_id=content.page_id,
        collection_id=content.collection_id,
        capture=capture,
        title=title,
        passages=passages,
    )
