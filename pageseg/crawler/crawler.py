"""A crawl's steps: which lead is next, and the request for it."""

import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from pageseg.address_keys import address_of, key_of
from pageseg.addresses import origin_of
from pageseg.crawler import facets, traps
from pageseg.crawler.failures import after_failure, is_outage, skipped
from pageseg.crawler.frontier import Frontier, is_open
from pageseg.crawler.harvest import Harvest, Render, media_type_of
from pageseg.crawler.leads import UNASKED, Kind, Lead, State
from pageseg.crawler.listings import LARGEST_LISTING
from pageseg.crawler.plan import Plan
from pageseg.crawler.scope import Scope, page_lead
from pageseg.crawler.step import Pause, Step
from pageseg.errors import InputError
from pageseg.fetch.guard import Guard
from pageseg.fetch.polite import Fetcher, TooSoon
from pageseg.fetch.request import LARGEST_PAGE, Fetched
from pageseg.files.archive import HTML_TYPES
from pageseg.translation import gettext as _

MOST_FAILURES_IN_A_ROW = 10
_MOST_FAILURES_OF_OTHER_SITE = 3
_NO_LISTINGS = ("image/", "video/", "audio/", "font/", "application/pdf")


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
        self._plan, self._frontier, self._fetcher = plan, frontier, fetcher
        self._scope = Scope(plan, guard)
        self._harvest = Harvest(plan, self._scope, frontier, fetcher, render, with_files)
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
        if lead.kind == Kind.PAGE and lead.home and facets.is_exhausted(address_of(lead.url), self._frontier):
            return Step(skipped(lead, State.TRAP, _("It combines filters whose combinations bring nothing new.")))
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
            self._harvest.take(step, self._fetch(step))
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
                return media_type_of(content_type) in (*HTML_TYPES, "")
            return not media_type_of(content_type).startswith(
                ("video/", "audio/") if lead.kind == Kind.FILE else _NO_LISTINGS
            )

        max_bytes = LARGEST_PAGE if lead.kind in (Kind.PAGE, Kind.FILE) else LARGEST_LISTING
        guard = self._scope.guard_for(lead)
        return self._fetcher.fetch(lead.url, guard, max_bytes=max_bytes, wants=wants, on_redirect=on_redirect)

    def _probe(self, lead: Lead) -> Step:
        def stay(_redirect: Fetched, target: str) -> None:
            if address_of(target).key != address_of(lead.url).key:
                raise _Diverted(State.REDIRECT, target)

        try:
            answer = self._fetcher.fetch(lead.url, self._scope.guard_for(lead), on_redirect=stay)
            return traps.conclude(lead, self._harvest.read(lead, answer)[0])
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
            or (lead.state == State.WAITING and is_open(known[key], lead.depth))
        ]
