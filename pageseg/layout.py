"""A page's layout: the box, path, text and style cues of each visible node."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pageseg.anchors import Anchors, anchor_boxes
from pageseg.dom.elements import is_inline
from pageseg.geometry import Rect, edges_of
from pageseg.subtrees import subtree_ends
from pageseg.view import View

TEXT = "#text"


def is_inline_tag(tag: str) -> bool:
    """For a layout with no styles. A line break ends a line of text, but its box lies in that line."""
    return tag in (TEXT, "BR") or (tag != "HTML" and is_inline(tag.lower()))


@dataclass(frozen=True, slots=True)
class Node(Rect):
    """A rendered element or text node."""

    tag: str
    """In upper case, or `TEXT`."""
    xpath: str
    parent: int
    """The index of the nearest ancestor that is in the layout, or -1."""
    text: str = ""
    """A text node's trimmed text. Some data sets give its length alone."""
    characters: int = 0
    attributes: Mapping[str, str] = field(default_factory=dict)
    """Those present of id, class, role, name, type, alt, and absolute href and src."""
    style: Mapping[str, str] = field(default_factory=dict)
    """Computed CSS values by property name. Empty for text nodes and for imported boxes."""

    @property
    def is_text(self) -> bool:
        return self.tag == TEXT

    @property
    def is_on_a_line(self) -> bool:
        """Whether it is set in its parent's lines, as texts, links and inline pictures are."""
        display = self.style.get("display")
        return display.startswith("inline") if display else is_inline_tag(self.tag)


@dataclass(frozen=True)
class Layout:
    """Nodes in document order: a parent comes before its descendants, which follow it without a gap."""

    width: int
    height: int
    nodes: tuple[Node, ...]
    url: str = ""
    title: str = ""
    view: View = View()  # noqa: RUF009
    """The device and colour scheme that the page was told of."""
    window: tuple[int, int] | None = None
    """The window's width, with any scroll bar, and its height. None is the page's width and the view's height."""

    def __repr__(self) -> str:
        return f"<Layout of {self.width} × {self.height} px with {len(self.nodes)} nodes>"

    @property
    def is_bare(self) -> bool:
        """Whether it has boxes and no styles, as a data set's nodes.csv gives it."""
        return not any(node.style for node in self.nodes)

    @cached_property
    def edges(self) -> NDArray[np.float64]:
        """Each node's left, top, right and bottom."""
        return edges_of(self.nodes)

    @cached_property
    def anchors(self) -> Anchors:
        nodes, parents = self.nodes, self.parents.tolist()
        boxes = [(node.x, node.y, node.x + node.width, node.y + node.height) for node in nodes]
        anchors = anchor_boxes(boxes, parents, self._has_overflowed)
        return Anchors(
            np.array(anchors, dtype=np.float64).reshape(-1, 4),
            np.array([anchor != box for anchor, box in zip(anchors, boxes, strict=True)], dtype=np.bool_),
            np.array([node.is_text for node in nodes], dtype=np.bool_),
            np.array([not node.is_text and (node.tag == "A" or node.is_on_a_line) for node in nodes], dtype=np.bool_),
            subtree_ends(parents),
        )

    @cached_property
    def parents(self) -> NDArray[np.int64]:
        return np.array([node.parent for node in self.nodes], dtype=np.int64)

    @cached_property
    def characters(self) -> NDArray[np.int64]:
        return np.array([node.characters for node in self.nodes], dtype=np.int64)

    @cached_property
    def children(self) -> tuple[list[int], ...]:
        children: tuple[list[int], ...] = tuple([] for _ in self.nodes)
        for index, node in enumerate(self.nodes):
            if node.parent >= 0:
                children[node.parent].append(index)
        return children

    def _has_overflowed(self, index: int) -> bool:
        """The body is often as tall as the first window alone, and a block over that must not get the whole page."""
        node = self.nodes[index]
        parent = self.nodes[node.parent]
        is_child = node.xpath.rpartition("/")[0] == parent.xpath
        return is_child and node.is_on_a_line and parent.tag not in ("BODY", "HTML")
