"""The nodes of the tree that wrappers see."""

from __future__ import annotations

from collections.abc import Callable, Container
from enum import Enum, auto
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from pageseg.mining.wrappers.texts import label_key, shape_of, split_prefix

TEXT = "#text"
PRICE, OLD_PRICE = "#price", "#old_price"
"""The tags of elements that no page has. Each holds one piece of text."""
COLUMN = "td:"
"""Starts the tag of a cell in a table of records."""
GATHERED = "table:"
"""Starts the tag of a table that has the rows of all tables with its columns."""
NUMBERED = "#"
"""Starts the name of a column that has no heading."""
STRUCK_MARK = "<del>"
NO_MARKS: frozenset[str] = frozenset()

_NO_COUNTS: dict[str, int] = {}
_size = attrgetter("size")


class Role(Enum):
    """In a table, by its tag or its ARIA role."""

    TABLE = auto()
    ROW = auto()
    CELL = auto()
    HEADER = auto()


class Lead(NamedTuple):
    """The text that opens a node, which may be its label."""

    key: str
    text: str
    leaf: PageNode
    alone: bool
    """The node holds nothing else."""
    announced: bool
    """A colon or a header cell says that this is a label."""


class PageNode:
    """An element, a piece of text (`TEXT`), or an address (`@href`, `@src`)."""

    __slots__ = (
        "_features", "announced", "children", "counts", "in_headline", "is_label", "is_value", "marks", "number",
        "page", "position", "role", "shape_of", "size", "source", "starts_line", "tag", "text",
    )  # fmt: skip

    def __init__(self, tag: str, marks: frozenset[str], source: LexborNode, page: int, text: str = "") -> None:
        self.tag = tag
        self.marks = marks
        """`#id`, `.class` and `@itemprop` without their digits, and `<tag>` for inline elements around it."""
        self.source = source
        self.page = page
        self.text = text
        self.children: list[PageNode] = []
        self.size = 1
        """The number of leaves."""
        self.number = 0
        """Of a piece of text among the page's, from 1."""
        self.position = 0
        self.counts = _NO_COUNTS
        """How many blocks of each tag its parent has, the empty and the hidden ones included. A leaf has none."""
        self.announced = False
        self.starts_line = False
        self.in_headline = False
        self.is_label = False
        """Set by learning, once other pages confirm it."""
        self.is_value = False
        """Known to be data, so no text of it is a label."""
        self.role: Role | None = None
        self.shape_of: Callable[[str], str] = shape_of
        self._features: frozenset[str] | None = None

    @property
    def shape(self) -> str:
        return self.shape_of(self.text)

    def leaves(self) -> list[PageNode]:
        leaves, stack = [], [self]
        while stack:
            node = stack.pop()
            if node.children:
                stack += node.children[::-1]
            else:
                leaves.append(node)
        return leaves

    def copy(self) -> PageNode:
        other = PageNode(self.tag, self.marks, self.source, self.page, self.text)
        other.children, other.size, other.role, other.shape_of = self.children, self.size, self.role, self.shape_of
        other.number, other.position, other.counts = self.number, self.position, self.counts
        other.announced, other.starts_line, other.in_headline = self.announced, self.starts_line, self.in_headline
        other.is_label, other.is_value = self.is_label, self.is_value
        return other

    def with_children(self, children: list[PageNode]) -> PageNode:
        other = self.copy()
        other.set_children(children)
        return other

    def set_children(self, children: list[PageNode], features: frozenset[str] | None = None) -> None:
        """`features` stand in for those of what it holds."""
        self.children, self._features = children, features
        self.size = children[0].size if len(children) == 1 else sum(map(_size, children))

    def measure_again(self, changed: Container[PageNode]) -> None:
        """After nodes below it got other children. Those with none are taken out."""
        if self.children and self not in changed:
            for child in self.children:
                child.measure_again(changed)
            self.set_children([child for child in self.children if child.size])

    def first_leaf(self) -> PageNode:
        node = self
        while node.children:
            node = node.children[0]
        return node

    def texts(self) -> tuple[str, ...]:
        return (self.first_leaf().text,) if self.size == 1 else tuple([leaf.text for leaf in self.leaves()])

    def features(self) -> frozenset[str]:
        """What the subtree holds, however often: the basis of tree matching."""
        if self._features is None:
            if not self.children:
                self._features = _leaf_features(self.text, self.marks, self.shape)
            elif len(self.children) == self.size == 1:
                self._features = _lone_features(self.tag, self.marks, self.children[0].tag, self.children[0].features())
            else:
                self._features = self.marks.union(
                    [f"{self.tag}>{child.tag}" for child in self.children], *map(PageNode.features, self.children)
                )
        return self._features

    def markup(self) -> set[str]:
        """Its `features` but for those of texts, with nothing kept in memory."""
        found, stack = set[str](), [self]
        while stack:
            node = stack.pop()
            found.update(node.marks, [f"{node.tag}>{child.tag}" for child in node.children])
            stack += node.children
        return found

    def lead(self) -> Lead | None:
        node = self
        while len(node.children) == 1 and not node.is_value:
            node = node.children[0]
        leaf = node.children[0] if node.children else node
        if leaf.size > 1 or node.is_value or leaf.is_value:
            return None
        leaf = leaf.first_leaf()
        if leaf.tag != TEXT:
            return None
        # In a name, what stands before a colon is no label: "Dune: The Graphic Novel".
        prefix = "" if leaf.in_headline or "<a>" in leaf.marks else split_prefix(leaf.text)[0]
        key = label_key(prefix or leaf.text)
        alone = self.size == 1 and not prefix
        return Lead(key, prefix or leaf.text, leaf, alone, bool(prefix) or leaf.announced) if key else None


@lru_cache(maxsize=8192)
def _leaf_features(text: str, marks: frozenset[str], shape: str) -> frozenset[str]:
    return marks.union((f"~{shape}", text_feature(split_prefix(text)[0] or text)))


@lru_cache(maxsize=8192)
def _lone_features(tag: str, marks: frozenset[str], child_tag: str, inner: frozenset[str]) -> frozenset[str]:
    return inner.union(marks, (f"{tag}>{child_tag}",))


def text_feature(text: str) -> str:
    return f"={label_key(text) or text}"


@lru_cache(maxsize=16_384)
def naming_marks(marks: frozenset[str]) -> frozenset[str]:
    """The ids, classes and item properties, which say what a node is for."""
    return frozenset(mark for mark in marks if mark[0] != "<")
