"""Cards: blocks of one build that are the records of one set, in whichever grid, row or carousel they stand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pageseg.dom.elements import HEADINGS, name_words
from pageseg.mining.wrappers.pattern import Kind, Part
from pageseg.mining.wrappers.similarity import Profile
from pageseg.mining.wrappers.tree import TEXT, PageNode

SECTION = "#section"
"""The tag of the field that holds the heading of a card's grid."""

_ENOUGH = 0.82
_FOR_FRAME = 0.35
"""What it adds to a block's likeness that it has the cards' own tag and classes."""
_LARGEST_UNFRAMED = 60
_LARGEST_HEAD = 5


class Card(NamedTuple):
    node: PageNode
    heading: PageNode | None
    """The text that heads its grid."""


class Taken(NamedTuple):
    cards: list[Card]
    rest: PageNode
    """The page without them."""
    tiles: list[PageNode]
    """What stands among the cards and is none, such as an advert."""


def build_of(node: PageNode) -> frozenset[str]:
    """The kinds of node that it holds, without texts, ids and its own classes."""
    return frozenset(name for name in node.features() if name[0] not in "=#") - node.marks


def typical(members: Sequence[frozenset[str]], share: float = 0.5) -> frozenset[str]:
    counts = Counter(name for member in members for name in member)
    return frozenset(name for name, count in counts.items() if count >= share * len(members))


def frame_of(node: PageNode) -> frozenset[str]:
    return node.marks | {node.tag}


class CardKind:
    def __init__(self, frame: frozenset[str], holds: frozenset[str], within: frozenset[str]) -> None:
        """`frame` has the cards' tag and classes. `within` has those of the element around cards that have none."""
        self.frame, self.holds, self.within = frame, holds, within
        self._names = frozenset(name for name in frame if name[0] in "#.@")
        self._tags = frame - self._names
        self._profile = Profile(dict.fromkeys(holds, 1.0))
        self._is_telling = sum(name[0] in ".@" for name in holds) > 1
        """Its build tells it from other blocks."""

    @classmethod
    def of(cls, cards: Part) -> CardKind:
        return cls(frozenset(cards.marks), frozenset(cards.holds), frozenset(cards.within))

    def as_set(self, children: list[Part]) -> Part:
        marks, holds, within = (tuple(sorted(names)) for names in (self.frame, self.holds, self.within))
        return Part(Kind.SET, marks=marks, holds=holds, within=within, children=children)

    def likeness(self, build: frozenset[str]) -> float:
        return self._profile.match(build)

    def score(self, node: PageNode, parent: PageNode) -> float:
        """0 for a block that is no card."""
        framed = self._framed(node, parent) if node.tag in self._tags else 0.0
        if framed < 0.5 and not (self._is_telling and 1 < node.size <= _LARGEST_UNFRAMED):
            return 0.0
        score = self.likeness(build_of(node)) + _FOR_FRAME * framed
        return score if score >= _ENOUGH else 0.0

    def _framed(self, node: PageNode, parent: PageNode) -> float:
        if self._names:
            return len(self._names & node.marks) / len(self._names) if node.size > 1 or self._is_telling else 0.0
        if not self.within <= frame_of(parent) or node.size == 1:
            return 0.0
        return 1.0 if len(self.within) > 1 or self._is_telling else 0.5

    def take(self, tree: PageNode) -> Taken:
        found = {node for _score, node in self._below(tree)}
        taken = Taken([], tree, [])
        return taken._replace(rest=_without(tree, found, None, taken)) if found else taken

    def _below(self, parent: PageNode) -> list[tuple[float, PageNode]]:
        """Of blocks within each other, the most alike is the card. A grid holds all that its cards do."""
        found: list[tuple[float, PageNode]] = []
        for node in parent.children:
            if node.children and node.tag[0] != "#" and not node.tag.startswith("td:"):
                inner, own = self._below(node), self.score(node, parent)
                margin = 0.15 if len(inner) > 1 else -0.02
                found += [(own, node)] if own and all(own >= score + margin for score, _node in inner) else inner
        return found


def _without(parent: PageNode, cards: set[PageNode], heading: PageNode | None, taken: Taken) -> PageNode:
    kept: list[PageNode] = []
    tiles: list[PageNode] = []
    tag = ""
    for node in parent.children:
        if node in cards:
            taken.cards.append(Card(node, heading))
            taken.tiles.extend(tiles)
            tag, tiles = node.tag, []
            continue
        rest = _without(node, cards, heading, taken) if node.children else node
        if rest is node:
            tiles += [node] if node.tag == tag else []
            heading = (node.size <= _LARGEST_HEAD and node.tag != tag and _heading_in(node)) or heading
        if rest.size:
            kept.append(rest)
    return parent if kept == parent.children else parent.with_children(kept)


def _heading_in(node: PageNode) -> PageNode | None:
    if node.tag in HEADINGS or any(name_words(mark)[-1:] in (("title",), ("heading",)) for mark in node.marks):
        return next((leaf for leaf in node.leaves() if leaf.tag == TEXT), None)
    return next(filter(None, map(_heading_in, node.children)), None)


def without(tree: PageNode, nodes: Sequence[PageNode]) -> PageNode:
    return _without(tree, set(nodes), None, Taken([], tree, [])) if nodes else tree
