"""A capture as HTML or as an outline, from the best part that it has."""

from dataclasses import dataclass
from functools import cached_property

from django.conf import settings

from pageseg.files.frames import with_frames
from pageseg.files.page_read import FilePage, read_page
from pageseg.layout import Layout
from pageseg.mining.outline import Outline, outline_of_html, outline_of_layout
from pageseg.mining.outline.bare_layouts import with_texts
from pageseg.mining.outline.boxes import Box, areas_around, chunk_boxes
from repository import files
from repository.captures import load_layout
from repository.models import Capture


@dataclass(frozen=True)
class Reading:
    outline: Outline
    layout: Layout | None = None

    @cached_property
    def boxes(self) -> list[Box]:
        return chunk_boxes(self.outline, self.layout) if self.layout else []

    def areas(self, kept: list[int]) -> list[Box]:
        return areas_around(self.boxes, kept) if self.boxes else []


def read_or_refuse(capture: Capture) -> Reading | None:
    """None where it has no text."""
    reading = _read(capture)
    reading.outline.url = capture.page.url or reading.outline.url
    reading.outline.title = reading.outline.title or capture.page.title
    return reading if reading.outline.chunks else None


def _read(capture: Capture) -> Reading:
    layout = load_layout(capture)
    if layout and (outline := outline_of_layout(layout)).chunks:
        return Reading(outline, layout)
    html = html_of(capture)
    if layout and html:
        layout = with_texts(layout, html)
        texts = [node.text for node in layout.nodes if node.is_text]
        if 2 * sum(map(bool, texts)) > len(texts):
            return Reading(outline_of_layout(layout), layout)
    return Reading(outline_of_html(html))


def html_of(capture: Capture) -> str:
    """With its same-origin frames."""
    name = capture.warc or capture.source

    def archived() -> FilePage:
        return read_page(files.read(name), name, limits=settings.MOB_LIMITS)

    if not capture.html:
        return archived().text() if name else ""
    html = files.read(capture.html).decode()
    return with_frames(html, "", lambda: archived().archive()) if name else html
