"""A crawl's steps: which lead is next, the request for it, and the leads that its answer brings."""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from pageseg.addresses import origin_of
from pageseg.crawler import traps
from pageseg.crawler.failures import after_failure, is_outage, skipped
from pageseg.crawler.frontier import Frontier, Known
from pageseg.crawler.leads import UNASKED, Kind, Lead, State
from pageseg.crawler.listings import LARGEST_LISTING, is_xml_listing, read_listing
from pageseg.crawler.page_facts import PageFacts
from pageseg.crawler.plan import Plan
from pageseg.crawler.scope import Scope, file_lead, listing_lead, page_lead
from pageseg.crawler.spelling import Address, address_of, key_of
from pageseg.crawler.step import Pause, Step
from pageseg.errors import InputError
from pageseg.fetch.guard import Guard
from pageseg.fetch.polite import Fetcher, TooSoon
from pageseg.fetch.request import LARGEST_PAGE, Fetched
from pageseg.files.archive import HTML_TYPES, WHOLE_STATUSES, Resource
from pageseg.files.html_text import decode_html
from pageseg.files.kinds import kind_of
from pageseg.files.references import references_of
from pageseg.snapshot import Snapshot
from pageseg.translation import gettext as _
from pageseg.translation import grouped

MOST_FAILURES_IN_A_ROW = 10
_MOST_FAILURES_OF_OTHER_SITE = 3
_DEEPEST_NESTING = 4
"""Of sitemaps, and of style sheets."""
_NO_LISTINGS = ("image/", "video/", "audio/", "font/", "application/pdf")

Render = Callable[[Fetched, Guard], Snapshot]


class SiteDown(InputError):
    """The crawl can go on later."""


class _Diverted(Exception):
    """A redirect leads where the crawl has been, or does not go."""

    def __init__(self, state: State, target: str) -> None:
        self.state, self.target = state, target


