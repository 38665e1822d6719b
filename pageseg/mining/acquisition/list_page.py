"""Whether a page is a list of items, or is about one thing and merely shows others. In doubt it is about one."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from statistics import median

from pageseg.mining.acquisition.card_items import Item, items_of
from pageseg.mining.acquisition.cards import Texts, is_furniture
from pageseg.mining.acquisition.document import Document
from pageseg.mining.acquisition.list_items import RECOMMENDED, are_offers, main_cards
from pageseg.mining.acquisition.list_signs import (
    is_address_of_many,
    is_marked_as_list,
    is_stated_as_one,
    open_graph_type,
)
from pageseg.mining.acquisition.own_offer import is_own_price, lead_to_variants
from pageseg.mining.acquisition.phrase_sets import Phrases, stems
from pageseg.mining.acquisition.stated_things import StatedThings, is_described, name_of
from pageseg.mining.acquisition.text import Element
from pageseg.mining.acquisition.unread_cards import UnreadCards
from pageseg.mining.acquisition.values import words_of
from pageseg.mining.links import link_address
from pageseg.mining.page_numbers import step_between

_PROSE = 150
_LONGEST_TEASER = 600
_ABOVE_HEADLINE = 6
_HEAD_LEVELS = 8
_PRESENTERS = ("img", "picture", "button", "input")
_SHELF = re.compile(rf"{RECOMMENDED.pattern}|carousel|slide|swiper|slick")
_UNKNOWN_ADDRESS = "https://page.invalid/"


def items_of_list_page(document: Document, stated: StatedThings, asides: Phrases) -> list[Item] | None:
    """Empty where only its structured data has the items. None for no list, which may get `unread_cards`."""
    if is_stated_as_one(document.dom, stated):
        return None
    texts = Texts(document.text)
    page = _Page(document, stated, texts, asides)
    if page.cards and page.is_list():
        return page.items
    is_unshown = sum(map(is_described, stated.listed)) > 1 and not (stated.subjects or stated.is_text)
    if is_unshown and not page.is_typed_product and not page.has_own_price(len(texts.all)):
        return []
    document.unread_cards = UnreadCards(page.cards) if page.may_be_list() else None
    return None


class _Page:
    def __init__(self, document: Document, stated: StatedThings, texts: Texts, asides: Phrases) -> None:
        self._document, self._stated, self._texts, self._asides = document, stated, texts, asides
        self.cards = cards = main_cards(texts)
        self._inside = {index for card in cards for index in card.span}
        self._outside = [at for at, is_out in enumerate(texts.is_furniture) if not is_out and at not in self._inside]
        self._headline = next((at for at in self._outside if texts.holders[at].heading == 1), -1)
        self._later = [card for card in cards if card.span.start > self._headline]
        if cards and not self._later and not self.has_own_price(len(texts.all)) and self._has_signs_of_list:
            self._headline, self._later = -1, cards  # It heads a text below the list.

    @cached_property
    def items(self) -> list[Item]:
        return items_of(self.cards)

    def is_list(self) -> bool:
        if not self._later or self.has_own_price(self._later[0].span.start) or self._is_about_a_card():
            return False
        if not self.items or self._is_about_one() or lead_to_variants([item.address for item in self.items], self._url):
            return False
        is_priced = are_offers(self.cards) or all(card.has_price and not card.addresses for card in self.cards)
        return self._is_list_of_offers() if is_priced else self._is_list_of_links()

    def may_be_list(self) -> bool:
        """It shows priced cards that lead to other pages, and has no sign of a thing of its own."""
        priced = [card for card in self._later if card.has_price and card.addresses]
        if len({card.identity for card in priced}) < (2 if are_offers(self.cards) else 4) or self._is_about_a_card():
            return False
        if self._is_recommended or lead_to_variants([item.address for item in self.items], self._url):
            return False
        if self.has_own_price(self._later[0].span.start):
            return False
        if len(self.items) >= 8:  # Some shops give every page a product's type.
            return not self._names_one_thing
        is_named = self._headline_words in {frozenset(words_of(item.title)) for item in self.items}
        return not (is_named or self._is_about_one() or self._are_parts or self._are_columns)

    @cached_property
    def _lead(self) -> list[int]:
        """The texts between the headline and the first card."""
        return [at for at in self._outside if self._headline < at < self._later[0].span.start]

    def _is_list_of_offers(self) -> bool:
        count, prose = len(self.items), self._prose(self._lead)
        share, length = self._share(self._outside), median(card.length for card in self.cards)
        is_wordy = length > _LONGEST_TEASER / 2
        if length > 2 * _LONGEST_TEASER or (is_wordy and share < 0.3):
            return False
        if self._stated.is_text and (is_wordy or share < 0.5):
            return False
        # What a product's page recommends stands on a shelf, under a heading of its own, or after the description.
        is_shelved = self._is_recommended or 2 * sum(card.lies_in(_SHELF) for card in self.cards) > len(self.cards)
        is_linked = any(item.address for item in self.items)
        is_showcase = count > 15 and share > 0.2 and not prose and self._pictures < 2
        if self._has_signs_of_list and (is_showcase or not is_shelved) and (is_linked or count > 2):
            return prose < 2_000 and (count > 15 or share > 0.1)
        if self._are_columns or self._are_parts:
            return False
        # An address says less than a pager does, since a shop may also put its products there.
        is_main = count > 5 and is_linked and not is_shelved and share > 0.2 and prose < 1_000
        if is_main and is_address_of_many(self._url, is_stated=not self._document.url):
            return True
        is_plain = not is_shelved and not self._presenters and prose < 800 and share > 0.1 and not is_wordy
        facts = {self._texts.all[at].line for at in self._lead if not self._texts.holders[at].address}
        if is_plain and (count > 7 or len(facts) < 6) and count > (1 if is_linked else 2):
            return True
        if not is_linked or (self._pictures > 2 and share < 0.85):
            return False
        if count > 3:
            is_first = not self._headings and prose < 600 and self._share(self._lead) > 0.6
            is_grid = count > 7 and not is_shelved and self._share(self._lead) > 0.6
            is_grid = is_grid and share > (0.3 if self._pictures else 0.2)
            return is_first or (is_grid and prose < 1_000) or (share > 0.6 and not (is_shelved and prose))
        return not (self._headings or prose or is_shelved) and share > (0.3 if count > 1 else 0.4)

    @cached_property
    def _headings(self) -> list[str]:
        """Between the headline and the first card."""
        headline = self._texts.all[self._headline].line if self._headline >= 0 else None
        lines = (self._texts.all[at].line for at in self._lead if self._texts.holders[at].heading)
        return [line.text for line in lines if line is not headline]

    @cached_property
    def _is_recommended(self) -> bool:
        is_named = 2 * sum(card.lies_in(RECOMMENDED) for card in self.cards) > len(self.cards)
        return is_named or any(self._asides.occur_in(stems(heading)) for heading in self._headings[-2:])

    @property
    def _are_columns(self) -> bool:
        """Of a layout."""
        count, sizes = len(self.items), [card.element.line_count for card in self.cards]
        is_row = count == 2 and all(card.element.tag == "td" and card.element.line_count > 6 for card in self.cards)
        return is_row or (count < 4 and max(sizes) > 1.5 * min(sizes) + 3)

    @property
    def _are_parts(self) -> bool:
        """Of a bundle, or variants that are named after the headline."""
        words = self._headline_words
        are_named = len(words) > 2 and all(words <= set(words_of(item.title)) for item in self.items)
        return len(self.items) < 8 and (are_named or self._has_later_price())

    @cached_property
    def _presenters(self) -> list[Element]:
        """The pictures and controls between the headline and the cards. Any product's page has some."""
        start = self._texts.all[self._headline].line.number - _ABOVE_HEADLINE if self._headline >= 0 else 0
        first = self._later[0].inside[self._later[0].is_loose]
        before = takewhile(lambda element: element is not first, self._texts.elements)
        near = (element for element in before if element.tag in _PRESENTERS and element.first_line >= start)
        return [element for element in near if not any(map(_is_in_head, element.outwards(_HEAD_LEVELS)))]

    @cached_property
    def _pictures(self) -> int:
        return sum(element.tag == "img" and not element.address for element in self._presenters)

    def _is_list_of_links(self) -> bool:
        """Without prices, only a page that has little else is one. The posts of a thread are too long for teasers."""
        items, lengths = self.items, [card.length for card in self.cards]
        addresses = {item.address.partition("#")[0] for item in items} - {""}
        if len(addresses) < 0.9 * len(items) or self._stated.is_text:
            return False
        if median(lengths) > _LONGEST_TEASER or len({item.title for item in items}) < 0.7 * len(items):
            return False
        is_rich = sum(card.has_heading or card.element.has_image or card.has_price for card in self.cards)
        titles = median(len(item.title) for item in items)
        is_named = median(len(item.title.split()) for item in items) > 1 or median(lengths) < _PROSE / 2
        if (2 * is_rich < len(self.cards) or not is_named) and not (self._has_signs_of_list and is_named):
            return False
        if median(lengths) > 15 * titles and 2 * sum(card.has_heading for card in self.cards) < len(self.cards):
            return False
        share, prose = self._share(self._outside), self._prose(self._outside)
        if self._has_signs_of_list:
            is_several = len(items) > 2 or all(card.has_heading for card in self.cards)
            return (is_several and share > 0.4 and prose < 1_500) or (
                is_rich > 19 and is_rich > 0.9 * len(items) and share > 0.6
            )
        return len(items) > 3 and share > 0.7 and prose < 600

    @property
    def _headline_words(self) -> frozenset[str]:
        return frozenset(words_of(self._texts.all[self._headline].line.text) if self._headline >= 0 else ())

    def _is_about_a_card(self) -> bool:
        """One card has the headline or the window's title, as the main column has when it is built like a side one."""
        if self._headline >= 0:
            return False
        holders, parts = self._texts.holders, self._texts.all
        title = set(words_of("".join(self._document.metadata.titles[:1]))) if len(self.cards) < 8 else set()

        def names_page(at: int) -> bool:
            words = set(words_of(parts[at].text)) if title and not holders[at].address else set()
            return holders[at].heading == 1 or len(words & title) >= max(2, 0.5 * len(title), 0.7 * len(words))

        return sum(any(map(names_page, card.span)) for card in self.cards) == 1

    @property
    def _names_one_thing(self) -> bool:
        """Its markup names a thing that is none of the items."""
        titles = {words_of(item.title) for item in self.items}
        others = {words_of(name_of(thing)) for thing in self._stated.subjects} - titles
        is_named = len(others) == 1 and len(self._stated.subjects) < len(self.items) + 1
        holders = self._texts.holders
        return is_named or (
            self._headline >= 0 and holders[self._headline].property == "name" and self._has_own_scope()
        )

    def _is_about_one(self) -> bool:
        """Its markup says so, and the page shows more than the cards."""
        is_stated = self._names_one_thing or self.is_typed_product
        if not is_stated or len(self.items) < 8:
            return is_stated
        is_unshown = self._share(self._lead) > 0.75 and not self._pictures and self._has_signs_of_list
        return not (is_unshown or self._share(self._outside) > 0.85)

    def _has_own_scope(self) -> bool:
        return self._document.dom.css_first("[itemtype$='/Product'] h1, [itemtype$='/Book'] h1") is not None

    @cached_property
    def _url(self) -> str:
        return self._document.url or link_address(_UNKNOWN_ADDRESS, self._document.metadata.address) or _UNKNOWN_ADDRESS

    @property
    def is_typed_product(self) -> bool:
        return bool(re.search(r"(?:product|item|book)$", open_graph_type(self._document.dom)))

    def _has_later_price(self) -> bool:
        texts, end = self._texts, self._later[0].span.start
        prices = (at for at in self._outside if at > end and texts.is_price[at])
        own = (at for at in prices if is_own_price(texts.all[at], is_above=False))
        return any(not texts.lies_in(texts.holders[at], RECOMMENDED) for at in own)

    def has_own_price(self, end: int) -> bool:
        """Between the headline, or just above it, and `end`."""
        start = max(0, self._headline - _ABOVE_HEADLINE)
        prices = (at for at in self._outside if start <= at < end and self._texts.is_price[at])
        return any(is_own_price(self._texts.all[at], is_above=at < self._headline) for at in prices)

    @cached_property
    def _has_signs_of_list(self) -> bool:
        """It or the ontology says that it is one, or it can be sorted, or it is one of several pages."""
        dom, kind = self._document.dom, self._document.kind
        if kind and any(step.listed or step.next for step in kind.steps):
            return True
        if self._stated.is_list or is_marked_as_list(dom):
            return True
        url = self._url
        links = {
            element.address
            for part, element in zip(self._texts.all, self._texts.holders, strict=True)
            if element.address and part.end - part.start < 12
        }
        has_previous = dom.css_first("a[rel=prev], a[rel=next]") is not None and not self._prose(self._outside)
        return has_previous or any(step_between(url, link) for each in links if (link := link_address(url, each)))

    def _share(self, others: Sequence[int]) -> float:
        """Of the cards, in the text that they and those others have."""
        own = sum(card.length for card in self.cards)
        return own / (own + sum(len(self._texts.all[at].text) for at in others))

    def _prose(self, among: Sequence[int]) -> int:
        parts = (self._texts.all[at] for at in among)
        return sum(len(part.text) for part in parts if len(part.line.text) > _PROSE)


def _is_in_head(element: Element) -> bool:
    return element.tag == "header" or is_furniture(element) or element.address == "/"
