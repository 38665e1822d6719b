"""The account of a page's texts: each is the template's own at its place, a value, or a stray."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

from selectolax.lexbor import LexborNode

from pageseg.mining.wrappers.page_node import PageNode
from pageseg.mining.wrappers.pattern import Part
from pageseg.mining.wrappers.pattern_match import Match
from pageseg.mining.wrappers.places import Place

Held = tuple[Part, LexborNode, dict[str, Any]]
"""A field, where its value stands, and its record."""


@dataclass
class Findings:
    strays: list[PageNode] = field(default_factory=list)
    """The nodes that matched nothing."""
    wording: set[PageNode] = field(default_factory=set)
    """The leaves among them that say what the template says at their place."""
    changed: list[PageNode] = field(default_factory=list)
    """The leaves that have their label's place, with a value that no sample had there."""
    filled: set[Place] = field(default_factory=set)
    found: dict[Hashable, float] = field(default_factory=dict)
    """How much the page has of each place's `content`."""
    held: list[Held] = field(default_factory=list)
    """Those of dropped fields too."""
    values: int = 0

    def check_template(self, place: Place, node: PageNode) -> None:
        if node.size == 1 and (place.labels or node.text):
            self.found[place.content] = 1.0
            leaf = node.first_leaf()
            if leaf.text not in place.texts and not ((lead := node.lead()) and lead.alone and lead.key in place.labels):
                self.changed.append(leaf)
            return
        texts = set(node.texts())
        share = len(place.texts & texts) / len(place.texts)
        self.found[place.content] = max(self.found.get(place.content, 0.0), share)
        if not texts <= place.texts:
            self.strays.append(node)
            self.wording.update(leaf for leaf in node.leaves() if leaf.text in place.texts)

    def excuse(self, parent: Place, matches: Sequence[Match | None], unmatched: Sequence[PageNode]) -> None:
        """A child may say in other markup what the template writes in a place that nothing filled."""
        filled = {match.number for match in matches if match}
        empty = [each for number, each in enumerate(parent.children) if number not in filled and not each.is_gathered]
        absent = frozenset[str]().union(*(place.wording for place in empty))
        self.wording.update(leaf for child in unmatched for leaf in child.leaves() if leaf.text in absent)