class Crawler:
    def __init__(
        self,
        plan: Plan,
        frontier: Frontier,
        fetcher: Fetcher,
        guard: Guard,
        render: Render | None = None,
        with_files: bool = True,
    ) -> None:
        """The fetcher needs a `patience`, so that a long wait comes back as a `Pause`."""
        self._plan, self._frontier, self._fetcher, self._render = plan, frontier, fetcher, render
        self._scope = Scope(plan, guard)
        self._with_files = with_files and render is None
        self._failures: Counter[str] = Counter()
        self.pages = frontier.counts().get(State.PAGE, 0)

    def begin(self) -> None:
        starts = [replace(page_lead(address_of(start), 0, ""), kind=Kind.START) for start in self._plan.starts]
        self._frontier.save(self._new_among(map(self._scope.judged, starts)), {})

    def step(self) -> Step | Pause | None:
        """Makes one request, and saves nothing. None once the crawl has ended."""
        lead = self._frontier.first_waiting()
        if lead is None or (lead.rank and self._plan.max_pages is not None and self.pages >= self._plan.max_pages):
            return None
        if (seconds := lead.not_before - time.time()) > 0:
            return Pause(seconds, lead.url)
        try:
            step = self._probe(lead) if lead.kind == Kind.PROBE else self._visit(lead)
        except TooSoon as error:
            return Pause(error.seconds, lead.url)
        step.found = self._new_among(step.found, step.lead)
        return step

    def save(self, step: Step) -> None:
        self._frontier.save([step.lead, *step.found], step.notes)
        self.pages += step.lead.state == State.PAGE

    def _visit(self, lead: Lead) -> Step:
        step, origin = Step(lead), origin_of(lead.url)
        is_foreign_file = lead.kind == Kind.FILE and address_of(origin).site != lead.home
        if is_foreign_file and self._failures[origin] >= _MOST_FAILURES_OF_OTHER_SITE:
            return Step(skipped(lead, State.FAILED, _("Its site has stopped answering.")))
        # In the frontier, since each job of a server's crawl has a crawler of its own.
        outage = key_of("outage", origin)
        failures = int(self._frontier.note(outage) or -1)
        if failures >= MOST_FAILURES_IN_A_ROW:
            self._frontier.save([], {outage: "0"})
            message = _("%(site)s has failed %(times)s times in a row. Go on with the crawl when it is back.")
            raise SiteDown(message % {"site": origin, "times": failures})
        try:
            self._take(step, self._fetch(step))
        except _Diverted as diverted:
            detail = _("It leads to %(url)s.") % {"url": diverted.target}
            step.lead = skipped(lead, diverted.state, detail)
            if diverted.state == State.REDIRECT:
                step.lead = replace(lead, state=State.REDIRECT, detail=detail)
            step.found.clear()
        except TooSoon:
            raise
        except InputError as error:
            step = Step(after_failure(lead, error, may_retry=not is_foreign_file))
            if is_outage(error):
                self._failures[origin] += 1
                # Only a site that has given a page, and only by pages that had not failed before.
                if failures >= 0 and lead.kind != Kind.FILE and not lead.tries:
                    step.notes[outage] = str(failures + 1)
                return step
        del self._failures[origin]
        if failures > 0 or (failures and step.page):
            step.notes[outage] = "0"
        return step

    def _fetch(self, step: Step) -> Fetched:
        lead = step.lead
        passed = {lead.key}

        def on_redirect(redirect: Fetched, target: str) -> None:
            step.answers.append(redirect)
            onward = self._scope.redirected(lead, target)
            if onward.key in passed:
                return
            passed.add(onward.key)
            if onward.state != State.WAITING:
                raise _Diverted(onward.state, target)
            known = self._frontier.known([onward.key]).get(onward.key)
            if known and known.state != State.WAITING and known.state not in UNASKED:
                raise _Diverted(State.REDIRECT, target)
            step.found.append(replace(onward, state=State.REDIRECT))

        def wants(content_type: str) -> bool:
            if lead.kind == Kind.PAGE:
                return _media_type(content_type) in (*HTML_TYPES, "")
            return not _media_type(content_type).startswith(
                ("video/", "audio/") if lead.kind == Kind.FILE else _NO_LISTINGS
            )

        max_bytes = LARGEST_PAGE if lead.kind in (Kind.PAGE, Kind.FILE) else LARGEST_LISTING
        guard = self._scope.guard_for(lead)
        return self._fetcher.fetch(lead.url, guard, max_bytes=max_bytes, wants=wants, on_redirect=on_redirect)

    def _take(self, step: Step, answer: Fetched) -> None:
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
                listing_lead(each, lead.depth, lead.home, lead.steps + 1) for each in _addresses(listing.sitemaps)
            )

    def _take_page(self, step: Step, answer: Fetched) -> None:
        lead = step.lead
        if len(answer.body) > LARGEST_PAGE:
            message = _("%(url)s is over %(limit)s bytes. Use a smaller page.")
            step.lead = skipped(lead, State.TOO_LARGE, message % {"url": answer.url, "limit": grouped(LARGEST_PAGE)})
            return
        page, snapshot = self._read(lead, answer)
        if original := self._frontier.note(digest := page.digest):
            step.lead = skipped(lead, State.REPEATED, original)
            return
        step.lead = replace(lead, state=State.PAGE, url=page.address.url)
        step.page, step.address, step.snapshot = answer, page.address.url, snapshot
        step.answers.append(answer)
        step.notes[digest] = page.address.url
        step.found += self._leads_from(step, page)
        if not lead.home and not self._plan.is_too_deep(1):
            sitemaps = self._fetcher.robots(answer.url, self._scope.guard_for(lead)).sitemaps
            step.found += (listing_lead(each, 1, page.address.site) for each in _addresses(sitemaps, answer.url))

    def _leads_from(self, step: Step, page: PageFacts) -> list[Lead]:
        lead, site = step.lead, page.address.site
        known = self._frontier.known([link.key for link in page.links])
        new = [
            link
            for link in page.links
            if link.key != page.address.key and _is_open(known.get(link.key), lead.depth + 1)
        ]
        judged = [self._scope.judged(page_lead(link, lead.depth + 1, site)) for link in new]
        leads = [each for each in judged if each.state != State.WAITING]
        wanted = [link for link, each in zip(new, judged, strict=True) if each.state == State.WAITING]
        if page.is_nofollow:
            leads += (replace(each, state=State.NOFOLLOW) for each in judged if each.state == State.WAITING)
        else:
            leads += traps.leads_from(step, page, wanted, self._frontier)
        # A frame of the same site is a page, so that its links are followed and it is asked for once.
        frames = [frame for frame in page.frames if frame.site == site and lead.steps < _DEEPEST_NESTING]
        framed = [replace(page_lead(frame, lead.depth, site), steps=lead.steps + 1) for frame in frames]
        framed = [each for each in map(self._scope.judged, framed) if each.state == State.WAITING]
        taken = {each.key for each in framed}
        files = [url for url in page.files if not taken or _key_or_none(url) not in taken]
        return [*framed, *leads, *_file_leads(files, site, 0)]

    def _read(self, lead: Lead, answer: Fetched) -> tuple[PageFacts, Snapshot | None]:
        snapshot = self._render(answer, self._scope.guard_for(lead)) if self._render else None
        html = snapshot.html if snapshot and snapshot.html else decode_html(answer.body, answer.content_type)
        return PageFacts(html, answer.url, has_routes=snapshot is not None, with_files=self._with_files), snapshot

    def _probe(self, lead: Lead) -> Step:
        def stay(_redirect: Fetched, target: str) -> None:
            if address_of(target).key != address_of(lead.url).key:
                raise _Diverted(State.REDIRECT, target)

        try:
            answer = self._fetcher.fetch(lead.url, self._scope.guard_for(lead), on_redirect=stay)
            return traps.conclude(lead, self._read(lead, answer)[0])
        except TooSoon:
            raise
        except InputError as error:
            if is_outage(error) and (again := after_failure(lead, error, may_retry=True)).state == State.WAITING:
                return Step(again)
        except _Diverted:
            pass
        return traps.conclude(lead, None)

    def _new_among(self, leads: Iterable[Lead], own: Lead | None = None) -> list[Lead]:
        """Of several with one key, the first counts. A redirect's target is settled, though it was waiting."""
        distinct: dict[str, Lead] = {}
        for lead in leads:
            distinct.setdefault(lead.key, lead)
        if own:
            distinct.pop(own.key, None)
        known = self._frontier.known(distinct) if distinct else {}
        return [
            lead
            for key, lead in distinct.items()
            if key not in known
            or lead.state == State.REDIRECT
            or (lead.state == State.WAITING and _is_open(known[key], lead.depth))
        ]


def _is_open(known: Known | None, depth: int) -> bool:
    """Whether a way to it at this depth changes anything."""
    return known is None or known.state in UNASKED or (known.state == State.WAITING and depth < known.depth)


def _media_type(content_type: str) -> str:
    return Resource("", b"", content_type).media_type


def _is_page(answer: Fetched) -> bool:
    if not (media_type := _media_type(answer.content_type)):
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
