"""A page as the tree that wrappers see: block elements, with pieces of text as leaves.

Inline elements do not count as structure, since `<a>Ann</a>` and `Ann` fill the same place of a template.
They stay as marks on the leaves.
"""

from __future__ import annotations

import re
from functools import lru_cache

from selectolax.lexbor import LexborNode

from pageseg.dom.elements import EMPHASIS, STRUCK, Attributes, is_ordinal
from pageseg.dom.parser import parse_html
from pageseg.dom.struck import is_struck
from pageseg.dom.walk import Reader, walk
from pageseg.errors import InputError
from pageseg.mining.garbage import collector_paused
from pageseg.mining.phrases import COLONS
from pageseg.mining.wrappers.page_node import (
    NO_MARKS,
    STRUCK_MARK,
    TEXT,
    Lead,
    PageNode,
    Role,
    naming_marks,
    text_feature,
)
from pageseg.mining.wrappers.price_nodes import lift_prices
from pageseg.mining.wrappers.price_words import label_says
from pageseg.mining.wrappers.split_prices import APART, BORDERS, Piece
from pageseg.mining.wrappers.texts import PLAIN, first_version_shape
from pageseg.translation import gettext as _

__all__ = ["ADDRESS_TAGS", "MAX_DEPTH", "TEXT", "Lead", "PageNode", "naming_marks", "read_tree", "text_feature"]

ADDRESS_TAGS = {"a": "href", "img": "src"}
MAX_DEPTH = 100
"""Deeper elements lose their structure and keep their text."""

_EMPHASIS_MARKS = frozenset(f"<{tag}>" for tag in EMPHASIS)
_MOST_STRUCK = 12
_DIGITS = re.compile(r"\d+")
_INNER_DIGITS = re.compile(r"(?<=[a-zA-Z])\d+(?=[a-zA-Z])")
_WORD_CHARACTER = re.compile(r"[^\W_]|[★☆✓✔✗✘]")
_ROLE_BY_TAG = {"table": Role.TABLE, "tr": Role.ROW, "td": Role.CELL, "th": Role.HEADER}
_ARIA_ROLES: dict[str | None, Role] = {
    "table": Role.TABLE, "grid": Role.TABLE, "treegrid": Role.TABLE, "row": Role.ROW, "cell": Role.CELL,
    "gridcell": Role.CELL, "rowheader": Role.CELL, "columnheader": Role.HEADER,
}  # fmt: skip


@collector_paused()
def read_tree(
    html: str, *, page: int = 0, addresses: bool = False, first_version_tags: frozenset[str] = frozenset()
) -> PageNode:
    """A wrapper of version 1 gives the tags of its pattern, and gets the page as its samples were read.

    That is with all hidden text, without frames and shadow roots, with each of those tags as a block, with prices as
    any other text and, with `addresses`, with the targets of links and images as leaves.
    """
    tree = parse_html(html)
    if first_version_tags:
        tree.strip_tags(["iframe", "template"])
        for dialog in tree.css("dialog, [popover]"):
            dialog.attrs["open"] = ""
    blocks = first_version_tags - {"a", "span", "title"}
    title = tree.css_first("title:not(svg > *)")
    is_first = bool(first_version_tags)
    reader = walk(
        tree, lambda: _TreeReader(title, page, addresses and is_first, blocks, is_first), with_hidden=is_first
    )
    root = reader.root
    if tree.body is None and (root is None or all(child.tag == "title" for child in root.children)):
        raise InputError(_("The page has frames and no text of its own. Save the frame that holds the data."))
    if root is None:
        raise InputError(_("The page has no text. If scripts write it, save it with `mob capture` first."))
    if not is_first:
        lift_prices(root, reader.pieces)
    return root


@lru_cache(maxsize=16_384)
def _marks(
    identifier: str | None, classes: str | None, item_property: str | None, tag: str, is_first_version: bool
) -> frozenset[str]:
    """An inline element's `tag` is a mark too, but for `span`, which says nothing."""
    marks = [f".{name}" for name in (classes or "").split() if not is_ordinal(name)]
    marks += [f"{sign}{name}" for sign, name in (("#", identifier), ("@", item_property)) if name]
    stems = frozenset(stem for mark in marks if len(stem := _stem(mark, is_first_version)) > 1)
    return stems if tag == "span" else stems | {f"<{tag}>"}


def _stem(mark: str, is_first_version: bool) -> str:
    """Digits number the rows of a list. Between letters they leave a 0, which shows that a name is generated."""
    return (
        _DIGITS.sub("", mark)
        if is_first_version
        else "0".join(_DIGITS.sub("", part) for part in _INNER_DIGITS.split(mark))
    )


