"""What an answer brings a crawl: a page or a file to keep, and new leads."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from pageseg.address_keys import TOKEN, Address, address_of
from pageseg.addresses import origin_of
from pageseg.crawler import facets, traps
from pageseg.crawler.failures import skipped
from pageseg.crawler.frontier import Frontier, is_open
from pageseg.crawler.leads import Kind, Lead, State
from pageseg.crawler.listings import is_xml_listing, read_listing
from pageseg.crawler.page_facts import PageFacts
from pageseg.crawler.plan import Plan
from pageseg.crawler.scope import Scope, file_lead, listing_lead, page_lead
from pageseg.crawler.step import Step
from pageseg.errors import InputError
from pageseg.fetch.guard import Guard
from pageseg.fetch.polite import Fetcher
from pageseg.fetch.request import LARGEST_PAGE, Fetched
from pageseg.files.archive import HTML_TYPES, WHOLE_STATUSES, Resource
from pageseg.files.html_text import decode_html
from pageseg.files.kinds import kind_of
from pageseg.files.references import references_of
from pageseg.snapshot import Snapshot
from pageseg.translation import gettext as _
from pageseg.translation import grouped

_DEEPEST_NESTING = 4
"""Of sitemaps, frames and style sheets."""

Render = Callable[[Fetched, Guard], Snapshot]


class Harvest:
    def __init__(
        self, plan: Plan, scope: Scope, frontier: Frontier, fetcher: Fetcher, render: Render | None, with_files: bool
    ) -> None:
        self._plan, self._scope, self._frontier, self._fetcher = plan, scope, frontier, fetcher
        # A rendered page brings its files along.
        self._render, self._with_files = render, with_files and render is None

    def take(self, step: Step, answer: Fetched) -> None:
        lead = step.lead
        if answer.is_cut or answer.status not in WHOLE_STATUSES:
            step.lead = skipped(lead, State.NOT_A_PAGE, answer.content_type)
        elif lead.kind == Kind.FILE:
            self._take_file(step, answer)
        elif lead.kind != Kind.LISTING and _is_page(answer):
            self._take_page(step, answer)
        elif lead.kind == Kind.PAGE:
            step.lead = skipped(lead, State.NOT_A_PAGE, answer.content_type)
        else:
            self._take_listing(step, answer)

    def _take_file(self, step: Step, answer: Fetched) -> None:
        lead, resource = step.lead, Resource(answer.url, answer.body, answer.content_type)
        step.lead = replace(lead, state=State.FILE)
        step.answers.append(answer)
        if resource.media_type == "text/css" and lead.steps < _DEEPEST_NESTING:
            step.found += _file_leads(references_of(resource), lead.home, lead.steps + 1)

    def _take_listing(self, step: Step, answer: Fetched) -> None:
        lead = step.lead
        listing = read_listing(answer.body, answer.url, answer.content_type)
        step.answers.clear()
        step.lead = replace(lead, state=State.BAD_LISTING if listing.problem else State.LISTING, detail=listing.problem)
        pages = (page_lead(address, lead.depth, lead.home) for address in _addresses(listing.pages))
        step.found += map(self._scope.judged, pages)
        if lead.steps < _DEEPEST_NESTING:
            step.found += (
                listing_lead(each, lead.depth, lead.home, lead.steps + 1) for each in self._unread(listing.sitemaps)
            )

    def _unread(self, sitemaps: Iterable[str], base: str = "") -> list[Address]:
        """Without those that were read as starts."""
        addresses = _addresses(sitemaps, base)
        known = self._frontier.known([address.key for address in addresses])
        return [each for each in addresses if each.key not in known or known[each.key].state != State.LISTING]

    def _take_page(self, step: Step, answer: Fetched) -> None:
        lead = step.lead
        if len(answer.body) > LARGEST_PAGE:
            message = _("%(url)s is over %(limit)s bytes. Use a smaller page.")
            step.lead = skipped(lead, State.TOO_LARGE, message % {"url": answer.url, "limit": grouped(LARGEST_PAGE)})
            return
        page, snapshot = self.read(lead, answer)
        if original := self._frontier.note(digest := page.digest):
            step.lead = skipped(lead, State.REPEATED, original)
            # Relative links lead elsewhere from /docs/ than from /docs.
            plain = [link for link in page.links if "%3F" not in link.rest and not TOKEN.search(link.rest)]
            step.found += self._link_leads(step, page, plain)
            return
        step.lead = replace(lead, state=State.PAGE, url=page.address.url)
        step.page, step.address, step.snapshot = answer, page.address.url, snapshot
        step.answers.append(answer)
        step.notes[digest] = page.address.url
        step.found += self._leads_from(step, page)
        if not lead.home and not self._plan.is_too_deep(1):
            sitemaps = self._fetcher.robots(answer.url, self._scope.guard_for(lead)).sitemaps
            step.found += (listing_lead(each, 1, page.address.site) for each in self._unread(sitemaps, answer.url))

    def _link_leads(self, step: Step, page: PageFacts, links: Sequence[Address]) -> list[Lead]:
        lead, site = step.lead, page.address.site
        known = self._frontier.known([link.key for link in links])
        new = [link for link in links if link.key != page.address.key and is_open(known.get(link.key), lead.depth + 1)]
        judged = [self._scope.judged(page_lead(link, lead.depth + 1, site)) for link in new]
        leads = [each for each in judged if each.state != State.WAITING]
        wanted = [link for link, each in zip(new, judged, strict=True) if each.state == State.WAITING]
        if page.is_nofollow:
            leads += (replace(each, state=State.NOFOLLOW) for each in judged if each.state == State.WAITING)
        else:
            leads += traps.leads_from(step, page, wanted, self._frontier)
        step.notes |= facets.notes_on(page, wanted, self._frontier)
        return leads

    def _leads_from(self, step: Step, page: PageFacts) -> list[Lead]:
        lead, site = step.lead, page.address.site
        leads = self._link_leads(step, page, page.links)
        # A frame of the same site is a page, so that its links are followed and it is asked for once.
        frames = [frame for frame in page.frames if frame.site == site and lead.steps < _DEEPEST_NESTING]
        framed = [replace(page_lead(frame, lead.depth, site), steps=lead.steps + 1) for frame in frames]
        framed = [each for each in map(self._scope.judged, framed) if each.state == State.WAITING]
        taken = {each.key for each in framed}
        files = [url for url in page.files if not taken or _key_or_none(url) not in taken]
        return [*framed, *leads, *_file_leads(files, site, 0)]

    def read(self, lead: Lead, answer: Fetched) -> tuple[PageFacts, Snapshot | None]:
        snapshot = self._render(answer, self._scope.guard_for(lead)) if self._render else None
        html = snapshot.html if snapshot and snapshot.html else decode_html(answer.body, answer.content_type)
        return PageFacts(html, answer.url, has_routes=snapshot is not None, with_files=self._with_files), snapshot


def media_type_of(content_type: str) -> str:
    return Resource("", b"", content_type).media_type


def _is_page(answer: Fetched) -> bool:
    if not (media_type := media_type_of(answer.content_type)):
        return kind_of(answer.body, "") == "html"
    return media_type in HTML_TYPES and not is_xml_listing(answer.body)


def _addresses(urls: Iterable[str], base: str = "") -> list[Address]:
    found = []
    for url in urls:
        with suppress(InputError):
            found.append(address_of(origin_of(base) + url if base and url.startswith("/") else url))
    return found


def _key_or_none(url: str) -> str | None:
    return next((address.key for address in _addresses([url])), None)


def _file_leads(urls: Iterable[str], home: str, steps: int) -> list[Lead]:
    leads = []
    for url in urls:
        with suppress(InputError):
            leads.append(file_lead(url, home, steps))
    return leads
