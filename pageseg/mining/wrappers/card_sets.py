"""A wrapper's sets of cards, made ready for reading pages."""

from collections.abc import Iterator
from typing import NamedTuple

from pageseg.mining.wrappers.cards import SECTION, CardKind
from pageseg.mining.wrappers.pattern import Part
from pageseg.mining.wrappers.places import Place
from pageseg.mining.wrappers.strays import Landmarks
from pageseg.mining.wrappers.tree import PageNode


class CardSet(NamedTuple):
    part: Part
    kind: CardKind
    card: Place
    section: Part | None
    landmarks: Landmarks

    def place_of(self, node: PageNode) -> Place:
        """A carousel may show a card without the boxes that a grid puts around it."""
        place = self.card
        while place.names.isdisjoint(node.marks) and len(place.children) == 1 and not place.has_sets:
            place = place.children[0]
        return place if place.children and not place.names.isdisjoint(node.marks) else self.card


def card_sets(root: Place, vocabulary: frozenset[str]) -> Iterator[CardSet]:
    """In the order in which they take their cards from a page."""
    for place in root.children:
        if place.is_gathered and place.tag != SECTION:
            part = place.sets[0]
            section = next((child for child in part.children if child.tag == SECTION), None)
            yield CardSet(part, CardKind.of(part), place, section, Landmarks(place, vocabulary, is_card=True))
