"""Cards: elements that stand side by side, are built alike, and are each about a thing of their own."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from urllib.parse import urldefrag

from pageseg.dom.cues import declared_label
from pageseg.mining.acquisition.text import Element, Fragment, Line, Text
from pageseg.mining.values import PRICE

MOST_TEXTS = 150
"""In one card."""

ALIKE = 0.45
_LONGEST_PRICE = 60
_DIGIT = re.compile(r"\d")
_WORD = re.compile(r"[^\W\d_]{3}")
_NO_PAGE = ("javascript:", "mailto:", "tel:")

Shape = frozenset[tuple[str, ...]]


def is_alike(one: Shape, other: Shape, least: float = ALIKE) -> bool:
    shared = len(one & other)
    return shared >= least * (len(one) + len(other) - shared)


def leads_away(element: Element) -> str:
    """The address of its link, unless that stays on the page."""
    address = (element.address or "").strip()
    return "" if address.startswith("#") or address.lower().startswith(_NO_PAGE) else address


class Texts:
    """A page's text nodes in order, with sums that say at once what any element holds."""

    def __init__(self, text: Text) -> None:
        self.elements = text.elements
        self.all = [line.fragment(run.start, run.end) for line in text.lines for run in line.runs]
        self.holders = [run.element for line in text.lines for run in line.runs]
        self.is_price = [is_price for line in text.lines for is_price in _prices(line)]
        self.spans: dict[Element, range] = {}
        for index, element in enumerate(self.holders):
            self._widen(element, range(index, index + 1))
        self.linked = set[Element]()
        for element in reversed(text.elements):
            if element.address and leads_away(element):
                self.linked.add(element)
            if element.parent and element in self.linked:
                self.linked.add(element.parent)
            if element.parent and element in self.spans:
                self._widen(element.parent, self.spans[element])
        self._lengths = [0, *accumulate(part.end - part.start for part in self.all)]
        self._prices = [0, *accumulate(self.is_price)]
        self.headline = next((index for index, element in enumerate(self.holders) if element.heading == 1), -1)
        self.is_furniture = self._furniture()
        self._furnished = [0, *accumulate(self.is_furniture)]

    def _widen(self, element: Element, by: range) -> None:
        span = self.spans.setdefault(element, by)
        if span is not by:
            self.spans[element] = range(min(span.start, by.start), max(span.stop, by.stop))

    def _furniture(self) -> list[bool]:
        """Menus and footers. Such a name on what holds the headline, or most of the text, says something else."""
        marks = [False] * len(self.all)
        for element in self.elements:
            span = self.spans.get(element)
            if span and not marks[span.start] and len(span) > 1 and is_furniture(element):
                is_declared = element.tag in ("nav", "footer") and len(span) < 0.9 * len(marks)
                if is_declared or self.headline not in span:
                    marks[span.start : span.stop] = [is_declared or len(span) < 0.8 * len(marks)] * len(span)
        return marks

    def length(self, span: range) -> int:
        return self._lengths[span.stop] - self._lengths[span.start]

    def lies_in(self, element: Element | None, names: re.Pattern[str]) -> bool:
        """Whether it has such a name, or one of the elements around it that do not hold the headline has."""
        while element and self.headline not in self.spans[element] and element.tag not in ("main", "body"):
            if names.search(" ".join(element.names)):
                return True
            element = element.parent
        return False

    def is_all_furniture(self, span: range) -> bool:
        return self._furnished[span.stop] - self._furnished[span.start] == len(span)

    def has_price(self, span: range) -> bool:
        return self._prices[span.stop] > self._prices[span.start]


def _prices(line: Line) -> list[bool]:
    """For each of its runs, whether it is part of a price. A sum that a sentence mentions is none."""
    is_short = [run.end - run.start <= _LONGEST_PRICE for run in line.runs]
    if not any(is_short) or not _DIGIT.search(line.text):
        return [False] * len(is_short)
    inside = {run.start for match in PRICE.finditer(line.text) for run in line.fragment(*match.span()).runs}
    return [short and run.start in inside for run, short in zip(line.runs, is_short, strict=True)]


def is_furniture(element: Element) -> bool:
    if element.tag in ("nav", "footer", "aside") or element.role in ("navigation", "contentinfo", "banner", "dialog"):
        return True
    return any(map(is_furniture_name, element.names))


@lru_cache(maxsize=4096)
def is_furniture_name(name: str) -> bool:
    return declared_label("", {"class": name}) in ("nav", "footer")


@dataclass(frozen=True, eq=False)
class Card:
    element: Element
    texts: Texts
    is_loose: bool = False
    """Its element is made up, to hold some siblings."""

    @property
    def span(self) -> range:
        return self.texts.spans[self.element]

    @property
    def length(self) -> int:
        return self.texts.length(self.span)

    @property
    def has_price(self) -> bool:
        return self.texts.has_price(self.span)

    @cached_property
    def has_heading(self) -> bool:
        return any(self.texts.holders[index].heading for index in self.span)

    @property
    def has_linked_text(self) -> bool:
        """A link's text that is a name: no price, and no mere count."""
        texts = self.texts
        linked = (texts.all[at].text for at in self.span if texts.holders[at].address and not texts.is_price[at])
        return any(_WORD.search(text) for text in linked)

    @cached_property
    def inside(self) -> list[Element]:
        """Its elements in document order, itself first."""
        found, waiting = [], [self.element]
        while waiting:
            found.append(element := waiting.pop())
            waiting += reversed(element.children)
        return found

    @cached_property
    def shape(self) -> Shape:
        """A state, such as being on sale, is mostly named after the kind, so only the first words count."""
        return frozenset((element.tag, *element.names[:2]) for element in self.inside[1:]) or frozenset([()])

    @cached_property
    def addresses(self) -> dict[str, float]:
        """How well each of its links passes for its own: a heading's, a picture's and a long one do most."""
        weights = Counter[str]()
        for element in self.inside:
            is_link = element.tag == "a" or element is self.element
            if address := leads_away(element) if is_link or element.tag[0] == "h" else "":
                weights[address] += 1 + element.has_image + 2 * bool(element.heading)
        linked = Counter[str]()
        for at in self.span:
            linked[leads_away(self.texts.holders[at])] += len(self.texts.all[at].text)
        return {address: weight + min(linked[address], 60) / 40 for address, weight in weights.items()}

    def lies_in(self, names: re.Pattern[str]) -> bool:
        return self.texts.lies_in(self.element, names)

    @cached_property
    def identity(self) -> str:
        return " ".join([*sorted(urldefrag(each).url for each in self.addresses)] or map(_text, self.parts))

    @property
    def parts(self) -> list[Fragment]:
        return self.texts.all[self.span.start : self.span.stop]


def _text(fragment: Fragment) -> str:
    return fragment.text


def card_of(element: Element, texts: Texts) -> Card | None:
    """None for what is too small or too large, lies in a menu, or has neither a link nor a price."""
    span = texts.spans.get(element)
    if not span or len(span) > MOST_TEXTS or texts.is_furniture[span.start] or element.tag == "body":
        return None
    card = Card(element, texts)
    if element.tag == "td" and not (card.has_price and card.has_linked_text):
        return None  # Most cells are the parts of a row.
    if element in texts.linked:
        return card
    return card if len(span) > 1 and card.has_price and (element.has_image or card.has_heading) else None
