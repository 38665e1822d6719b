"""The item that each card stands for: its title and its own address."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import ge
from urllib.parse import unquote

from pageseg.mining.acquisition.cards import Card, leads_away
from pageseg.mining.acquisition.text import Element, Fragment
from pageseg.mining.acquisition.values import words_of
from pageseg.mining.item_links import is_action, is_file

_LONGEST_TITLE = 220
_TITLE_NAMES = frozenset({"title", "name", "heading"})


@dataclass(frozen=True)
class Item:
    card: Card
    heading: Fragment
    address: str
    """As the page writes it. Empty where the card has no link."""

    @property
    def title(self) -> str:
        return self.heading.text

    @property
    def element(self) -> Element:
        return self.card.element


def items_of(cards: Sequence[Card]) -> list[Item]:
    """An item that the page shows twice is given once."""
    phrases = [list(_phrases(card)) for card in cards]
    counts = Counter(form for found in phrases for form in {form for phrase in found for form in _forms(phrase)})
    items: dict[tuple[str, str], Item] = {}
    for card, found in zip(cards, phrases, strict=True):
        address = _own_address(card)
        slug = set(words_of(unquote(address)))
        repeats = {phrase: sum(counts[form] - 1 for form in _forms(phrase)) / len(cards) for phrase in found}
        said = Counter(phrase.text for phrase in found)
        odds = {
            phrase: _title_odds(phrase, card, address, slug) - 2 * repeats[phrase] + 0.5 * (said[phrase.text] > 1)
            for phrase in found
        }
        if heading := max(odds, key=odds.__getitem__, default=None):
            address = (heading.element and leads_away(heading.element)) or address
            heading = _whole_title(heading, found, slug)
            items.setdefault((address or card.identity, heading.text), Item(card, heading, address))
    return _without_blanks(list(items.values()))


def _own_address(card: Card) -> str:
    return max(card.addresses, key=lambda address: (_may_be_page(address), card.addresses[address]), default="")


def _may_be_page(address: str) -> bool:
    try:
        return not (is_action(address) or is_file(address))
    except ValueError:
        return False


def _whole_title(title: Fragment, phrases: list[Fragment], slug: set[str]) -> Fragment:
    """A heading may give a series or a kind an element of its own. It is part of the name if the address has it."""
    at = phrases.index(title)
    for other in phrases[max(0, at - 1) : at] + phrases[at + 1 : at + 2]:
        first, last = sorted((title, other), key=lambda phrase: phrase.start)
        is_beside = other.line is title.line and title.line.text[first.end : last.start] == " "
        is_heading = all(run.element.heading for run in (*other.runs, *title.runs))
        words = set(words_of(other.text))
        if is_beside and is_heading and words <= slug and words.isdisjoint(words_of(title.text)):
            title = title.line.fragment(first.start, last.end)
    return title


def _without_blanks(items: list[Item]) -> list[Item]:
    """A hidden card that lacks the others' link or heading is a blank for a script to fill."""
    marks = [(bool(item.address), item.card.has_heading) for item in items]
    usual = [sum(column) > 0.75 * len(items) for column in zip(*marks, strict=True)]
    return [
        item
        for item, own in zip(items, marks, strict=True)
        if not item.heading.runs[0].element.hidden or all(map(ge, own, usual))
    ]


def _forms(phrase: Fragment) -> tuple[object, object]:
    """What other cards say too is no title, also with other figures, as a rating has."""
    return phrase.text, tuple(word for word in words_of(phrase.text) if not word.isdigit())


def _phrases(card: Card) -> Iterator[Fragment]:
    """Its texts other than prices. Those that a heading or a link joins on one line are one."""
    texts, own = card.texts, set(card.inside)

    def holder(index: int) -> object:
        element = block = texts.holders[index]
        while element.parent in own and element.parent and element.inline and not _is_title_holder(element):
            element = element.parent
        is_joined = _is_title_holder(element) and not texts.has_price(texts.spans[element])
        is_marked = block.tag in ("b", "i", "em", "mark", "strong", "sup", "sub")
        return texts.all[index].line, element if is_joined else block.parent if is_marked else block

    for _, run in groupby(card.span, holder):
        indices = list(run)
        phrase = texts.all[indices[0]].line.fragment(texts.all[indices[0]].start, texts.all[indices[-1]].end)
        words = words_of(phrase.text)
        is_name = any(not word.isdigit() for word in words) or (words and leads_away(texts.holders[indices[0]]))
        if is_name and (len(words) > 4 or not any(texts.is_price[index] for index in indices)):
            yield phrase


def _is_title_holder(element: Element) -> bool:
    is_heading = element.tag[0] == "h" and element.tag[1:].isdigit()
    return element.tag == "a" or is_heading or not _TITLE_NAMES.isdisjoint(element.names)


def _title_odds(phrase: Fragment, card: Card, address: str, slug: set[str]) -> float:
    element, words = phrase.element or card.element, words_of(phrase.text)
    around = [element, *([element.parent] if element.parent and element is not card.element else [])]
    return (
        2.0 * bool(element.heading)
        + (1.5 if leads_away(element) == address else -0.5 * bool(element.address))
        + 1.5 * any(each.property == "name" or not _TITLE_NAMES.isdisjoint(each.names) for each in around)
        + 3.0 * len(slug.intersection(words)) / max(3, len(words))
        + min(len(phrase.text), 30) / 30
        - 3.0 * (len(phrase.text) > _LONGEST_TITLE)
        - 2.0 * element.hidden
    )
