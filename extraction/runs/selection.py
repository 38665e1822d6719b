"""Which of a collection's pages a run reads."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from extraction.site_templates.models import PageContent
from pageseg.errors import InputError
from repository.models import Capture, Collection, Page
from repository.versions import SPEAKS_FOR_PAGE, main_view_first

MAX_PAGES = 20_000
_FILTERS = ("url", "category", "template")


def selected_captures(
    collection: Collection, url: str = "", category: str = "", template: str = ""
) -> QuerySet[Capture]:
    """Each page's newest capture with HTML, in its main view if it can. By address, so a site's pages come together."""
    pages = Page.objects.filter(collection=collection, taken_down=False)
    if url:
        pages = pages.filter(url__icontains=url)
    if category:
        pages = pages.filter(category__slug=category)
    if template:
        pages = pages.filter(pk__in=PageContent.objects.filter(template_id=UUID(template)).values("page_id"))
    with_html = Capture.objects.filter(~Q(html="", warc="", source=""), SPEAKS_FOR_PAGE, page=OuterRef("pk"))
    chosen = pages.values(chosen=Subquery(main_view_first(with_html).values("pk")[:1]))
    captures = Capture.objects.filter(pk__in=chosen)
    return captures.select_related("page").order_by("page__url", "pk")


def checked_selection(collection: Collection, asked: Mapping[str, Any]) -> dict[str, str]:
    """The filters among what was asked. Refuses those that leave no page, or too many."""
    selection = {name: str(asked[name]) for name in _FILTERS if asked.get(name)}
    count = selected_captures(collection, **selection).count()
    if not count:
        raise nothing_selected()
    if count > MAX_PAGES:
        message = _("%(count)d pages are selected, and the limit is %(limit)d. Narrow the selection.")
        raise InputError(message % {"count": count, "limit": MAX_PAGES})
    return selection


def nothing_selected() -> InputError:
    return InputError(_("No page with HTML is selected. Widen the selection, or capture some pages first."))
