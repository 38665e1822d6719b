"""Reading a data set's pages and ground truth, to train on."""

import dataclasses
from collections.abc import Callable, Iterator
from pathlib import Path

from pageseg.capture import missing_parts
from pageseg.capture.origins import of_page
from pageseg.default_labels import default_label
from pageseg.errors import InputError
from pageseg.files.frames import with_frames
from pageseg.files.page_read import read_page
from pageseg.formats.data_set_read import read_items
from pageseg.formats.records import BEST, MANUAL, REFERENCE, Notice, PageRecord
from pageseg.layout import Layout
from pageseg.segmenters.learned.examples import Truth
from pageseg.sources import Browser, CaptureOptions

_OFFLINE = CaptureOptions(guard=None, layout_only=True)


def read_ground_truth(
    path: Path, on_notice: Callable[[Notice], None], keep_labels: bool = False
) -> Iterator[tuple[Layout, list[Truth]]]:
    return ((layout, truths) for _, layout, truths in read_true_pages(path, on_notice, keep_labels))


def read_true_pages(
    path: Path, on_notice: Callable[[Notice], None], keep_labels: bool = False
) -> Iterator[tuple[PageRecord, Layout, list[Truth]]]:
    """A page's references, else its best segmentations, else its people's. Archives are rendered, for their cues."""
    with Browser() as browser:
        for item in read_items(path):
            if isinstance(item, Notice):
                on_notice(item)
            elif isinstance(item, PageRecord):
                truths = _truths(item, keep_labels)
                layout = _layout(item, browser, on_notice) if truths else None
                if layout:
                    yield item, layout, truths
                else:
                    on_notice(Notice(item.place, "It lacks a layout or ground truth, and is left out."))


def html_of(page: PageRecord) -> str:
    """With its same-origin frames. Empty where it has neither HTML nor an archive."""
    html, archive = page.snapshot.html, page.snapshot.warc or page.mhtml
    if archive is None:
        return html or ""
    return (
        with_frames(html, "", lambda: read_page(archive, "page").archive())
        if html
        else read_page(archive, "page").text()
    )


def _truths(page: PageRecord, keep_labels: bool) -> list[Truth]:
    for kind in (REFERENCE, BEST, MANUAL):
        if records := [record for record in page.segmentations if record.kind == kind]:
            break
    return [
        Truth(
            [b if keep_labels else dataclasses.replace(b, label=default_label(b.label)) for b in record.blocks],
            record.granularity,
            "" if kind == MANUAL else record.name,
            bool(page.nested_blocks),
        )
        for record in records
    ]


def _layout(page: PageRecord, browser: Browser, on_notice: Callable[[Notice], None]) -> Layout | None:
    stored, archive = page.snapshot, page.mhtml or page.snapshot.warc
    if archive is None or (stored.layout and not stored.layout.is_bare):
        return stored.layout
    try:
        return missing_parts.complete(stored, of_page(read_page(archive, "page")), browser, _OFFLINE).layout
    except InputError as error:
        on_notice(Notice(page.place, f"Its archive was not rendered, so only its boxes count. {error}"))
        return stored.layout
