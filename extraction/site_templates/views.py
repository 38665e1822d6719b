from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.permissions import Action, requires
from extraction.site_templates.models import ChangedPage
from extraction.site_templates.page_strip import content_of
from extraction.site_templates.page_types import PAGE_TYPE_NAMES
from extraction.site_templates.stale_templates import BACKLOG
from extraction.site_templates.template_names import name_templates
from extraction.site_templates.unread_captures import unread_captures
from extraction.site_templates.visible_templates import (
    template_or_404,
    visible_contents,
    visible_duplicates,
    visible_templates,
)
from jobs.service import latest_job
from pageseg.mining.main_text.extract import Options
from repository.list_pages import slice_of
from repository.visibility import capture_or_404, collection_or_404, page_filter

_PREVIEWS = 4


@requires(Action.READ)
def collection_templates(request: HttpRequest, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    contents = visible_contents(request.user).filter(collection=collection)
    templates = visible_templates(request.user).filter(collection=collection)
    shown = Paginator(templates, 10).get_page(request.GET.get("page"))
    name_templates(request.user, list(shown))
    is_behind = ChangedPage.objects.filter(collection_id=collection.pk).exists()
    context = {
        "collection": collection,
        "shown": shown,
        "templates": [(each, contents.filter(template=each).order_by("-pk")[:_PREVIEWS]) for each in shown],
        "lone": contents.filter(template=None).count(),
        "lone_previews": contents.filter(template=None).order_by("-pk")[:_PREVIEWS],
        "duplicates": visible_duplicates(request.user).filter(collection=collection).count(),
        "unread": unread_captures(page_filter(request.user, "page__"), [collection.pk]),
        "is_behind": is_behind,
        "job": latest_job(BACKLOG.kind, collection.pk) if is_behind else None,
    }
    return render(request, "site_templates/collection.html", context)


@requires(Action.READ)
def template_pages(request: HttpRequest, template_id: UUID) -> HttpResponse:
    template = template_or_404(request.user, template_id)
    name_templates(request.user, [template])
    pages = slice_of(request, visible_contents(request.user).filter(template=template))
    context = {"collection": template.collection, "template": template, "slice": pages}
    return render(request, "site_templates/pages.html", context)


@requires(Action.READ)
def lone_pages(request: HttpRequest, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    pages = slice_of(request, visible_contents(request.user).filter(collection=collection, template=None))
    return render(request, "site_templates/pages.html", {"collection": collection, "slice": pages})


@requires(Action.READ)
def duplicate_pages(request: HttpRequest, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    pages = slice_of(request, visible_duplicates(request.user).filter(collection=collection))
    return render(
        request, "site_templates/pages.html", {"collection": collection, "slice": pages, "of_duplicates": True}
    )


@requires(Action.READ)
def capture_content(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    capture = capture_or_404(request.user, capture_id)
    row, areas = content_of(capture, Options())
    content = visible_contents(request.user).filter(page=capture.page).first()
    template_id = content.template_id if content else None
    templates = list(visible_templates(request.user).filter(pk=template_id)) if template_id else []
    name_templates(request.user, templates)
    context = {
        "capture": capture,
        "paragraphs": row["text"].splitlines(),
        "facts": _facts(row),
        "language": row.get("language", ""),
        "areas": areas,
        "content": content,
        "template": templates[0] if templates else None,
    }
    return render(request, "site_templates/capture.html", context)


def _facts(row: dict[str, Any]) -> list[tuple[str, object]]:
    page_type = PAGE_TYPE_NAMES.get(row.get("type", ""))
    facts = [
        (_("Title"), row.get("title")),
        (_("Author"), row.get("author")),
        (_("Date"), row.get("date")),
        (_("Site"), row.get("site")),
        (_("Language"), row.get("language")),
        (_("Type"), page_type and page_type.one),
    ]
    return [(name, value) for name, value in facts if value]
