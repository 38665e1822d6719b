"""Grids: the runs of cards that are built alike and stand under one parent."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import pairwise

from pageseg.mining.acquisition.cards import ALIKE, MOST_TEXTS, Card, Texts, card_of, is_alike
from pageseg.mining.acquisition.text import Element

_KINDS_COMPARED = 12
_OPENERS = frozenset({"h2", "h3", "h4", "h5", "dt"})
_MOST_SIBLINGS = 8


def grids(texts: Texts) -> list[list[Card]]:
    """Each run of cards under one parent. Rows that hold cards are none, and nor are the small lists in a card."""
    found: list[list[Card]] = []
    below: dict[Element, list[list[Card]]] = {}
    for element in reversed(texts.elements):
        span = texts.spans.get(element)
        if not span or len(span) < 2 or texts.is_all_furniture(span):
            continue
        held = {child: below.pop(child) for child in element.children if child in below}
        cards = [card for child in element.children if (card := card_of(child, texts))] if element.children[1:] else []
        own = list(_runs([card for card in cards if not _holds_cards(card, held.get(card.element, []))]))
        if not held and not any(run[0].has_price for run in own) and (loose := _loose_cards(element, texts)):
            own = [loose]
        for card in (card for run in own for card in run):
            held.pop(card.element, None)
        if runs := own + [run for runs in held.values() for run in runs]:
            if element.parent and len(span) <= MOST_TEXTS:
                below[element] = runs
            else:
                found += runs
    return sorted(found, key=lambda run: run[0].span.start)


def _holds_cards(card: Card, runs: list[list[Card]]) -> bool:
    inner = [each for run in runs for each in run]
    if card.has_price:
        return sum(each.has_price and each.element.has_image == card.element.has_image for each in inner) > 1
    return 2 * sum(each.length for each in inner) > card.length


def _runs(cards: Sequence[Card]) -> Iterator[list[Card]]:
    kinds: list[list[Card]] = []
    for card in cards if len(cards) > 1 else ():
        alike = (kind for kind in kinds[-_KINDS_COMPARED:] if kind[0].element.tag == card.element.tag)
        if kind := next((kind for kind in alike if any(_are_peers(card, kind[at]) for at in (0, -1))), None):
            kind.append(card)
        else:
            kinds.append([card])
    return (kind for kind in kinds if len(kind) > 1 and any(card.identity != kind[0].identity for card in kind))


def _are_peers(one: Card, other: Card) -> bool:
    has_same_names = bool(one.element.names) and one.element.names == other.element.names
    return is_alike(one.shape, other.shape, 0.25 if has_same_names else ALIKE)


def _loose_cards(parent: Element, texts: Texts) -> list[Card]:
    """Offers with no element of their own: each is a linked heading, and the siblings up to the next one."""
    children = parent.children
    openers = [at for at, child in enumerate(children) if child.tag in _OPENERS and child in texts.linked]
    if len(openers) < 3:
        return []
    usual = Counter(end - start for start, end in pairwise(openers)).most_common(1)[0][0]
    cards = []
    for start, end in pairwise([*openers, openers[-1] + usual]):
        holder = copy(parent)
        holder.tag, holder.parent, holder.children = "div", parent, children[start : min(end, start + _MOST_SIBLINGS)]
        if spans := [texts.spans[child] for child in holder.children if child in texts.spans]:
            holder.has_image = any(child.has_image for child in holder.children)
            holder.first_line, holder.end_line = holder.children[0].first_line, holder.children[-1].end_line
            texts.spans[holder] = range(spans[0].start, spans[-1].stop)
            cards.append(Card(holder, texts, is_loose=True))
    is_offers = usual > 1 and 2 * sum(card.has_price and len(card.span) <= MOST_TEXTS for card in cards) > len(openers)
    return cards if is_offers else []
