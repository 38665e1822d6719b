"""A stored page without its template."""

from extraction.site_templates.models import PageContent, SiteTemplate
from extraction.stored_pages import read_capture
from pageseg.mining.outline.boxes import Box
from pageseg.mining.site_templates import Template, own_text, render
from pageseg.mining.site_templates.template import NO_TEMPLATE
from pageseg.mining.site_templates.template_file import template_from_json
from repository.models import Capture


def template_of(row: SiteTemplate | None) -> Template:
    return template_from_json(row.learned) if row else NO_TEMPLATE


def content_of(capture: Capture) -> tuple[str, list[Box]]:
    """The text and the areas of any version of a page, by the page's present template."""
    if (reading := read_capture(capture)) is None:
        return "", []
    content = PageContent.objects.filter(page_id=capture.page_id).select_related("template").first()
    kept = own_text(reading.outline, template_of(content.template if content else None))
    return render(reading.outline, kept), reading.areas(kept)
