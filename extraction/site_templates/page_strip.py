"""A stored page without its template."""

from typing import Any

from extraction.site_templates.models import PageContent, SiteTemplate
from extraction.stored_pages import read_or_refuse
from pageseg.mining.main_text.template import NO_TEMPLATE
from pageseg.mining.outline.boxes import Box
from pageseg.mining.site_templates import Template, own_text, render
from pageseg.mining.site_templates.template_file import template_from_json
from repository.models import Capture
from repository.page_work import PageWork


def template_of(row: SiteTemplate | None) -> Template:
    return template_from_json(row.learned) if row else NO_TEMPLATE


def content_of(capture: Capture) -> tuple[str, list[Box]]:
    """The text and the areas of any version of a page, by the page's present template."""
    content = PageContent.objects.filter(page_id=capture.page_id).select_related("template").first()
    learned = content.template.learned if content and content.template else None
    markup = next((part for part in ("html", "warc") if getattr(capture, part)), "source")
    text, areas = _stripped.answer(("layout", markup), capture, learned=learned)
    return text, list(map(tuple, areas))


@PageWork
def _stripped(capture: Capture, learned: dict[str, Any] | None) -> tuple[str, list[Box]]:
    if (reading := read_or_refuse(capture)) is None:
        return "", []
    kept = own_text(reading.outline, template_from_json(learned) if learned else NO_TEMPLATE)
    return render(reading.outline, kept), reading.areas(kept)
