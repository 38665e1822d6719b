"""Telling a long series from one with no end, and where the real pages of the latter run out.

No count of steps could do it, since real lists run to thousands of pages. So the crawl asks for a page far beyond any
real one. If that leads on still, the series has no end, and a page that looks like the far ones holds nothing.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from pageseg.address_keys import Address, address_of, is_spiral, key_of
from pageseg.crawler.frontier import Frontier
from pageseg.crawler.leads import Kind, Lead, State
from pageseg.crawler.page_facts import PageFacts, words_in
from pageseg.crawler.series import Series, is_dated, is_of_a_day, is_past, is_step, shape_of
from pageseg.crawler.step import Step

_STEPS_BEFORE_PROBE, _DATED_STEPS_BEFORE_PROBE = 10, 1
_MOST_HOLLOW, _MOST_HOLLOW_MONTHS, _MOST_HOLLOW_DAYS = 3, 24, 100
MOST_ENDLESS_STEPS = 1_000
"""For a series with no end whose pages never come to look like the far ones, and show no sign of being real."""
_FINITE = "finite"
_MOST_WORDS = 5_000


@dataclass(frozen=True)
class _FarPages:
    words: list[str]
    length: int
    links: list[str]
    """Of the first, its addresses. Of both, the shapes of those that they do not share, which any page makes up."""
    noise: int = 0
    """How many words tell the two apart."""
    is_erratic: bool = False
    """The links that they make up have no common shape, so they cannot be told from real ones."""

    def explains(self, page: PageFacts, new_links: Sequence[Address]) -> bool:
        return all(is_step(page.address, link) or shape_of(link) in self.links for link in new_links)

    def is_like(self, page: PageFacts, new_links: Sequence[Address]) -> bool:
        return (
            self.explains(page, new_links)
            and page.length <= 1.2 * self.length + self.noise + 2
            and len(page.words.symmetric_difference(self.words)) <= 2 * self.noise + 2 + 4 * is_dated(page.address)
        )


def leads_from(step: Step, page: PageFacts, links: Sequence[Address], frontier: Frontier) -> list[Lead]:
    """A lead for each of the page's new links, those into a trap marked so, and any probe that is due."""
    lead, here = step.lead, page.address
    probe_from, most_hollow = _STEPS_BEFORE_PROBE, _MOST_HOLLOW
    if is_dated(here):
        probe_from = _DATED_STEPS_BEFORE_PROBE
        most_hollow = _MOST_HOLLOW_DAYS if is_of_a_day(here) else _MOST_HOLLOW_MONTHS
    onward = [Series(here, link) for link in links if shape_of(link) == shape_of(here)]
    endless, probes = _endless_among(onward if lead.steps >= probe_from else [], lead, frontier)
    far = next(iter(endless.values()), None)
    is_hollow = far is not None and far.is_like(page, links)
    hollow_steps = lead.hollow_steps + 1 if is_hollow else 0
    is_real = far is not None and not far.is_erratic and not far.explains(page, links)
    has_run_out = hollow_steps >= most_hollow or (lead.steps >= MOST_ENDLESS_STEPS and not (is_real or is_past(here)))
    astray = _astray(step, page, links, frontier)

    def lead_to(link: Address) -> Lead:
        is_trap = link in astray or is_spiral(link)
        if shape_of(link) != shape_of(here):
            is_trap |= is_hollow
        elif endless and Series(here, link).name in endless:
            is_trap |= has_run_out
        steps = (lead.steps + 1, hollow_steps) if is_step(here, link) else (0, 0)
        state = State.TRAP if is_trap else State.WAITING
        return Lead(link.key, link.url, Kind.PAGE, state, lead.depth + 1, link.site, *steps)

    return [*probes, *map(lead_to, links)]


def _astray(step: Step, page: PageFacts, links: Sequence[Address], frontier: Frontier) -> set[Address]:
    """A site that answers any address with one page makes new ones of its relative links: /about/ has about/ again."""
    here = page.address.rest.partition("?")[0]
    folder = here[: here.rfind("/") + 1]
    tails = {link: link.rest.removeprefix(folder) for link in links if link.rest.startswith(folder)}
    if not any("/" in tail and here.endswith(f"/{tail}") for tail in tails.values()):
        return set()
    words = page.words - words_in(" ".join(tails.values()))
    name = key_of("astray", page.address.site, *sorted(tails.values()), *sorted(words))
    step.notes[name] = "1"
    return set(tails) if frontier.note(name) else set()


def _endless_among(onward: list[Series], lead: Lead, frontier: Frontier) -> tuple[dict[str, _FarPages], list[Lead]]:
    endless = {}
    probes: list[Lead] = []
    for name, series in {series.name: series for series in onward}.items():
        if verdict := frontier.note(name):
            endless[name] = _FarPages(**json.loads(verdict))
        elif not probes and not frontier.note(series.family):
            probes.append(_probe(series, series.far_addresses(), lead.home or series.link.site))
    return endless, probes


def _probe(series: Series, addresses: list[str], home: str, first: _FarPages | None = None) -> Lead:
    asked = {"page": series.page.url, "link": series.link.url, "then": addresses[1:], "first": first and asdict(first)}
    return Lead(key_of("probe", addresses[0]), addresses[0], Kind.PROBE, home=home, detail=json.dumps(asked))


def conclude(probe: Lead, far: PageFacts | None) -> Step:
    """`far` is None where the site has no such page."""
    asked = json.loads(probe.detail)
    series = Series(address_of(asked["page"]), address_of(asked["link"]))
    step = Step(replace(probe, state=State.PROBE, detail=""))
    onward = [link.url for link in far.links if series.leads_on(address_of(probe.url), link)] if far else []
    if far is None or not onward:
        if asked["then"]:
            step.found.append(_probe(series, asked["then"], probe.home))
        else:
            step.notes[series.family] = _FINITE
        return step
    words, links = sorted(far.words)[:_MOST_WORDS], [link.url for link in far.links]
    if asked["first"] is None:
        step.found.append(_probe(series, onward[-1:], probe.home, _FarPages(words, far.length, links)))
    else:
        first = _FarPages(**asked["first"])
        own, others = (
            {shape_of(address_of(url)) for url in urls}
            for urls in ({*links} - {*first.links}, {*first.links} - {*links})
        )
        noise = len(set(words).symmetric_difference(first.words))
        both = _FarPages(words, max(far.length, first.length), sorted(own | others), noise, own != others)
        step.notes[series.name] = json.dumps(asdict(both))
    return step
