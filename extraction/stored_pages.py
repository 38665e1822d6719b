"""A capture as HTML, as a parsed page or as the outline of what it shows, from the best part that it has."""

from dataclasses import dataclass

from django.conf import settings

from pageseg.errors import InputError
from pageseg.files.frames import with_frames
from pageseg.files.page_read import FilePage, read_page
from pageseg.layout import Layout
from pageseg.mining.main_text.extract import Options, ParsedPage, parse_layout, parse_page
from pageseg.mining.outline import Outline, outline_of_html, outline_of_layout
from pageseg.mining.outline.bare_layouts import with_texts
from pageseg.mining.outline.layout_match import holds_most
from repository import files
from repository.captures import load_layout
from repository.models import Capture


@dataclass(frozen=True)
class Reading:
    outline: Outline
    layout: Layout | None = None


def parse_capture(capture: Capture, options: Options, *, boxes: bool = False) -> ParsedPage | None:
    """Its HTML, as `mob template strip` reads it, or its layout where that says more. None where it has no text."""
    layout, url = load_layout(capture), capture.page.url
    shown = outline_of_layout(layout) if layout else Outline()
    try:
        page = parse_page(html_of(capture), url, options, layout if boxes else None)
    except InputError:
        if not shown.chunks:
            raise
    else:
        if page.outline.chunks and holds_most(page.outline, shown):
            return page
    return parse_layout(layout, url) if layout and shown.chunks else None


def read_or_refuse(capture: Capture) -> Reading | None:
    """For search: from its layout if it can, so that each passage has a place. None where it has no text."""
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
