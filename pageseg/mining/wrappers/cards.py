"""Cards: blocks of one build that are the records of one set, in whichever grid, row or carousel they stand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from pageseg.dom.elements import name_words
from pageseg.mining.wrappers.page_node import COLUMN, TEXT, PageNode
from pageseg.mining.wrappers.pattern import Kind, Part
from pageseg.mining.wrappers.similarity import Profile

SECTION = "#section"
"""The tag of the field that holds the heading of a card's grid."""

_ENOUGH = 0.82
_LARGEST_UNFRAMED = 80
_PRICE = "~price"
_HEADLINE = f"h1>{TEXT}"
_ADVERT_WORDS = frozenset({"ad", "ads", "advert", "advertisement", "banner", "promo", "promotion", "teaser"})


class Builds:
    """The kinds of node that each block holds. Ids do not count."""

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
        self._inner_names = frozenset(name for name in holds if name[0] in ".@")
        self.is_telling = len(self._inner_names) > 1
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
        is_bare_offer = _PRICE in self.holds and not self.names and node.tag in self._tags
        if framed < 0.5 and not ((self.is_telling or is_bare_offer) and 1 < node.size <= _LARGEST_UNFRAMED):
            return 0.0
        if builds.texts_in(node) < 2 and not (framed and self.is_telling and self.names):
            return 0.0
        if _HEADLINE in builds.of(node) - self.holds:
            return 0.0
        score = self.likeness(build := builds.of(node)) + self._for_frame * framed
        return score if score >= _ENOUGH and not self._is_tile(node, build) else 0.0

    def _is_tile(self, node: PageNode, build: frozenset[str]) -> bool:
        """An advert may borrow the cards' frame. It has no price, and other names inside or one of its own."""
        if _PRICE in build and _PRICE in self.holds:
            return False
        words = {word for mark in node.marks - self.frame for word in name_words(mark)}
        is_unlike = self.is_telling and build.isdisjoint(self._inner_names)
        return is_unlike or (_PRICE in self.holds and not words.isdisjoint(_ADVERT_WORDS))

    def _is_odd_offer(self, node: PageNode, builds: Builds) -> bool:
        """Among cards with a price, a block with a price and a name needs less to be one."""
        build = builds.of(node)
        is_offer = (
            {_PRICE, "~text"} <= build & self.holds
            and _HEADLINE not in build
            and builds.texts_in(node) <= _LARGEST_UNFRAMED
        )
        is_framed = not self.names or not self.names.isdisjoint(node.marks)
        return is_offer and self.likeness(build) >= (0.35 if is_framed else 0.6)

    def _framed(self, node: PageNode, parent: PageNode) -> float:
        """How much it has of the cards' classes, or of their surroundings."""
        return len(self.names & node.marks) / len(self.names) if self.names else self.within <= frame_of(parent)

    def cards_in(self, tree: PageNode) -> list[PageNode]:
        return [node for _score, node in self._below(tree, Builds())]

    def _below(self, parent: PageNode, builds: Builds) -> list[tuple[float, PageNode]]:
        """Of blocks within each other, the most alike is the card. A grid holds all that its cards do."""
        found: list[tuple[float, PageNode]] = []
        tags: set[str] = set()
        others: list[PageNode] = []
        for node in parent.children:
            if node.children and node.tag[0] != "#" and not node.tag.startswith(COLUMN):
                inner, own = self._below(node, builds), self._score(node, parent, builds)
                margin = 0.15 if len(inner) > 1 else -0.02
                if own and all(own >= score + margin for score, _node in inner):
                    inner = [(own, node)]
                    tags.add(node.tag)
                found += inner
                others += [] if inner else [node]
        return found + [(_ENOUGH, node) for node in others if node.tag in tags and self._is_odd_offer(node, builds)]
