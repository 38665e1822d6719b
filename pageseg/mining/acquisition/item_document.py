"""An item of a list as a page of its own, so that nothing of its neighbours or of the list's metadata reaches it."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property
from html import escape
from itertools import filterfalse, groupby
from urllib.parse import urlsplit

from selectolax.lexbor import LexborNode

from pageseg.addresses import absolute_address
from pageseg.dom.resources import base_address
from pageseg.geometry import Rect
from pageseg.layout import Layout
from pageseg.mining.acquisition.card_items import Item
from pageseg.mining.acquisition.cards import is_furniture, is_furniture_name
from pageseg.mining.acquisition.document import Document
from pageseg.mining.acquisition.list_page import items_of_list_page
from pageseg.mining.acquisition.phrase_sets import Phrases
from pageseg.mining.acquisition.stated_things import Thing, address_of, is_described, name_of, stated_things
from pageseg.mining.acquisition.text import Element, Fragment, Line, Run, Text
from pageseg.mining.acquisition.values import words_of
from pageseg.mining.values import Conventions


class ItemDocument(Document):
    """Its text is the card's, on the list's own nodes. Its metadata is its title, address and structured data."""

    def __init__(self, page: Document, base: str, number: int, item: Item | None, thing: Thing | None) -> None:
        title = item.title if item else name_of(thing or {})
        written = (item.address if item else "") or address_of(thing or {})
        url = absolute_address(base, written) if written else ""
        head = f"<title>{escape(title)}</title>"
        if thing:
            stated = json.dumps({"@type": "Product"} | {k: v for k, v in thing.items() if v != "ListItem"}, default=str)
            head += '<script type="application/ld+json">' + stated.replace("<", "\\u003c") + "</script>"
        markup = (_node_of(item).html or "") if item and not item.card.is_loose else ""
        super().__init__(f"{head}<body>{markup}", name=page.name, url=url)
        self._list_page, self.item, self.kind = page, number, page.kind
        self._item = item

    @cached_property
    def text(self) -> Text:
        return _text_of(self._item) if self._item else Text()

    @cached_property
    def conventions(self) -> Conventions:
        return self.page.conventions

    @property
    def has_layout(self) -> bool:
        return self.page.has_layout

    def lay_out(self) -> Layout | None:
        return self.page.lay_out()

    def box(self, fragment: Fragment) -> Rect | None:
        if self._item and len(self._item.heading.runs) > 1 and fragment.element and fragment.element.heading == 1:
            fragment = self._item.heading
        return self.page.box(fragment)

    def blocks_holding(self, fragment: Fragment) -> set[int]:
        return self.page.blocks_holding(fragment)


def item_documents(page: Document, asides: Phrases) -> list[ItemDocument]:
    """One for each item of a list page, in its order. There are none for any other page."""
    stated = stated_things(page.dom)
    if (items := items_of_list_page(page, stated, asides)) is None:
        return []
    things = [thing for thing in (*stated.subjects, *stated.listed) if name_of(thing)]
    # A saved page may say where it came from.
    base = base_address(page.dom, page.url or page.metadata.address)
    pairs = list(_paired(items, things, base))
    paired = {id(thing) for _, thing in pairs if thing}
    if 2 * len(paired) >= len(items):
        # A script draws the rest of the cards.
        shown = {
            words_of(name) for item, thing in pairs for name in (item and item.title, name_of(thing or {})) if name
        }
        rest = {(name_of(each), address_of(each)): each for each in stated.listed if is_described(each)}
        pairs += [(None, thing) for (name, _), thing in rest.items() if words_of(name) not in shown]
    return [ItemDocument(page, base, number, *pair) for number, pair in enumerate(pairs, 1)]


def _paired(items: Sequence[Item], things: Sequence[Thing], base: str) -> Iterator[tuple[Item | None, Thing | None]]:
    """Each item with what the structured data says of it: by its address, or else by a name that only one has."""
    index: dict[object, list[Thing]] = {}
    for thing in things:
        for key in _keys(address_of(thing), name_of(thing), base):
            index.setdefault(key, []).append(thing)
    keys = [_keys(item.address, item.title, base) for item in items]
    sharers = Counter(key for each in keys for key in each)
    for item, own in zip(items, keys, strict=True):
        matches = (index[key] for key in own if key in index and sharers[key] == 1)
        found = next((each for each in matches if len({address_of(thing) for thing in each[:9]}) == 1), [])
        yield item, max(found, key=len, default=None)


def _keys(address: str, name: str, base: str) -> list[object]:
    try:
        parts = urlsplit(absolute_address(base, address))
    except ValueError:
        address = ""
    path = parts.path.rstrip("/") if address else ""
    return [*([(path, parts.query), path] if path else []), (None, words_of(name))]


def _node_of(item: Item) -> LexborNode:
    """An element does not know its node, but the nodes of its texts lie in it."""
    run = item.heading.runs[0]
    node, element = (run.node.is_text_node and run.node.parent) or run.node, run.element
    while element is not item.element and element.parent and node.parent:
        node, element = node.parent, element.parent
    return node


def _text_of(item: Item) -> Text:
    """Copies of the card's elements and lines, in which the title is the headline."""
    text, card = Text(), item.card
    copies: dict[Element | None, Element] = {}
    titled = {run.element for run in item.heading.runs}
    for element in card.inside:
        own = copies[element] = copy(element)
        own.parent = None if element is card.element else copies.get(element.parent, copies[card.element])
        own.cell, own.children = copies.get(element.cell), []
        own.heading = 1 if element in titled else element.heading and max(4, element.heading)
        # Where a link holds the whole card, it says nothing about the values.
        own.address = None if element.address == item.address or element in titled else element.address
        if is_furniture(element):  # A card's footer is none of the site's.
            own.tag, own.role, own.names = "div", "", tuple(filterfalse(is_furniture_name, element.names))
        own.first_line = own.end_line = -1
        if own.parent:
            own.parent.children.append(own)
        text.elements.append(own)
    # In a card that is one line, a style sheet draws the title apart from what follows it.
    for (line, is_title), parts in groupby(card.parts, lambda part: (part.line, item.heading.overlaps(part))):
        runs = [run for part in parts for run in part.runs]
        if is_title:  # It is one name, also where a maker or a found word has an element of its own.
            longest = max(runs, key=lambda run: run.end - run.start)
            runs = [Run(runs[0].start, runs[-1].end, longest.element, longest.node)]
        text.lines.append(_line(len(text.lines), line, runs, copies))
    _number_lines(text)
    return text


def _line(number: int, line: Line, runs: list[Run], copies: dict[Element | None, Element]) -> Line:
    start = runs[0].start
    moved = [Run(run.start - start, run.end - start, copies[run.element], run.node) for run in runs]
    return Line(number, line.text[start : runs[-1].end], moved)


def _number_lines(text: Text) -> None:
    for line in text.lines:
        for run in line.runs:
            element: Element | None = run.element
            while element and element.end_line <= line.number:
                element.first_line = line.number if element.first_line < 0 else element.first_line
                element.end_line = line.number + 1
                element = element.parent
    following = len(text.lines)
    for element in reversed(text.elements):
        if element.first_line < 0:
            element.first_line = element.end_line = following
        following = element.first_line
