"""Names such as "Articles · example.org/news". They are made when asked for, from the pages that the viewer sees."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit
from uuid import UUID

from django.db.models import F, QuerySet, TextField, Window
from django.db.models.functions import Cast, Right, RowNumber
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.permissions import Viewer
from extraction.site_templates.models import PageContent
from extraction.site_templates.page_types import PAGE_TYPE_NAMES
from extraction.site_templates.visible_templates import visible_templates
from jobs.progress import batches
from pageseg.addresses import site_of
from pageseg.formats.records import UniqueNames
from pageseg.mining.phrases import WORD, title_parts
from repository.visibility import capture_filter

_SAMPLE = 30
_SHARED = 0.8
_DEEPEST_PATH = 3
_LONGEST_PART = 60


class _Page(NamedTuple):
    domain: str
    url: str
    title: str
    title_ends: list[str]
    type: str


def name_templates(viewer: Viewer, templates: Sequence[Any]) -> None:
    """Gives a `name` to each of some `visible_templates` of one collection."""
    if not templates:
        return
    # Only those of one site can come to the same name.
    sites = {_site(each.site) for each in templates}
    in_collection: QuerySet[Any] = visible_templates(viewer).filter(collection=templates[0].collection_id).order_by()
    domains = {each.pk: each.site for each in templates} | dict(in_collection.values_list("pk", "site"))
    rivals = {pk: site for pk in sorted(domains) if (site := _site(domains[pk])) in sites}
    samples, unique = _samples(viewer, list(rivals)), UniqueNames("{name} ({number})")
    names = {pk: unique.take(_name(site, samples[pk])) for pk, site in rivals.items()}
    for each in templates:
        each.name = names[each.pk]


def _site(domain: str) -> str:
    return site_of(f"//{domain}")


def _samples(viewer: Viewer, template_ids: list[UUID]) -> dict[UUID, list[_Page]]:
    """By the random end of their ids, since the first pages of a crawl are all of one section."""
    place = Window(RowNumber(), partition_by=F("template"), order_by=Right(Cast("pk", TextField()), 12))
    contents = PageContent.objects.filter(capture_filter(viewer, "capture__"), duplicate_of=None)
    samples: dict[UUID, list[_Page]] = defaultdict(list)
    for batch in batches(template_ids):
        chosen = contents.filter(template__in=batch).annotate(place=place).filter(place__lte=_SAMPLE)
        for row in chosen.values_list("template", "domain", "page__url", "page__title", "title_ends", "page_type"):
            samples[row[0]].append(_Page(*row[1:]))
    return samples


def _name(site: str, pages: list[_Page]) -> str:
    page_type = next(iter(_shared([[page.type] for page in pages], share=0.6)), "")
    address = _address(site, pages)
    letters = "".join(WORD.findall(address.casefold()))
    titles = _shared([[*map(str.strip, title_parts(page.title)), *page.title_ends] for page in pages])
    title = next((each for each in titles if any(word not in letters for word in WORD.findall(each.casefold()))), "")
    parts = [str(PAGE_TYPE_NAMES[page_type].many) if page_type in PAGE_TYPE_NAMES else "", address]
    parts.append(f"“{_short(title)}”" if title else "")
    return " · ".join(filter(None, parts)) or _("A shared template")


def _address(site: str, pages: list[_Page]) -> str:
    if not site:
        return ""
    host = next((each for each in _shared([[page.domain] for page in pages]) if _site(each) == site), site)
    paths = [[step for step in urlsplit(page.url).path.split("/") if step][:_DEEPEST_PATH] for page in pages]
    beginnings = _shared([["/".join(path[: depth + 1]) for depth in range(len(path))] for path in paths])
    return f"{host}/{_short(unquote(max(beginnings, key=len)))}" if beginnings else host


def _shared(pages: Sequence[Iterable[str]], share: float = _SHARED) -> list[str]:
    """The values that nearly all pages have, and at least two."""
    counts = Counter(value for values in pages for value in set(values) if value)
    return sorted(value for value, count in counts.items() if count >= max(2, share * len(pages)))


def _short(text: str) -> str:
    return Truncator("".join(filter(str.isprintable, " ".join(text.split())))).chars(_LONGEST_PART)
