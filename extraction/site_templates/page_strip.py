"""A stored page without its template. What is shown, dimmed, copied, downloaded and exported is all chosen here."""

from typing import Any, NamedTuple

from extraction.site_templates.models import PageContent, SiteTemplate
from extraction.stored_pages import parse_capture
from pageseg.mining.main_text.extract import MainText, Options, main_text_and_areas
from pageseg.mining.main_text.template import NO_TEMPLATE, Template
from pageseg.mining.outline import Outline
from pageseg.mining.outline.boxes import Box
from pageseg.mining.site_templates.template_file import template_from_json
from repository.models import Capture
from repository.page_work import PageWork

CHUNK_CHARACTERS = 2_000


class Content(NamedTuple):
    row: dict[str, Any]
    """The fields of `mob template strip`."""
    areas: list[Box]


def options_for(format_name: str, chunks: int | None = None) -> Options:
    """The format `chunks` is the text with chunks, of a usual size unless one is given."""
    if format_name == "chunks":
        return Options("text", chunks=CHUNK_CHARACTERS if chunks is None else chunks)
    return Options(format_name, chunks=chunks)


def template_of(row: SiteTemplate | None) -> Template:
    return template_from_json(row.learned) if row else NO_TEMPLATE


def outline_to_learn(capture: Capture) -> Outline | None:
    """Templates are learned from the outlines that they are taken out of."""
    page = parse_capture(capture, Options())
    return page.outline if page else None


def strip_capture(
    capture: Capture, template: Template, options: Options, *, boxes: bool = True
) -> tuple[MainText, list[Box]] | None:
    """With the areas that hold the text, or None where it has none. Areas and boxes need `boxes`."""
    page = parse_capture(capture, options, boxes=boxes)
    return main_text_and_areas(page, template, options) if page else None


def identity_of(capture: Capture) -> dict[str, str]:
    """What a row in a file starts with."""
    page = capture.page
    fields = {"url": page.url, "source_id": page.source_id, "page": str(page.pk), "capture": str(capture.pk)}
    return {name: value for name, value in fields.items() if value}


def content_of(capture: Capture, options: Options) -> Content:
    """Of any version of a page, by the page's present template."""
    content = PageContent.objects.filter(page_id=capture.page_id).select_related("template").first()
    learned = content.template.learned if content and content.template else None
    markup = next((part for part in ("html", "warc") if getattr(capture, part)), "source")
    asked = {"learned": learned, "output": options.format, "chunks": options.chunks}
    row, areas = _content.answer(("layout", markup), capture, **asked)
    return Content(row, list(map(tuple, areas)))


@PageWork
def _content(capture: Capture, learned: dict[str, Any] | None, output: str, chunks: int | None) -> Content:
    template = template_from_json(learned) if learned else NO_TEMPLATE
    found = strip_capture(capture, template, Options(output, chunks=chunks))
    if found is None:
        return Content({"text": ""} | ({} if chunks is None else {"chunks": []}), [])
    return Content(found[0].as_row(), found[1])
