"""Learning a template from pages that share it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from pageseg.mining.clustering import paths_of
from pageseg.mining.outline import Cue, Outline, fingerprint
from pageseg.mining.site_templates.evidence import Evidence
from pageseg.mining.site_templates.template import Template

T = TypeVar("T")

_SAMPLE = 60
_FREQUENT_SHARE = 0.2
_FURNITURE_REPEATED = 0.8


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
    frequent = frozenset(each for each, count in chunks.items() if count > max(1, _FREQUENT_SHARE * len(pages)))
    constant = frozenset(each for each in frequent if 2 * chunks[each] >= len(pages))
    template = replace(template, frequent=frequent, constant=constant)
    evidence = [Evidence(page, template) for page in pages]
    return replace(template, furniture=_furniture_slots(evidence), body=_body_slot(evidence))


def _furniture_slots(pages: Sequence[Evidence]) -> frozenset[int]:
    """Regions that most pages have, and whose text is nearly all repeated or linked, though it may change."""
    holders: Counter[int] = Counter()
    length: Counter[int] = Counter()
    repeated: Counter[int] = Counter()
    linked: Counter[int] = Counter()
    for page in pages:
        regions = page.outline.regions
        repeated_here, linked_here = [0] * len(regions), [0] * len(regions)
        for index, chunk in enumerate(page.outline.chunks):
            if page.is_constant[index]:
                repeated_here[chunk.region] += page.lengths[index]
            elif page.is_link[index] and index != page.headline:
                linked_here[chunk.region] += page.lengths[index]
        for index in range(len(regions) - 1, 0, -1):
            region = regions[index]
            repeated_here[region.parent] += repeated_here[index]
            linked_here[region.parent] += linked_here[index]
            if region.end - region.first > 1 and region.tag not in ("tr", "table", "dl"):
                length[region.slot] += page.length(index)
                repeated[region.slot] += repeated_here[index]
                linked[region.slot] += linked_here[index]
        holders.update({region.slot for region in regions})
    return frozenset(
        slot
        for slot, total in length.items()
        if 2 * holders[slot] > len(pages)
        and repeated[slot]
        and repeated[slot] + linked[slot] > _FURNITURE_REPEATED * total
    )


def _body_slot(pages: Sequence[Evidence]) -> int | None:
    """The innermost slot that holds the best region on most pages, and hardly ever misses it."""
    hits: Counter[int] = Counter()
    holders: Counter[int] = Counter()
    depths: dict[int, int] = {}
    voters = 0
    for page in pages:
        regions = page.outline.regions
        best = page.best_region()
        if page.scores[best] <= 0:
            continue
        voters += 1
        holders.update({region.slot for region in regions})
        counts = Counter(region.slot for region in regions)
        depth = [0] * len(regions)
        for index, region in enumerate(regions[1:], 1):
            depth[index] = depth[region.parent] + 1
            if (
                counts[region.slot] == 1
                and page.cues[index] is not Cue.COMMENTS
                and (
                    page.holds(index, best)
                    or (page.holds(best, index) and page.scores[index] > 0.9 * page.scores[best])
                )
            ):
                hits[region.slot] += 1
                depths[region.slot] = depth[index]
    agreed = [slot for slot, count in hits.items() if 2 * count > voters and count >= 0.75 * holders[slot]]
    return max(agreed, key=depths.__getitem__, default=None)
