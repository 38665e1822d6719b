"""Learning a template from pages that share it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import TypeVar

from pageseg.mining.clustering import paths_of
from pageseg.mining.main_text.evidence import PARAGRAPH, Evidence
from pageseg.mining.main_text.template import Template, title_print
from pageseg.mining.outline import Cue, Outline, fingerprint

T = TypeVar("T")

_SAMPLE = 60
_FREQUENT_SHARE = 0.2
_FURNITURE_REPEATED = 0.8
_FEWEST_OF_A_LAYOUT = 3
_FEWEST_TO_TRUST_LINKS = 5
_CLOSING_SENTENCES = 4
_PARTS_OF_A_STORY = frozenset({"p", "blockquote", "pre", "ul", "ol"})


def sample(pages: Sequence[T]) -> list[T]:
    """Enough of a cluster's pages to learn from, evenly spread."""
    count = min(len(pages), _SAMPLE)
    return [pages[index * len(pages) // count] for index in range(count)]


def learn_template(pages: Sequence[Outline]) -> Template:
    """`pages` share a template, and none is a duplicate of another."""
    paths = Counter(path for page in pages for path in paths_of(page).paths.tolist())
    template = Template(len(pages), frozenset(path for path, count in paths.items() if 2 * count > len(pages)))
    if len(pages) < 2:
        return template
    chunks = Counter(each for page in pages for each in {fingerprint(chunk.text) for chunk in page.chunks})
    chunks.update(map(title_print, pages))
    frequent = frozenset(each for each, count in chunks.items() if count > max(1, _FREQUENT_SHARE * len(pages)))
    constant = frozenset(each for each in frequent if 2 * chunks[each] >= len(pages))
    template = replace(template, frequent=frequent, constant=constant)
    evidence = [Evidence(page, template) for page in pages]
    best = [page.best_region for page in evidence]
    return replace(
        template,
        recurring=_closing_sentences(evidence, best, chunks),
        furniture=_furniture_slots(evidence),
        bodies=_body_slots(evidence, best),
    )


def _closing_sentences(pages: Sequence[Evidence], bests: Sequence[int], holders: Counter[int]) -> frozenset[int]:
    """What ends several stories. A story that is itself on several pages tells nothing."""
    endings: Counter[int] = Counter()
    for page, best in zip(pages, bests, strict=True):
        region = page.outline.regions[best]
        sentences = [
            fingerprint(page.outline.chunks[n].text)
            for n in range(region.first, region.end)
            if page.lengths[n] >= PARAGRAPH / 2 and not page.is_link[n] and not page.is_constant[n]
        ]
        if 2 * sum(holders[each] > 1 for each in sentences) < len(sentences):
            endings.update(set(sentences[-_CLOSING_SENTENCES:]))
    return frozenset(each for each, count in endings.items() if count > 1)


def _furniture_slots(pages: Sequence[Evidence]) -> frozenset[int]:
    """Regions that most pages have, and whose text is nearly all repeated or linked, though it may change."""
    holders: Counter[int] = Counter()
    length, repeated, linked = (defaultdict[int, int](int) for _ in range(3))
    for page in pages:
        regions = page.outline.regions
        repeated_here, linked_here = [0] * len(regions), [0] * len(regions)
        for index, chunk in enumerate(page.outline.chunks):
            if page.is_constant[index]:
                repeated_here[chunk.region] += page.lengths[index]
            elif (page.is_link[index] or index in page.in_teasers) and index != page.headline:
                linked_here[chunk.region] += page.lengths[index]
        for index in range(len(regions) - 1, 0, -1):
            parent, tag, _, slot, first, end, _ = regions[index]
            repeated_here[parent] += repeated_here[index]
            linked_here[parent] += linked_here[index]
            if end - first > 1 and tag not in ("tr", "table", "dl"):
                length[slot] += page.length(index)
                repeated[slot] += repeated_here[index]
                linked[slot] += linked_here[index]
        holders.update({region.slot for region in regions})
    return frozenset(
        slot
        for slot, total in length.items()
        if 2 * holders[slot] > len(pages)
        and (repeated[slot] or holders[slot] == len(pages) >= _FEWEST_TO_TRUST_LINKS)
        and repeated[slot] + linked[slot] > _FURNITURE_REPEATED * total
    )


def _body_slots(pages: Sequence[Evidence], bests: Sequence[int]) -> frozenset[int]:
    """The innermost slot that holds the best region on most pages and seldom misses it, and those of rarer layouts."""
    voters = [(page, best) for page, best in zip(pages, bests, strict=True) if page.scores[best] > 0]
    held = [{region.slot for region in page.outline.regions} for page, _ in voters]
    ballots = [_slots_around(page, best) for page, best in voters]
    holders, hits = Counter(chain.from_iterable(held)), Counter(chain.from_iterable(ballots))
    depths = {slot: depth for ballot in ballots for slot, depth in ballot.items()}
    reliable = {slot for slot, count in hits.items() if count >= 0.75 * holders[slot]}
    agreed = [slot for slot in sorted(reliable) if 2 * hits[slot] > len(voters)]
    usual = max(agreed, key=depths.__getitem__, default=None)
    # A page that has the usual slot, and its best region elsewhere, shows a mistake and not another layout.
    others = Counter(
        slot
        for ballot, slots in zip(ballots, held, strict=True)
        if usual in ballot or usual not in slots
        for slot in reliable.intersection(ballot).difference(agreed)
    )
    bodies = {slot for slot, count in others.items() if count >= max(_FEWEST_OF_A_LAYOUT, 0.2 * len(voters))}
    return frozenset(bodies if usual is None else {usual, *bodies})


def _slots_around(page: Evidence, best: int) -> dict[int, int]:
    """The depth of each slot that occurs once, and holds the best region or most of its worth."""
    regions = page.outline.regions
    counts = Counter(region.slot for region in regions)
    depths, found = [0] * len(regions), {}
    first, end = regions[best].first, regions[best].end
    for index, region in enumerate(regions[1:], 1):
        # Only regions that overlap the best one can qualify, and their ancestors overlap it too.
        if region.end < first or region.first > end:
            continue
        depths[index] = depths[region.parent] + 1
        if (
            counts[region.slot] == 1
            and region.tag not in _PARTS_OF_A_STORY
            and page.cues[index] is not Cue.COMMENTS
            and (page.holds(index, best) or (page.holds(best, index) and page.scores[index] > 0.8 * page.scores[best]))
        ):
            found[region.slot] = depths[index]
    return found
