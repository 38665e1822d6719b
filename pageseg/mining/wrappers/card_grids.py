"""Taking cards out of a page, each with the heading of its grid."""

from collections.abc import Iterable
from typing import NamedTuple

from pageseg.dom.elements import HEADINGS, name_words
from pageseg.mining.wrappers.page_node import TEXT, PageNode, naming_marks

_LARGEST_HEAD = 5


class Card(NamedTuple):
    node: PageNode
    heading: PageNode | None
    """The text that heads its grid."""


class Grids:
    def __init__(self, tree: PageNode, cards: Iterable[PageNode]) -> None:
        self._wanted = set(cards)
        self._holders: set[PageNode] = set()
        self.cards: list[Card] = []
        """In the page's order."""
        self.tiles: list[PageNode] = []
        """What stands among the cards and is none, such as an advert."""
        self.rest = self._without_cards(tree, None) if self._wanted and self._holds_cards(tree) else tree

    def _holds_cards(self, node: PageNode) -> bool:
        if node in self._wanted or sum(map(self._holds_cards, node.children)):
            self._holders.add(node)
        return node in self._holders

    def _without_cards(self, parent: PageNode, heading: PageNode | None) -> PageNode:
        own = [index for index, node in enumerate(parent.children) if node in self._wanted]
        kept: list[PageNode] = []
        for index, node in enumerate(parent.children):
            if node in self._wanted:
                self.cards.append(Card(node, heading))
            elif node in self._holders:
                rest = self._without_cards(node, heading)
                kept += [rest] if rest.size else []
            else:
                kept.append(node)
                found = _heading_in(node)
                is_mere_heading = found is not None and node.size == 1
                if own and not is_mere_heading and _is_tile(node, parent.children[own[0]], own[0] < index < own[-1]):
                    self.tiles.append(node)
                elif found:
                    # Any other heading ends the reach of the one before it.
                    heading = found if _is_head(node) else None
        return parent.with_children(kept)


def _is_tile(node: PageNode, card: PageNode, is_between: bool) -> bool:
    return node.tag == card.tag and (is_between or node.tag == "li" or bool(naming_marks(node.marks & card.marks)))


def _is_head(node: PageNode) -> bool:
    texts = [leaf for leaf in node.leaves() if leaf.tag == TEXT]
    return len(texts) <= _LARGEST_HEAD and all(leaf.shape != "price" for leaf in texts)


def _heading_in(node: PageNode) -> PageNode | None:
    if node.tag in HEADINGS or any(name_words(mark)[-1:] in (("title",), ("heading",)) for mark in node.marks):
        return next((leaf for leaf in node.leaves() if leaf.tag == TEXT), None)
    return next(filter(None, map(_heading_in, node.children)), None)
