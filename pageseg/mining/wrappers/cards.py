"""Cards: blocks of one build that are the records of one set, in whichever grid, row or carousel they stand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pageseg.dom.elements import HEADINGS, name_words
from pageseg.mining.wrappers.page_node import COLUMN, TEXT, PageNode
from pageseg.mining.wrappers.pattern import Kind, Part
from pageseg.mining.wrappers.similarity import Profile

SECTION = "#section"
"""The tag of the field that holds the heading of a card's grid."""

_ENOUGH = 0.82
_LARGEST_UNFRAMED = 80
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


class Builds:
    """The kinds of node that each block holds. Ids and addresses do not count, nor what holds no text."""

    def __init__(self) -> None:
        self._known: dict[PageNode, tuple[frozenset[str], int]] = {}

    def of(self, node: PageNode) -> frozenset[str]:
        return self._measure(node)[0] - node.marks

    def texts_in(self, node: PageNode) -> int:
        return self._measure(node)[1]

    def _measure(self, node: PageNode) -> tuple[frozenset[str], int]:
        if node not in self._known:
            names, texts = ({f"~{node.shape}"}, 1) if node.tag == TEXT else (set[str](), 0)
            for child in node.children:
                inner, count = self._measure(child)
                if count:
                    names.update(inner, [f"{node.tag}>{child.tag}"], [mark for mark in child.marks if mark[0] != "#"])
                    texts += count
            self._known[node] = frozenset(names), texts
        return self._known[node]


def typical(members: Sequence[frozenset[str]], share: float = 0.5) -> frozenset[str]:
    counts = Counter(name for member in members for name in member)
    return frozenset(name for name, count in counts.items() if count >= share * len(members))


def frame_of(node: PageNode) -> frozenset[str]:
    return node.marks | {node.tag}


class CardKind:
    def __init__(self, frame: frozenset[str], holds: frozenset[str], within: frozenset[str]) -> None:
        """`frame` has the cards' tag and classes. `within` has those of the element around cards that have none."""
        self.frame, self.holds, self.within = frame, holds, within
        self.names = frozenset(name for name in frame if name[0] in "#.@")
        self._tags = frame - self.names
        self._profile = Profile(dict.fromkeys(holds, 1.0))
        self.is_telling = sum(name[0] in ".@" for name in holds) > 1
        """Its build tells it from other blocks."""
        # The fewer names there are to go by, the more alike a block must be.
        self._for_frame = 0.2 * (bool(self.names) or len(within) > 1) + 0.15 * self.is_telling

    @classmethod
    def of(cls, cards: Part) -> CardKind:
        return cls(frozenset(cards.marks), frozenset(cards.holds), frozenset(cards.within))

    def as_set(self, children: list[Part]) -> Part:
        marks, holds, within = (tuple(sorted(names)) for names in (self.frame, self.holds, self.within))
        return Part(Kind.SET, marks=marks, holds=holds, within=within, children=children)

    def likeness(self, build: frozenset[str]) -> float:
        return self._profile.match(build)

    def _score(self, node: PageNode, parent: PageNode, builds: Builds) -> float:
        """0 for a block that is no card."""
        framed = self._framed(node, parent) if node.tag in self._tags else 0.0
        if framed < 0.5 and not (self.is_telling and 1 < node.size <= _LARGEST_UNFRAMED):
            return 0.0
        if builds.texts_in(node) < 2 and not (framed and self.is_telling and self.names):
            return 0.0
        score = self.likeness(builds.of(node)) + self._for_frame * framed
        return score if score >= _ENOUGH else 0.0

    def _framed(self, node: PageNode, parent: PageNode) -> float:
        """How much it has of the cards' classes, or of their surroundings."""
        return len(self.names & node.marks) / len(self.names) if self.names else self.within <= frame_of(parent)

    def take(self, tree: PageNode) -> Taken:
        found = {node for _score, node in self._below(tree, Builds())}
        taken = Taken([], tree, [])
        return taken._replace(rest=_without(tree, found, None, taken)) if found else taken

    def _below(self, parent: PageNode, builds: Builds) -> list[tuple[float, PageNode]]:
        """Of blocks within each other, the most alike is the card. A grid holds all that its cards do."""
        found: list[tuple[float, PageNode]] = []
        for node in parent.children:
            if node.children and node.tag[0] != "#" and not node.tag.startswith(COLUMN):
                inner, own = self._below(node, builds), self._score(node, parent, builds)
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
