"""A page as the tree that wrappers see: block elements, with pieces of text as leaves.

Inline elements do not count as structure, since `<a>Ann</a>` and `Ann` fill the same place of a template.
They stay as marks on the leaves.
"""

from __future__ import annotations

import re
from copy import copy
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from pageseg.dom.elements import EMPHASIS, Attributes, is_ordinal
from pageseg.dom.parser import parse_html
from pageseg.dom.walk import Reader, walk
from pageseg.errors import InputError
from pageseg.mining.phrases import COLONS
from pageseg.mining.wrappers.texts import label_key, shape_of, split_prefix
from pageseg.translation import gettext as _

TEXT = "#text"
ADDRESS_TAGS = {"a": "href", "img": "src"}
MAX_DEPTH = 100
"""Deeper elements lose their structure and keep their text."""

_EMPHASIS_MARKS = frozenset(f"<{tag}>" for tag in EMPHASIS)
_DIGITS = re.compile(r"\d+")
_WORD_CHARACTER = re.compile(r"[^\W_]|[★☆✓✔✗✘]")
_NO_MARKS: frozenset[str] = frozenset()
_NO_COUNTS: dict[str, int] = {}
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
        "_features", "announced", "children", "counts", "in_headline", "is_label", "marks", "number", "page",
        "position", "size", "source", "starts_line", "tag", "text",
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
        self._features: frozenset[str] | None = None

    def leaves(self) -> list[PageNode]:
        leaves, stack = [], [self]
        while stack:
            node = stack.pop()
            if node.children:
                stack += node.children[::-1]
            else:
                leaves.append(node)
        return leaves

    def with_children(self, children: list[PageNode]) -> PageNode:
        other = copy(self)
        other.set_children(children)
        return other

    def set_children(self, children: list[PageNode]) -> None:
        self.children, self.size, self._features = children, sum(map(_size, children)), None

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
                self._features = _leaf_features(self.text, self.marks)
            elif len(self.children) == self.size == 1:
                self._features = _lone_features(self.tag, self.marks, self.children[0].tag, self.children[0].features())
            else:
                self._features = self.marks.union(
                    [f"{self.tag}>{child.tag}" for child in self.children], *map(PageNode.features, self.children)
                )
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


@lru_cache(maxsize=8192)
def _lone_features(tag: str, marks: frozenset[str], child_tag: str, inner: frozenset[str]) -> frozenset[str]:
    return inner.union(marks, (f"{tag}>{child_tag}",))


def text_feature(text: str) -> str:
    return f"={label_key(text) or text}"


@lru_cache(maxsize=16_384)
def naming_marks(marks: frozenset[str]) -> frozenset[str]:
    """The ids, classes and item properties, which say what a node is for."""
    return frozenset(mark for mark in marks if mark[0] != "<")


def read_tree(
    html: str, *, page: int = 0, addresses: bool = False, first_version_tags: frozenset[str] = frozenset()
) -> PageNode:
    """With `addresses`, the targets of links and images are leaves too.

    A wrapper of version 1 gives the tags of its pattern, and gets the page as its samples were read: with all hidden
    text, without frames and shadow roots, and with each of those tags as a block.
    """
    tree = parse_html(html)
    if first_version_tags:
        tree.strip_tags(["iframe", "template"])
        for dialog in tree.css("dialog, [popover]"):
            dialog.attrs["open"] = ""
    blocks = first_version_tags - {"a", "span", "title"}
    title = tree.css_first("title:not(svg > *)")
    root = walk(tree, lambda: _TreeReader(title, page, addresses, blocks), with_hidden=bool(first_version_tags)).root
    if tree.body is None and (root is None or all(child.tag == "title" for child in root.children)):
        raise InputError(_("The page has frames and no text of its own. Save the frame that holds the data."))
    if root is None:
        raise InputError(_("The page has no text. If scripts write it, save it with `mob capture` first."))
    return root


@lru_cache(maxsize=16_384)
def _marks(identifier: str | None, classes: str | None, item_property: str | None, tag: str = "span") -> frozenset[str]:
    """An inline element's `tag` is a mark too, but for `span`, which says nothing."""
    marks = [f".{name}" for name in (classes or "").split() if not is_ordinal(name)]
    marks += [f"{sign}{name}" for sign, name in (("#", identifier), ("@", item_property)) if name]
    stems = frozenset(stem for mark in marks if len(stem := _DIGITS.sub("", mark)) > 1)
    return stems if tag == "span" else stems | {f"<{tag}>"}


