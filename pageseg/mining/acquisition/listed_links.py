"""The addresses of a list's items, page after page."""

from pageseg.dom.resources import base_address
from pageseg.mining.acquisition.card_items import Item, items_of
from pageseg.mining.acquisition.cards import Texts, card_of
from pageseg.mining.acquisition.document import Document
from pageseg.mining.acquisition.list_items import list_items
from pageseg.mining.acquisition.text import Element
from pageseg.mining.links import link_address

_PLACE_STEPS = 4


class ListedLinks:
    """On a short page a menu or a filter can outweigh the items, so it remembers what earlier pages showed."""

    def __init__(self) -> None:
        self._places: set[tuple[str, ...]] = set()
        """Where cards stood."""
        self._others: set[str] = set()
        """The addresses that were linked from elsewhere."""
        self._has_rich_cards = False

    def of(self, document: Document) -> list[tuple[str, str]]:
        """Each item's title and address."""
        base = base_address(document.dom, document.url)
        items = list_items(document)
        if self._places:
            known = self._in_known_places(document, base)
            others = [item for item in items if link_address(base, item.address) not in self._others]
            others = [item for item in others if _is_rich(item) or not (known or self._has_rich_cards)]
            items = sorted([*known, *others], key=lambda item: item.element.first_line)
        links: dict[str, str] = {}
        for item in items:
            if url := link_address(base, item.address):
                links.setdefault(url, item.title)
                self._places.add(_place(item.element))
                self._has_rich_cards |= _is_rich(item)
        linked = (link_address(base, element.address or "") for element in document.text.elements if element.tag == "a")
        self._others.update(url for url in linked if url and url not in links)
        return [(title, url) for url, title in links.items()]

    def _in_known_places(self, document: Document, base: str) -> list[Item]:
        texts = Texts(document.text)
        cards = (card_of(element, texts) for element in texts.elements if _place(element) in self._places)
        items = items_of([card for card in cards if card])
        return [
            item
            for item in items
            if link_address(base, item.address) not in self._others or (_is_rich(item) and self._has_rich_cards)
        ]


def _is_rich(item: Item) -> bool:
    return item.card.has_heading or item.element.has_image


def _place(element: Element) -> tuple[str, ...]:
    """Later class names often tell of the one item, as its category does."""
    return tuple(".".join(step.split(".")[:2]) for step in element.path[-_PLACE_STEPS:])
