"""The measures by which the regions of one page are judged."""

import re
from collections import Counter, defaultdict
from functools import cached_property
from itertools import accumulate, compress

from pageseg.dom.elements import HEADINGS
from pageseg.mining.main_text.headline import find_headline
from pageseg.mining.main_text.template import Template, title_print
from pageseg.mining.outline import Chunk, Cue, Outline, fingerprint

PARAGRAPH = 80
"""The length from which text reads as prose."""

_LINK_IS_NAME = frozenset({"pre", "dt", "th"})
_DATA = frozenset({"pre", "td", "th", "dt", "dd"})
_IDEOGRAPH = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_CHUNK_COST = 25
_NARROWED_SHARE = 0.8
_TEASER_CHUNKS, _TEASER_LENGTH = 6, 600
# How much less likely the main text is to lie within a region with this cue.
_DOUBT = {Cue.CAPTION: 0.5, Cue.ASIDE: 0.4, Cue.FURNITURE: 0.3, Cue.COMMENTS: 0.05}
_FAVOUR = {Cue.MAIN: 1.25}
_MOST_AGAINST = 400


class Evidence:
    def __init__(self, outline: Outline, template: Template) -> None:
        self.outline = outline
        self.template = template
        chunks = outline.chunks
        self.tags = [outline.regions[chunk.region].tag for chunk in chunks]
        self.lengths = [_length(chunk.text) for chunk in chunks]
        self.is_link = [chunk.linked > 0 and _is_link(chunk) for chunk in chunks]
        prints = [fingerprint(chunk.text) for chunk in chunks] if template.pages > 1 else [None] * len(chunks)
        self.is_frequent = list(map(template.frequent.__contains__, prints))
        self.is_constant = list(map(template.constant.__contains__, prints))
        self.is_recurring = list(map(template.recurring.__contains__, prints))
        if template.frequent and title_print(outline) not in template.frequent:
            self._clear_own_headline()
        self.values = [self._value(index) for index in range(len(chunks))]
        self._lengths_before = [0, *accumulate(self.lengths)]
        self.headline = find_headline(outline, _places(self.is_frequent), _places(self.is_constant))
        self.teasers = self._find_teasers()
        self.in_teasers = {
            n for box in self.teasers for n in range(outline.regions[box].first, outline.regions[box].end)
        }
        prose = [value if value > 0 and n not in self.in_teasers else 0 for n, value in enumerate(self.values)]
        self._prose_before = [0, *accumulate(prose)]
        self._slot_prose: defaultdict[int, float] = defaultdict(float)
        for chunk, value in zip(chunks, prose, strict=True):
            if value:
                self._slot_prose[outline.regions[chunk.region].slot] += value
        self.cues = [
            self._correct_cue(index) if region.cue or region.slot in template.furniture else region.cue
            for index, region in enumerate(outline.regions)
        ]
        self.scores = self._score_regions()

    def length(self, region: int) -> int:
        each = self.outline.regions[region]
        return self._lengths_before[each.end] - self._lengths_before[each.first]

    def prose(self, region: int) -> float:
        each = self.outline.regions[region]
        return self._prose_before[each.end] - self._prose_before[each.first]

    def holds(self, outer: int, inner: int) -> bool:
        one, other = self.outline.regions[outer], self.outline.regions[inner]
        return one.first <= other.first and other.end <= one.end

    @cached_property
    def best_region(self) -> int:
        """The region with the most prose and the least else, narrowed to the story where that holds most of it."""
        regions = self.outline.regions
        best = max(reversed(range(len(regions))), key=self.scores.__getitem__)
        enough = _NARROWED_SHARE * self.scores[best]
        for index in range(len(regions) - 1, best, -1):
            if self.scores[index] > max(enough, 0) and self.holds(best, index):
                has_headline = self.headline is not None and regions[index].first <= self.headline < regions[index].end
                if self.cues[index] is Cue.MAIN or has_headline:
                    return index
        return best

    def _clear_own_headline(self) -> None:
        """The day's most read stories are named on every page, and each still heads its own."""
        title = self.outline.title
        for index, chunk in enumerate(self.outline.chunks):
            if self.tags[index] in ("h1", "h2") and 2 * len(chunk.text) > len(title) > 30 and chunk.text in title:
                self.is_frequent[index] = self.is_constant[index] = False

    def _value(self, index: int) -> float:
        """Above zero for prose, below for links, labels and what the site repeats."""
        chunk, length, tag = self.outline.chunks[index], self.lengths[index], self.tags[index]
        if self.is_frequent[index]:
            return -min(length, 200) / 2 if self.is_constant[index] and tag not in _DATA else 0
        if self.is_link[index]:
            return 0 if tag in _LINK_IS_NAME else -min(length, PARAGRAPH) / 2
        own = length * (1 - chunk.linked / len(chunk.text))
        if tag in _DATA or tag in HEADINGS:
            return max(own - _CHUNK_COST, own / 4) if tag in _DATA else 0
        return max(own - _CHUNK_COST, -5 if tag != "p" else 1)

    def _find_teasers(self) -> set[int]:
        """Boxes that open with a link and say a few words about it: siblings of one kind, or under a heading."""
        regions = self.outline.regions
        # The link may be the first line of the paragraph itself.
        one_piece = {
            n
            for n, chunk in enumerate(self.outline.chunks)
            if chunk.linked > 15 and chunk.text.find("\n") == chunk.linked and self.tags[n] not in _DATA
        }
        found = [
            index
            for index, (_, tag, _, _, first, end, *_) in enumerate(regions)
            if (1 < end - first <= _TEASER_CHUNKS or (first in one_piece and end - first == 1))
            and tag not in ("tr", "dl", "ul", "ol", "section")
            and self.length(index) < _TEASER_LENGTH
            and (first in one_piece or self._opens_with_title_link(first))
            and not (self.headline is not None and first <= self.headline < end)
        ]
        kinds = Counter((regions[index].parent, regions[index].tag) for index in found)
        return {
            index
            for index in found
            if kinds[regions[index].parent, regions[index].tag] > 1
            or (self.tags[regions[index].first] in HEADINGS and self.is_link[regions[index].first])
        }

    def _opens_with_title_link(self, first: int) -> bool:
        return self._is_title_link(first) or (self.lengths[first] < _CHUNK_COST and self._is_title_link(first + 1))

    def _is_title_link(self, index: int) -> bool:
        tag, chunk = self.tags[index], self.outline.chunks[index]
        if tag in HEADINGS:
            return 2 * chunk.linked > len(chunk.text)
        return self.is_link[index] and self.lengths[index] > 15 and tag not in _DATA

    def _correct_cue(self, index: int) -> Cue:
        region = self.outline.regions[index]
        cue, prose = region.cue, self.prose(index)
        if region.tag == "p" and self._slot_prose[region.slot] > max(0.5 * self.prose(0), 1.5 * prose):
            # Whatever most of a page's paragraphs are called, they are its text.
            return cue if cue is Cue.COMMENTS else Cue.NONE
        if self.headline is not None and region.first <= self.headline < region.end:
            # A wrapper may be named after anything within it. One that holds the story is not furniture.
            return Cue.NONE if cue >= Cue.CAPTION and prose > 0.3 * self.prose(0) else cue
        if region.slot in self.template.furniture and prose < 3 * PARAGRAPH:
            return max(cue, Cue.FURNITURE)
        return cue

    def _score_regions(self) -> list[float]:
        parents = [region.parent for region in self.outline.regions]
        sums = [0.0] * len(parents)
        for chunk, value in zip(self.outline.chunks, self.values, strict=True):
            sums[chunk.region] += value
        doubts = [_DOUBT.get(cue, 1) for cue in self.cues]
        for index in range(len(parents) - 1, 0, -1):
            if doubts[index] < 1 or index in self.teasers:
                # It would be cut out of any larger region, so it counts only a little against that one.
                sums[parents[index]] -= min(self.length(index), _MOST_AGAINST) / 10
            else:
                sums[parents[index]] += sums[index] if sums[index] > -_MOST_AGAINST else -_MOST_AGAINST
        for index in range(1, len(parents)):
            if doubts[parents[index]] < doubts[index]:
                doubts[index] = doubts[parents[index]]
        return [total * doubt * _FAVOUR.get(cue, 1) for total, doubt, cue in zip(sums, doubts, self.cues, strict=True)]


def _places(flags: list[bool]) -> set[int]:
    return set(compress(range(len(flags)), flags))


def _is_link(chunk: Chunk) -> bool:
    """Nearly all link, or a link after a word of introduction, as in "Related: …"."""
    unlinked = len(chunk.text) - chunk.linked
    return unlinked < 0.3 * len(chunk.text) or (
        unlinked < chunk.linked and 0 < chunk.text.find(": ") >= unlinked - 3 < 30
    )


def _length(text: str) -> int:
    """In letters of English: an ideograph says as much as three."""
    return len(text) if text.isascii() else len(text) + 2 * len(_IDEOGRAPH.findall(text))
