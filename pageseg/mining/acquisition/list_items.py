"""The items of a list page: the cards of all its grids."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from pageseg.mining.acquisition.card_items import Item, items_of
from pageseg.mining.acquisition.cards import Card, Texts, card_of, is_alike, leads_away
from pageseg.mining.acquisition.document import Document
from pageseg.mining.acquisition.grids import grids
from pageseg.mining.acquisition.text import Element

RECOMMENDED = re.compile(r"related|recently|recommend|similar|up ?sell|cross ?sell|also|mini ?cart|cart drawer")
"""The names of the parts that show other things than the page was asked for."""

_HEAD = re.compile(r"\b(?:top|topbar|head|header|masthead)\b")
_LONE_TAGS = ("li", "article", "tr", "h2", "h3")
_MOST_SHAPES = 20


def list_items(document: Document) -> list[Item]:
    """For a page that is known to be a list, however short. `list_page` tells whether it is one."""
    texts = Texts(document.text)
    return items_of(main_cards(texts) or _lone_result(texts))


def main_cards(texts: Texts) -> list[Card]:
    """Those of the weightiest kind of grid and of all that are like it, or else the one card that has a price."""
    kinds: list[list[Card]] = []
    for grid in sorted(
        (grid for grid in grids(texts) if not all(map(_is_menu_entry, grid))), key=_weight, reverse=True
    ):
        if kind := next((kind for kind in kinds[:_MOST_SHAPES] if _are_alike(kind, grid)), None):
            kind += grid
        else:
            kinds.append([*grid])
    main = max(kinds, key=_weight, default=[])
    chosen = [main]
    if are_offers(main):
        offers = [kind for kind in kinds if kind is main or (are_offers(kind) and _is_as_full(kind, main))]
        asked = ([card for card in kind if _belongs(card, kind)] for kind in offers)
        chosen = list(filter(None, asked)) or offers
    elif (lone := _lone_offers(texts)) and 2 * _weight(lone) > _weight(main):
        return lone
    cards: list[Card] = []
    taken = set[int]()
    # The smallest first, since sections that each hold one card pass for cards too.
    for kind in sorted(filter(None, chosen), key=lambda kind: len(kind[0].span)):
        own = [card for card in kind if taken.isdisjoint(card.span)]
        taken.update(index for card in own for index in card.span)
        cards += [*own, *_strays(own, texts, taken)] if own and len(chosen) <= _MOST_SHAPES else own
    return sorted(cards, key=lambda card: card.span.start)


def _weight(cards: Sequence[Card]) -> float:
    """Bare links count for little, however many they are."""
    return sum(
        min(card.length, 150) / 150 * (1 if len(card.span) > 1 else 0.1)
        + 3 * (card.has_price and card.length > 12) * (1 if card.element.has_image or card.has_heading else 0.3)
        + 0.5 * card.element.has_image
        + 0.7 * card.has_heading
        for card in cards
    )


def _belongs(card: Card, kind: Sequence[Card]) -> bool:
    """Among offers, a card without a price must at least look like the others."""
    usual = kind[len(kind) // 2].element
    is_card = card.has_price or card.has_heading or card.element.has_image or card.element.names == usual.names
    return is_card and not card.lies_in(RECOMMENDED)


def _is_as_full(kind: Sequence[Card], main: Sequence[Card]) -> bool:
    """Slogans have sums and links too, but stand above the headline or lack the pictures."""
    has_pictures = any(card.element.has_image for card in kind) or not main[0].element.has_image
    return has_pictures and kind[0].span.start > kind[0].texts.headline


def _is_menu_entry(card: Card) -> bool:
    """A bare link above the headline or in the page's head, where no markup calls it a menu."""
    is_bare = len(card.span) == 1 and not card.has_heading
    return is_bare and (card.span.start < card.texts.headline or card.lies_in(_HEAD))


def _are_alike(one: Sequence[Card], other: Sequence[Card]) -> bool:
    is_as_rich = one[0].element.has_image == other[0].element.has_image and one[0].has_heading == other[0].has_heading
    return is_as_rich and is_alike(one[0].shape, other[0].shape, 0.6)


def are_offers(cards: Sequence[Card]) -> bool:
    return 2 * sum(map(_is_offer, cards)) > len(cards)


def _is_offer(card: Card) -> bool:
    is_rich = card.element.has_image or card.has_heading or card.has_linked_text
    return card.has_price and is_rich and bool(card.addresses)


def _strays(cards: Sequence[Card], texts: Texts, taken: set[int]) -> Iterator[Card]:
    """Cards like these that have no peer beside them, as in a last row of one, or that differ from their peers."""
    shapes = [shape for shape, _ in Counter(card.shape for card in cards).most_common(_MOST_SHAPES)]
    frames = {(card.element.tag, card.element.names[:2]) for card in cards}
    parents = {card.element.parent for card in cards}
    needs_price = all(card.has_price for card in cards)
    for element in texts.elements:
        if (element.tag, element.names[:2]) not in frames or not (card := card_of(element, texts)):
            continue
        is_beside = element.parent in parents
        is_possible = is_beside or ((card.has_price or not needs_price) and not card.lies_in(RECOMMENDED))
        if is_possible and taken.isdisjoint(card.span):
            is_named_peer = is_beside and bool(element.names) and _is_offer(card)
            if is_named_peer or any(len(shape) > 1 and is_alike(shape, card.shape, 0.6) for shape in shapes):
                taken.update(card.span)
                yield card


def _lone_offers(texts: Texts) -> list[Card]:
    """The smallest elements that have a price and a title which is a link, each widened to its picture."""
    found: list[Card] = []
    for index in (index for index, is_price in enumerate(texts.is_price) if is_price):
        if (found and index < found[-1].span.stop) or len(texts.all[index].text.split()) > 4:
            continue
        element: Element | None = texts.holders[index]
        best = None
        while element and len(span := texts.spans[element]) <= 20 and not (found and span.start < found[-1].span.stop):
            if any(texts.holders[at].heading == 1 for at in span):
                break
            has_title = any(leads_away(texts.holders[at]) and not texts.is_price[at] for at in span)
            if has_title and (card := card_of(element, texts)) and _is_offer(card):
                best = card if best is None or element.has_image else best
                if element.has_image or element.tag in _LONE_TAGS:
                    best = card
                    break
            element = element.parent
        found += [best] if best else []
    return found if len(found) == 1 else []


def _lone_result(texts: Texts) -> list[Card]:
    cards = (card_of(element, texts) for element in texts.elements if element.tag in _LONE_TAGS)
    small = [
        card for card in cards if card and card.addresses and card.element.line_count < 15 and not _is_menu_entry(card)
    ]
    return [max(small, key=lambda card: card.length)] if small else []
