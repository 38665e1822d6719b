"""A page as the tree that wrappers see: block elements, with pieces of text as leaves.

Inline elements do not count as structure, since `<a>Ann</a>` and `Ann` fill the same place of a template.
They stay as marks on the leaves.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from pageseg.dom.elements import EMPHASIS, INLINE, UNSEEN
from pageseg.dom.parser import parse_html
from pageseg.errors import InputError
from pageseg.limits import DEFAULT_LIMITS
from pageseg.mining.phrases import COLONS
from pageseg.mining.wrappers.texts import label_key, shape_of, split_prefix
from pageseg.translation import gettext as _
from pageseg.translation import grouped

TEXT = "#text"
ADDRESS_TAGS = {"a": "href", "img": "src"}
MAX_DEPTH = 100
"""Deeper elements lose their structure and keep their text."""

_UNSEEN = UNSEEN | {"-comment", "base", "input", "link", "meta", "wbr"}
_EMPHASIS_MARKS = frozenset(f"<{tag}>" for tag in EMPHASIS)
# These classes tell a row's place in its list, and nothing about what it holds.
_ORDINAL_CLASS = re.compile(r"(?:^|[-_])(?:first|last|odd|even|alt|active|selected)(?:$|[-_])|^clear", re.IGNORECASE)
_DIGITS = re.compile(r"\d+")
_WORD_CHARACTER = re.compile(r"[^\W_]|[★☆✓✔✗✘]")
_NO_MARKS: frozenset[str] = frozenset()
_size = attrgetter("size")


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
        "_features", "announced", "children", "in_headline", "is_label", "marks", "number", "page", "position",
        "siblings", "size", "source", "starts_line", "tag", "text",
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
        self.siblings = 0
        """How many elements of its tag its parent has, the empty ones included. 0 for a leaf."""
        self.announced = False
        self.starts_line = False
        self.in_headline = False
        self.is_label = False
        """Set by learning, once other pages confirm it."""
        self._features: frozenset[str] | None = None

    def leaves(self) -> Iterator[PageNode]:
        stack = [self]
        while stack:
            node = stack.pop()
            if node.children:
                stack.extend(reversed(node.children))
            else:
                yield node

    def first_leaf(self) -> PageNode:
        node = self
        while node.children:
            node = node.children[0]
        return node

    def texts(self) -> tuple[str, ...]:
        return tuple([leaf.text for leaf in self.leaves()])

    def features(self) -> frozenset[str]:
        """What the subtree holds, however often: the basis of tree matching."""
        if self._features is None:
            if self.children:
                self._features = self.marks.union(
                    [f"{self.tag}>{child.tag}" for child in self.children], *map(PageNode.features, self.children)
                )
            else:
                self._features = _leaf_features(self.text, self.marks)
        return self._features

    def lead(self) -> Lead | None:
        node = self
        while len(node.children) == 1:
            node = node.children[0]
        leaf = node.children[0] if node.children else node
        if leaf.size > 1:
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
def _leaf_features(text: str, marks: frozenset[str]) -> frozenset[str]:
    return marks.union((f"~{shape_of(text)}", text_feature(split_prefix(text)[0] or text)))


def text_feature(text: str) -> str:
    return f"={label_key(text) or text}"


@lru_cache(maxsize=16_384)
def naming_marks(marks: frozenset[str]) -> frozenset[str]:
    """The ids, classes and item properties, which say what a node is for."""
    return frozenset(mark for mark in marks if mark[0] != "<")


def read_tree(html: str, *, page: int = 0, addresses: bool = False) -> PageNode:
    """With `addresses`, the targets of links and images are leaves too."""
    document = parse_html(html)
    body = document.body
    if body is None:
        raise InputError(_("The page has frames and no text of its own. Save the frame that holds the data."))
    root = PageNode("body", _NO_MARKS, body, page)
    reader = _Reader(page, addresses)
    title = document.css_first("title")
    if title is not None and title.parent is not None and title.parent.tag != "svg":
        reader.add_block(title, "title", root.children, 1)
    reader.add_children(body, root.children, 1)
    root.size = sum(child.size for child in root.children)
    if not root.children:
        raise InputError(_("The page has no text. If scripts write it, save it with `mob capture` first."))
    return root


def _marks_of(element: LexborNode) -> frozenset[str]:
    attributes = element.attributes
    return (
        _marks(attributes.get("id"), attributes.get("class"), attributes.get("itemprop")) if attributes else _NO_MARKS
    )


@lru_cache(maxsize=16_384)
def _marks(identifier: str | None, classes: str | None, item_property: str | None) -> frozenset[str]:
    marks = [f".{name}" for name in (classes or "").split() if not _ORDINAL_CLASS.search(name)]
    marks += [f"{sign}{name}" for sign, name in (("#", identifier), ("@", item_property)) if name]
    return frozenset(stem for mark in marks if len(stem := _DIGITS.sub("", mark)) > 1)


@lru_cache(maxsize=16_384)
def _with_tag(marks: frozenset[str], tag: str) -> frozenset[str]:
    return marks | {f"<{tag}>"}


class _Reader:
    def __init__(self, page: int, addresses: bool) -> None:
        self._page = page
        self._addresses = addresses
        self._last_leaf: PageNode | None = None
        self._line_is_new = True
        self._leaf_count = 0

    def add_children(self, parent: LexborNode, into: list[PageNode], depth: int) -> None:
        if depth > MAX_DEPTH:
            for node in parent.traverse(include_text=True):
                if node.is_text_node and node.parent is not None and node.parent.tag not in _UNSEEN:
                    self._add_text(node, into)
            return
        counts: dict[str, int] = {}
        blocks = []
        for node in parent.iter(include_text=True, skip_empty=True):
            tag = node.tag or ""
            if tag == "-text":
                self._add_text(node, into)
            elif tag in _UNSEEN:
                continue
            elif tag == "br":
                self._line_is_new = True
            elif tag == "img":
                if self._addresses:
                    self._add_address(node, tag, into)
            elif tag in INLINE:
                self._add_inline(node, tag, into, depth)
            else:
                position = counts.get(tag, 0)
                counts[tag] = position + 1
                if block := self.add_block(node, tag, into, depth):
                    block.position = position
                    blocks.append(block)
        for block in blocks:
            block.siblings = counts[block.tag]

    def add_block(self, source: LexborNode, tag: str, into: list[PageNode], depth: int) -> PageNode | None:
        children: list[PageNode] = []
        self._line_is_new = True
        self.add_children(source, children, depth + 1)
        self._line_is_new = True
        if not children:
            return None
        if tag in ("title", "h1"):
            for child in children:
                child.in_headline = True
        elif tag in ("dt", "th") and len(children) == 1 and "<a>" not in children[0].marks:
            children[0].announced = True
        return self._add_element(source, tag, children, into)

    def _add_element(self, source: LexborNode, tag: str, children: list[PageNode], into: list[PageNode]) -> PageNode:
        element = PageNode(tag, _marks_of(source), source, self._page)
        element.children = children
        element.size = children[0].size if len(children) == 1 else sum(map(_size, children))
        element.starts_line = True
        into.append(element)
        return element

    def _add_inline(self, source: LexborNode, tag: str, into: list[PageNode], depth: int) -> None:
        inner: list[PageNode] = []
        self.add_children(source, inner, depth + 1)
        if tag == "a" and len(inner) > 1 and _is_one_phrase(inner, source):
            # Search engines set the query's words in bold inside each result's title.
            whole = PageNode(TEXT, _NO_MARKS, source, self._page, " ".join(source.text().split()))
            whole.starts_line = inner[0].starts_line
            self._last_leaf = whole
            inner = [whole]
        if self._addresses and tag == "a":
            self._add_address(source, tag, inner)
        if not inner:
            return
        if tag in ("a", "span") and len(inner) > 1 and any(node.children for node in inner):
            self._add_element(source, tag, inner, into)
            return
        marks = _marks_of(source)
        if tag != "span":
            marks = _with_tag(marks, tag)
        for node in inner:
            node.marks = node.marks | marks if node.marks else marks
        into.extend(inner)

    def _add_text(self, source: LexborNode, into: list[PageNode]) -> None:
        raw = source.text_content
        if not raw or raw.isspace():
            return
        text = " ".join(raw.split())
        if not (text[0].isalnum() and text[-1].isalnum()):
            if text.startswith(COLONS) and self._last_leaf is not None:
                self._last_leaf.announced = True
            text = text.lstrip(":：,;|\ufeff ").rstrip(",;| ")
            if not _WORD_CHARACTER.search(text):
                return
        self._leaf_count += 1
        if self._leaf_count > DEFAULT_LIMITS.nodes:
            raise InputError(
                _("The page has over %(limit)s pieces of text. Divide it into smaller pages.")
                % {"limit": grouped(DEFAULT_LIMITS.nodes)}
            )
        leaf = self._last_leaf = PageNode(TEXT, _NO_MARKS, source, self._page, text)
        leaf.number = self._leaf_count
        leaf.announced = text.endswith(COLONS)
        leaf.starts_line, self._line_is_new = self._line_is_new, False
        into.append(leaf)

    def _add_address(self, source: LexborNode, tag: str, into: list[PageNode]) -> None:
        address = (source.attributes.get(ADDRESS_TAGS[tag]) or "").strip()
        if address and not address.lower().startswith(("#", "javascript:", "data:")):
            into.append(PageNode(f"@{ADDRESS_TAGS[tag]}", _NO_MARKS, source, self._page, address))


def _is_one_phrase(nodes: list[PageNode], link: LexborNode) -> bool:
    if not all(node.tag == TEXT and node.marks <= _EMPHASIS_MARKS and not node.announced for node in nodes):
        return False
    parted = any(not node.text[0].isalnum() or node.starts_line for node in nodes[1:])
    return not parted and "href" in link.attributes
