"""Where a crawl may go, and with which guard."""

from dataclasses import replace
from functools import cache, lru_cache

from pageseg.address_keys import Address, address_of, key_of
from pageseg.addresses import web_address
from pageseg.crawler.leads import Kind, Lead, State
from pageseg.crawler.plan import Plan
from pageseg.fetch.guard import Guard


def page_lead(address: Address, depth: int, home: str) -> Lead:
    return Lead(address.key, address.url, depth=depth, home=home)


def listing_lead(address: Address, depth: int, home: str, steps: int = 0) -> Lead:
    """Its key is its own, since a page may link to it too, and it is then passed over as no page."""
    return Lead(key_of("listing", address.key), address.url, Kind.LISTING, depth=depth, home=home, steps=steps)


@lru_cache(maxsize=2**10)
def file_lead(url: str, home: str, steps: int) -> Lead:
    """It keeps its address as the page has it, by which a replay asks for it."""
    return Lead(key_of("file", address_of(url).key), web_address(url), Kind.FILE, home=home, steps=steps)


class Scope:
    def __init__(self, plan: Plan, guard: Guard) -> None:
        self._plan, self._guard = plan, guard
        self._starts = {address.site: address.url for address in map(address_of, (*plan.starts, *plan.hosts))}
        self._for_source = cache(guard.for_source)

    def judged(self, lead: Lead) -> Lead:
        """Skipped, where the plan keeps the crawl from the page. A start is needed for its links, included or not."""
        site = address_of(lead.url).site
        if lead.home not in ("", site) and site not in self._starts:
            return replace(lead, state=State.OTHER_SITE)
        if self._plan.excludes(lead.url) if lead.kind == Kind.START else not self._plan.wants(lead.url):
            return replace(lead, state=State.EXCLUDED)
        return replace(lead, state=State.TOO_DEEP) if self._plan.is_too_deep(lead.depth) else lead

    def redirected(self, lead: Lead, target: str) -> Lead:
        if lead.kind == Kind.FILE:
            return file_lead(target, lead.home, lead.steps)
        address = address_of(target)
        if lead.kind == Kind.LISTING:
            return listing_lead(address, lead.depth, lead.home, lead.steps)
        return self.judged(replace(lead, key=address.key, url=address.url))

    def guard_for(self, lead: Lead) -> Guard:
        """Only a site that the person named may be at a private address."""
        start = self._starts.get(lead.home or address_of(lead.url).site)
        return self._for_source(start) if start else self._guard
