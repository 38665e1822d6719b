"""A page's layout: the box, path, text and style cues of each visible node."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pageseg.anchors import Anchors, find_anchors
from pageseg.geometry import Rect, edges_of
from pageseg.view import View

TEXT = "#text"
INLINE_TAGS = frozenset(
    {TEXT, "A", "ABBR", "ACRONYM", "B", "BDI", "BDO", "BIG", "BR", "CITE", "CODE", "DEL", "DFN", "EM", "FONT", "I"}
    | {"INS", "KBD", "LABEL", "MARK", "NOBR", "Q", "S", "SAMP", "SMALL", "SPAN", "STRIKE", "STRONG", "SUB", "SUP"}
    | {"TIME", "TT", "U", "VAR", "WBR"}
)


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
        return display.startswith("inline") if display else self.tag in INLINE_TAGS or self.tag == "IMG"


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
        return find_anchors(self.nodes)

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