class _TreeReader(Reader):
    def __init__(self, title: LexborNode | None, page: int, addresses: bool, blocks: frozenset[str]) -> None:
        self.root: PageNode | None = None
        self._title = title
        self._page = page
        self._addresses = addresses
        self._blocks = blocks
        self._open: list[tuple[LexborNode, str, Attributes, bool, int, dict[str, int]]] = []
        self._nodes: list[PageNode] = []
        """Those that wait for their block to end."""
        self._counts: dict[str, int] = {}
        """The blocks so far in the innermost open element, by their tags."""
        self._too_deep = 0
        self._link_texts: list[str] = []
        self._links: list[int] = []
        """Where each open link starts in those texts. Only within a link does white space matter."""
        self.wants_spaces = False
        self._last_leaf: PageNode | None = None
        self._line_is_new = True
        self._leaf_count = 0

    def open(self, node: LexborNode, tag: str, attributes: Attributes, inline: bool) -> bool:
        if len(self._open) > MAX_DEPTH:
            self._too_deep += 1
            return True
        if not inline or tag in self._blocks:
            inline, self._line_is_new = False, True
        if tag in ("br", "img", "input"):
            if self._addresses and tag == "img":
                self._add_address(node, tag)
            return False
        self._open.append((node, tag, attributes, inline, len(self._nodes), self._counts))
        self._counts = {}
        if tag == "a":
            self._links.append(len(self._link_texts))
            self.wants_spaces = True
        if self._title is not None:
            title, self._title = self._title, None
            self._add_texts_of(title, "title")
        return True

    def unseen(self, node: LexborNode, tag: str) -> None:
        if tag in self._blocks:
            self._add_texts_of(node, tag)
        else:
            # A row that some pages hide must not shift the positions of the others.
            self._counts[tag] = self._counts.get(tag, 0) + 1

    def _add_texts_of(self, source: LexborNode, tag: str) -> None:
        self.open(source, tag, source.attributes, False)
        for node in source.traverse(include_text=True):
            self.text(node, node.text_content or "")
        self.close()

    def close(self) -> None:
        if self._too_deep:
            self._too_deep -= 1
            return
        source, tag, attributes, inline, first_node, counts = self._open.pop()
        self._counts = counts
        if tag == "a":
            first_text, self.wants_spaces = self._links.pop(), bool(self._links)
            if inline and (self._addresses or len(self._nodes) > first_node + 1):
                self._close_link(source, attributes, first_node, first_text)
        if inline:
            if len(self._nodes) > first_node:
                self._mark(source, tag, attributes, first_node)
            return
        self._line_is_new = True
        position = counts.get(tag, 0)
        counts[tag] = position + 1
        if len(self._nodes) > first_node:
            block = self._enclose(source, tag, attributes, first_node)
            block.position, block.counts = position, counts
            if not self._open:
                block.tag, block.marks, self.root = "body", _NO_MARKS, block

    def _enclose(self, source: LexborNode, tag: str, attributes: Attributes, first_node: int) -> PageNode:
        marks = _marks(attributes.get("id"), attributes.get("class"), attributes.get("itemprop"))
        element = PageNode(tag, marks, source, self._page)
        children = element.children = self._nodes[first_node:]
        self._nodes[first_node:] = [element]
        element.size = children[0].size if len(children) == 1 else sum(map(_size, children))
        element.starts_line = True
        if tag in ("title", "h1"):
            for child in children:
                child.in_headline = True
        elif tag in ("dt", "th") and len(children) == 1 and "<a>" not in children[0].marks:
            children[0].announced = True
        return element

    def _close_link(self, source: LexborNode, attributes: Attributes, first_node: int, first_text: int) -> None:
        inner = self._nodes[first_node:]
        if len(inner) > 1 and "href" in attributes and _is_one_phrase(inner):
            # Search engines set the query's words in bold inside each result's title.
            text = " ".join("".join(self._link_texts[first_text:]).split())
            whole = self._last_leaf = PageNode(TEXT, _NO_MARKS, source, self._page, text)
            whole.starts_line = inner[0].starts_line
            self._nodes[first_node:] = [whole]
        if self._addresses:
            self._add_address(source, "a")

    def _mark(self, source: LexborNode, tag: str, attributes: Attributes, first_node: int) -> None:
        inner = self._nodes[first_node:]
        if len(inner) > 1 and tag in ("a", "span") and any(node.children for node in inner):
            self._enclose(source, tag, attributes, first_node)
            return
        marks = _marks(attributes.get("id"), attributes.get("class"), attributes.get("itemprop"), tag)
        for node in inner:
            node.marks = node.marks | marks if node.marks else marks

    def text(self, node: LexborNode, text: str) -> None:
        if self._links:
            self._link_texts.append(text)
        if not (text := " ".join(text.split())):
            return
        if not (text[0].isalnum() and text[-1].isalnum()):
            if text.startswith(COLONS) and self._last_leaf is not None:
                self._last_leaf.announced = True
            text = text.lstrip(":：,;|\ufeff ").rstrip(",;| ")
            if not _WORD_CHARACTER.search(text):
                return
        self._leaf_count += 1
        leaf = self._last_leaf = PageNode(TEXT, _NO_MARKS, node, self._page, text)
        leaf.number = self._leaf_count
        leaf.announced = text.endswith(COLONS)
        leaf.starts_line, self._line_is_new = self._line_is_new, False
        self._nodes.append(leaf)

    def _add_address(self, source: LexborNode, tag: str) -> None:
        address = (source.attrs.get(ADDRESS_TAGS[tag]) or "").strip()
        if address and not address.lower().startswith(("#", "javascript:", "data:")):
            self._nodes.append(PageNode(f"@{ADDRESS_TAGS[tag]}", _NO_MARKS, source, self._page, address))


def _is_one_phrase(nodes: list[PageNode]) -> bool:
    if not all(node.tag == TEXT and node.marks <= _EMPHASIS_MARKS and not node.announced for node in nodes):
        return False
    return not any(not node.text[0].isalnum() or node.starts_line for node in nodes[1:])
