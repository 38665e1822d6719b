"""Bringing a collection's templates up to date. Each step commits as it goes, so a job that dies is resumed."""

from collections.abc import Sequence
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from extraction.site_templates.models import ChangedPage, PageContent, SiteTemplate, UnreadCapture
from extraction.site_templates.page_strip import outline_to_learn, strip_capture, template_of
from extraction.site_templates.signals import content_changed
from extraction.site_templates.stale_templates import PARTS_WITH_TEXT
from extraction.site_templates.template_assign import assign_templates, pack
from extraction.site_templates.unread_captures import read_capture
from jobs.progress import Progress, batches
from jobs.set_aside import set_aside_on_failure
from jobs.stored_text import storable
from pageseg.mining.clustering import paths_of
from pageseg.mining.duplicates import terms_of
from pageseg.mining.main_text.extract import Options
from repository.locks import lock_collections
from repository.models import Capture
from repository.versions import SPEAKS_FOR_PAGE, main_view_first


def refresh(collection_id: int, progress: Progress) -> None:
    notes = dict(ChangedPage.objects.filter(collection_id=collection_id).values_list("pk", "page_id"))
    if not notes:
        return
    changed = sorted(set(notes.values()))
    for page_ids in batches(changed, progress, _("Reading the pages")):
        _describe(collection_id, page_ids)
    progress.update(0, 0, _("Grouping the pages"))
    assign_templates(collection_id)
    waiting = PageContent.objects.filter(collection_id=collection_id, is_stripped=False).order_by("template")
    for page_ids in batches(list(waiting.values_list("pk", flat=True)), progress, _("Removing the templates")):
        _strip(collection_id, page_ids)
    for note_ids in batches(list(notes)):
        ChangedPage.objects.filter(pk__in=note_ids).delete()


def _describe(collection_id: int, page_ids: Sequence[UUID]) -> None:
    """Stores the paths and terms of each page's most trusted capture that has text, in its main view if it can."""
    captures = Capture.objects.filter(SPEAKS_FOR_PAGE, page__in=page_ids, page__collection=collection_id)
    captures = captures.select_related("page")
    UnreadCapture.objects.filter(capture__page__in=page_ids).delete()
    contents: dict[UUID, PageContent] = {}
    for capture in list(main_view_first(captures.exclude(Q(**dict.fromkeys(PARTS_WITH_TEXT, ""))))):
        with set_aside_on_failure(capture.page_id):
            if capture.page_id not in contents and (outline := read_capture(capture, outline_to_learn)):
                paths = paths_of(outline)
                contents[capture.page_id] = PageContent(
                    page_id=capture.page_id,
                    collection_id=collection_id,
                    capture=capture,
                    paths=pack(paths.paths),
                    terms=pack(terms_of(outline)),
                    domain=storable(paths.domain),
                    title_ends=[storable(end) for end in paths.title_ends],
                )
    with transaction.atomic():
        lock_collections(collection_id)
        standing = set(captures.values_list("pk", flat=True))
        contents = {page_id: content for page_id, content in contents.items() if content.capture_id in standing}
        if without_text := [page_id for page_id in page_ids if page_id not in contents]:
            PageContent.objects.filter(pk__in=without_text, collection=collection_id).delete()
            content_changed.send(PageContent, collection_id=collection_id, page_ids=without_text)
        PageContent.objects.bulk_create(
            contents.values(),
            update_conflicts=True,
            unique_fields=["page"],
            update_fields=["capture", "paths", "terms", "domain", "title_ends", "is_clustered", "is_stripped"],
        )


def _strip(collection_id: int, page_ids: Sequence[UUID]) -> None:
    contents = list(PageContent.objects.filter(pk__in=page_ids).select_related("capture__page").defer("paths", "terms"))
    rows = SiteTemplate.objects.filter(pk__in={content.template_id for content in contents if content.template_id})
    templates = {None: template_of(None)} | {row.pk: template_of(row) for row in rows}
    for content in contents:
        content.page_type, content.areas = "", []
        template = templates.get(content.template_id, templates[None])
        with set_aside_on_failure(content.pk):
            if found := read_capture(content.capture, partial(strip_capture, template=template, options=Options())):
                content.page_type, content.areas = found[0].type or "", found[1]
    with transaction.atomic():
        lock_collections(collection_id)
        for content in contents:
            PageContent.objects.filter(pk=content.pk, collection=collection_id).update(
                page_type=content.page_type, areas=content.areas, is_stripped=True
            )
        content_changed.send(PageContent, collection_id=collection_id, page_ids=page_ids)