class _TreeReader(Reader):
    def __init__(
        self, title: LexborNode | None, page: int, addresses: bool, blocks: frozenset[str], is_first_version: bool
    ) -> None:
        self._is_first_version = is_first_version
        self.root: PageNode | None = None
        self.pieces: list[Piece] = []
        self._nearness = APART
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
        if not inline or tag in self._blocks or (attributes.get("role") in _ARIA_ROLES and not self._is_first_version):
            inline, self._line_is_new = False, True
        if tag in BORDERS:
            self._nearness = APART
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
        if tag in BORDERS or ("role" in attributes and attributes["role"] in _ARIA_ROLES):
            self._nearness = APART
        elif self._nearness > len(self._open):
            self._nearness = len(self._open)
        if tag == "a":
            first_text, self.wants_spaces = self._links.pop(), bool(self._links)
            if inline and (self._addresses or len(self._nodes) > first_node + 1):
                self._close_link(source, attributes, first_node, first_text)
        may_be_struck = "class" in attributes or "style" in attributes or tag in STRUCK
        if may_be_struck and len(self._nodes) > first_node and is_struck(tag, attributes):
            self._strike(first_node)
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
                block.tag, block.marks, self.root = "body", NO_MARKS, block

    def _enclose(self, source: LexborNode, tag: str, attributes: Attributes, first_node: int) -> PageNode:
        element = PageNode(tag, self._marks_of("span", attributes) if attributes else NO_MARKS, source, self._page)
        element.set_children(children := self._nodes[first_node:])
        self._nodes[first_node:] = [element]
        element.role = _ROLE_BY_TAG.get(tag) or _ARIA_ROLES.get(attributes.get("role"))
        element.starts_line = True
        if tag in ("title", "h1"):
            for child in children:
                child.in_headline = True
        elif tag in ("dt", "th") and len(children) == 1 and "<a>" not in children[0].marks:
            children[0].announced = True
        return element

    def _close_link(self, source: LexborNode, attributes: Attributes, first_node: int, first_text: int) -> None:
        inner = self._nodes[first_node:]
        if (
            len(inner) > 1
            and "href" in attributes
            and _is_one_phrase(inner)
            and (self._is_first_version or not _has_figure(inner))
        ):
            # Search engines set the query's words in bold inside each result's title.
            text = " ".join("".join(self._link_texts[first_text:]).split())
            whole = self._last_leaf = PageNode(TEXT, NO_MARKS, source, self._page, text)
            whole.starts_line, whole.shape_of = inner[0].starts_line, inner[0].shape_of
            self._nodes[first_node:] = [whole]
        if self._addresses:
            self._add_address(source, "a")

    def _mark(self, source: LexborNode, tag: str, attributes: Attributes, first_node: int) -> None:
        inner = self._nodes[first_node:]
        is_card = tag == "a" and len(inner) > 1 and not self._is_first_version and _is_card(source, inner)
        if is_card or (len(inner) > 1 and tag in ("a", "span") and any(node.children for node in inner)):
            self._enclose(source, tag, attributes, first_node)
            return
        marks = self._marks_of(tag, attributes)
        for node in inner:
            node.marks = node.marks | marks if node.marks else marks

    def _marks_of(self, tag: str, attributes: Attributes) -> frozenset[str]:
        get = attributes.get
        return _marks(get("id"), get("class"), get("itemprop"), tag, self._is_first_version)

    def _strike(self, first_node: int) -> None:
        """A line through more than a few texts is a class misread, as that of a list of strikes."""
        if not self._is_first_version and sum(node.size for node in self._nodes[first_node:]) <= _MOST_STRUCK:
            for node in self._nodes[first_node:]:
                for leaf in node.leaves():
                    leaf.marks |= {STRUCK_MARK}

    def text(self, node: LexborNode, text: str) -> None:
        if self._links:
            self._link_texts.append(text)
        if not (text := " ".join(text.split())):
            return
        written, nearness, self._nearness = text, self._nearness, len(self._open)
        if not (text[0].isalnum() and text[-1].isalnum()):
            if text.startswith(COLONS) and self._last_leaf is not None:
                self._last_leaf.announced = True
            text = text.lstrip(":：,;|\ufeff ").rstrip(",;| ")
            if not _WORD_CHARACTER.search(text):
                self.pieces.append(Piece(written, node, None, nearness))
                return
        self._leaf_count += 1
        leaf = self._last_leaf = PageNode(TEXT, NO_MARKS, node, self._page, text)
        leaf.number = self._leaf_count
        if self._is_first_version:
            leaf.shape_of = first_version_shape
        leaf.announced = text.endswith(COLONS)
        leaf.starts_line, self._line_is_new = self._line_is_new, False
        self._nodes.append(leaf)
        self.pieces.append(Piece(written, node, leaf, nearness))

    def _add_address(self, source: LexborNode, tag: str) -> None:
        if address := address_of(source, tag, self._page):
            self._nodes.append(address)


def address_of(source: LexborNode, tag: str, page: int) -> PageNode | None:
    address = (source.attrs.get(ADDRESS_TAGS[tag]) or "").strip()
    is_real = address and not address.lower().startswith(("#", "javascript:", "data:"))
    return PageNode(f"@{ADDRESS_TAGS[tag]}", NO_MARKS, source, page, address) if is_real else None


def _has_figure(nodes: list[PageNode]) -> bool:
    """Whether one is a price, or all are pieces of one."""
    has_letters = any(char.isalpha() for node in nodes for char in node.text)
    return not has_letters or any(node.shape == "price" for node in nodes)


def _is_card(link: LexborNode, nodes: list[PageNode]) -> bool:
    """A link around a name, and a price or a picture with more text."""
    shapes = [node.shape for node in nodes if node.tag == TEXT]
    has_name = any(node.tag == TEXT and node.shape == PLAIN and not label_says(node.text) for node in nodes)
    return len(shapes) > 1 and has_name and ("price" in shapes or link.css_first("img") is not None)


def _is_one_phrase(nodes: list[PageNode]) -> bool:
    if not all(node.tag == TEXT and node.marks <= _EMPHASIS_MARKS and not node.announced for node in nodes):
        return False
    return not any(not node.text[0].isalnum() or node.starts_line for node in nodes[1:])
