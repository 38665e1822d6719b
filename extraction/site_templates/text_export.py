"""A collection's main text as JSON Lines, a page at a time. `segmentations/exchange/` runs it, and keeps the file."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from extraction.site_templates.models import PageContent, SiteTemplate
from extraction.site_templates.page_strip import identity_of, options_for, strip_capture, template_of
from extraction.site_templates.stale_templates import BACKLOG, PARTS_WITH_TEXT
from extraction.site_templates.unread_captures import read_capture
from jobs.progress import batches
from pageseg.errors import InputError
from pageseg.formats.destination import open_destination
from pageseg.formats.json_text import json_bytes
from pageseg.mining.main_text.extract import Options
from pageseg.mining.main_text.template import Template
from repository.locks import lock_captures
from repository.models import Capture, Collection
from repository.versions import SPEAKS_FOR_PAGE
from repository.visibility import is_shown, visible_captures
from segmentations.exchange.collection_export import ExportOptions, TextFormat, Track, Written
from segmentations.exchange.export_contents import ExportContents


def check_text_export(collection: Collection, options: ExportOptions) -> None:
    options_for(options.format, options.chunks)
    captures = _captures(collection, None).filter(SPEAKS_FOR_PAGE)
    if not captures.exclude(Q(**dict.fromkeys(PARTS_WITH_TEXT, ""))).exists():
        raise _no_text()


def export_text(
    collection: Collection,
    viewer: User | None,
    options: ExportOptions,
    path: Path,
    track: Track,
    contents: ExportContents | None,
) -> Written:
    with open_destination(path, ".jsonl") as destination, destination.document("pages.jsonl") as file:
        # Pages that have only just come would be missing, or keep their template.
        BACKLOG.finish_now([collection.pk])
        captures, written = _captures(collection, viewer), Written()
        ids = list(PageContent.objects.filter(capture__in=captures).order_by("pk").values_list("capture", flat=True))
        pages = (content for batch in batches(ids) for content in _held(captures, batch, contents))
        for row in _rows(track(pages, len(ids)), options_for(options.format, options.chunks)):
            file.write(json_bytes(row) + b"\n")
            written.captures += 1
        if not written.captures:
            raise _no_text()
        written.without_text = max(0, captures.values("page").distinct().count() - written.captures)
    return written


def _captures(collection: Collection, viewer: User | None) -> QuerySet[Capture]:
    """No viewer means the machine's owner."""
    captures = visible_captures(viewer) if viewer else Capture.objects.filter(page__taken_down=False)
    return captures.filter(is_shown(), page__collection=collection)


@transaction.atomic
def _held(captures: QuerySet[Capture], ids: Sequence[UUID], contents: ExportContents | None) -> list[PageContent]:
    """Under the locks, an erasure either came before and leaves no trace, or finds the contents that it spoils."""
    lock_captures(Capture.objects.filter(pk__in=ids))
    standing = PageContent.objects.filter(capture__in=captures.filter(pk__in=ids)).order_by("pk")
    found = list(standing.select_related("capture__page", "duplicate_of").defer("paths", "terms", "areas"))
    if contents:
        contents.add({content.capture_id: set() for content in found}, set(), set(), set())
    return found


def _rows(pages: Iterable[PageContent], options: Options) -> Iterator[dict[str, Any]]:
    @lru_cache(maxsize=256)
    def template(template_id: UUID | None) -> Template:
        return template_of(SiteTemplate.objects.filter(pk=template_id).first() if template_id else None)

    # A duplicate names only a page that is in the file, so that the rules of removal cover that name too.
    in_file: set[UUID] = set()
    for content in pages:
        strip = partial(strip_capture, template=template(content.template_id), options=options)
        if found := read_capture(content.capture, partial(strip, boxes=options.chunks is not None)):
            row: dict[str, Any] = identity_of(content.capture)
            row |= {"template": str(content.template_id)} if content.template_id else {}
            row |= found[0].as_row()
            if content.duplicate_of_id in in_file and (original := content.duplicate_of):
                row["duplicate_of"] = original.url or original.source_id or str(original.pk)
            in_file.add(content.pk)
            yield row


def _no_text() -> InputError:
    return InputError(_("No page of this collection has text. Capture some pages, or import them with their HTML."))


FORMATS = {
    name: TextFormat(title, check_text_export, export_text)
    for name, title in (
        ("text", gettext_lazy("Plain text")),
        ("markdown", "Markdown"),
        ("chunks", gettext_lazy("Chunks")),
    )
}
