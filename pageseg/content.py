"""What a block holds, derived from the page's layout."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from pageseg.box_pairs import near_each
from pageseg.geometry import Block, edges_of
from pageseg.layout import Layout, Node

# Boxes are rounded to whole pixels, so a node may stick out of its own parent by this much.
_SLACK = 1
# Data sets have texts of no width or height.
_THINNEST = 1e-3
_OVER_HALF = 0.5 + 1e-6

_Edges = NDArray[np.float64]
_Flags = NDArray[np.bool_]
_Between = Callable[[float, float], Iterable[Block]]
"""Gives the blocks of a segmentation that lie partly between two heights."""


@dataclass(frozen=True, slots=True)
class Link:
    url: str
    text: str


@dataclass(frozen=True, slots=True)
class Image:
    url: str
    alt: str


@dataclass(frozen=True, slots=True)
class BlockContent:
    text: str
    links: tuple[Link, ...]
    images: tuple[Image, ...]
    nodes: tuple[str, ...]
    """The XPaths of the outermost nodes inside the block."""
    elements: int
    hash: str
    """The SHA-256 of the text and of the links' and images' addresses. It does not depend on position."""

    def to_json(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "links": [{"url": link.url, "text": link.text} for link in self.links],
            "images": [{"url": image.url, "alt": image.alt} for image in self.images],
            "nodes": list(self.nodes),
            "elements": self.elements,
            "hash": self.hash,
        }


def nodes_inside(layout: Layout, block: Block, others: Sequence[Block] = ()) -> NDArray[np.intp]:
    """The indices, in document order, of the nodes that the block holds.

    A text belongs to the block that holds its element, or else most of its box. Those may be two blocks where it
    overflows its element, so give the segmentation's blocks as `others`, and only the first gets it. An inline
    element goes with its content. Any other element must lie in the block.
    """
    area = _Area(block)
    near = np.flatnonzero(area.touches(layout.edges) | area.touches(layout.anchors.edges))
    return _held(
        layout, area, near, lambda top, bottom: (each for each in others if each.y <= bottom and each.bottom >= top)
    )


def _held(layout: Layout, area: "_Area", near: NDArray[np.intp], others: _Between) -> NDArray[np.intp]:
    anchors = layout.anchors
    is_held = np.zeros(len(layout.nodes), dtype=np.bool_)
    is_held[near] = area.covers(layout.edges[near])
    floats = [index for index in near[area.equals(layout.edges[near])].tolist() if _floats(layout.nodes[index])]

    texts = near[anchors.is_text[near]]
    by_element = area.anchors(anchors.edges[texts])
    # The box of a text that flows around a picture takes in the picture.
    by_box = area.has_most_of(layout.edges[texts]) & (is_held[texts] | (not floats))
    if (overflowing := np.flatnonzero(by_box & ~by_element & anchors.overflows[texts])).size:
        by_box[overflowing] = ~_are_anchored_elsewhere(layout, texts[overflowing], others)
    is_held[texts] = by_element | by_box

    inline = near[anchors.is_inline[near]]
    is_held[inline] = _inline_held(layout, area, inline, is_held)
    return near[is_held[near]]


def holders(layout: Layout, blocks: Sequence[Block], order: Iterable[int] | None = None) -> NDArray[np.intp]:
    """For each node, the number of the smallest block that holds it (or the last in `order`), or -1."""
    found = np.full(len(layout.nodes), -1, dtype=np.intp)
    numbers = sorted(range(len(blocks)), key=lambda number: -blocks[number].area) if order is None else list(order)
    held = nodes_inside_each(layout, [blocks[number] for number in numbers], blocks)
    for number, nodes in zip(numbers, held, strict=True):
        found[nodes] = number
    return found


def nodes_inside_each(
    layout: Layout, blocks: Sequence[Block], others: Sequence[Block] = ()
) -> Iterator[NDArray[np.intp]]:
    """`nodes_inside` for each block, without searching the whole layout each time."""
    edges = edges_of(others)
    reaches = edges_of(blocks) + np.multiply(_SLACK, (-1, -1, 1, 1))

    def between(top: float, bottom: float) -> list[Block]:
        return [others[number] for number in np.flatnonzero((edges[:, 1] <= bottom) & (edges[:, 3] >= top)).tolist()]

    boxes, anchors = layout.edges, layout.anchors.edges
    spans = np.hstack([np.minimum(boxes[:, :2], anchors[:, :2]), np.maximum(boxes[:, 2:], anchors[:, 2:])])
    for block, near in zip(blocks, near_each(reaches, spans), strict=True):
        area = _Area(block)
        yield _held(layout, area, near[area.touches(boxes[near]) | area.touches(anchors[near])], between)


class _Area:
    """A block's shape. Each question is about an n × 4 array of edges."""

    def __init__(self, block: Block) -> None:
        self._start, self._end = np.array([block.x, block.y]), np.array([block.right, block.bottom])
        self._shape = block.to_shape() if block.polygons else None

    def touches(self, edges: _Edges) -> _Flags:
        (left, top), (right, bottom) = self._start - _SLACK, self._end + _SLACK
        return (edges[:, 1] <= bottom) & (edges[:, 3] >= top) & (edges[:, 0] <= right) & (edges[:, 2] >= left)

    def equals(self, edges: _Edges) -> _Flags:
        return (np.abs(edges - [*self._start, *self._end]) <= _SLACK).all(axis=1)

    def covers(self, edges: _Edges) -> _Flags:
        inside = ((edges[:, :2] >= self._start - _SLACK) & (edges[:, 2:] <= self._end + _SLACK)).all(axis=1)
        if self._shape is not None:
            shape = self._shape.buffer(_SLACK, join_style="mitre")
            shapely.prepare(shape)
            inside[inside] = shapely.covers(shape, shapely.box(*edges[inside].T))
        return inside

    def has_most_of(self, edges: _Edges) -> _Flags:
        starts, ends = edges[:, :2], np.maximum(edges[:, 2:], edges[:, :2] + _THINNEST)
        half = (ends - starts).prod(axis=1) * _OVER_HALF
        most = (np.minimum(ends, self._end) - np.maximum(starts, self._start)).clip(0).prod(axis=1) > half
        if self._shape is not None:
            boxes = shapely.box(*starts[most].T, *ends[most].T)
            most[most] = shapely.area(shapely.intersection(self._shape, boxes)) > half[most]
        return most

    def anchors(self, edges: _Edges) -> _Flags:
        """The slack alone would let two neighbours cover one sliver."""
        return self.covers(edges) & self.has_most_of(edges)


def _floats(node: Node) -> bool:
    return node.style.get("float", "none") != "none" or node.tag == "IMG"


def _are_anchored_elsewhere(layout: Layout, texts: NDArray[np.intp], others: _Between) -> _Flags:
    """A block that also has most of the box lies around the asking one or in it, and is no rival."""
    anchors, boxes = layout.anchors.edges[texts], layout.edges[texts]
    top, bottom = anchors[:, 1].min(), anchors[:, 3].max()
    taken = np.zeros(len(texts), dtype=np.bool_)
    for area in map(_Area, others(top, bottom)):
        taken |= area.anchors(anchors) & ~area.has_most_of(boxes)
    return taken


def _inline_held(layout: Layout, area: _Area, inline: NDArray[np.intp], is_held: _Flags) -> _Flags:
    """An inline element's box sticks out of a tight line as its glyphs do."""
    if is_held[inline].all():
        return is_held[inline]
    anchors = layout.anchors
    by_element, by_box = area.anchors(anchors.edges[inline]), area.has_most_of(layout.edges[inline])
    # Only the stretch of the document that these elements span.
    span = slice(inline[0], anchors.ends[inline].max())
    own, ends = inline - span.start, anchors.ends[inline] - span.start
    is_leaf = anchors.ends[span] == np.arange(span.start, span.stop) + 1
    with_leaves = is_held[span].copy()
    with_leaves[own] |= by_element & by_box

    def has_all(kind: _Flags) -> _Flags:
        left_out = np.concatenate([[0], np.cumsum(kind & ~with_leaves)])
        return left_out[ends] == left_out[own + 1]

    with_content = (by_element & has_all(anchors.is_text[span])) | (by_box & has_all(is_leaf))
    return is_held[inline] | np.where(is_leaf[own], with_leaves[own], with_content)


def block_content(layout: Layout, block: Block, others: Sequence[Block] = ()) -> BlockContent:
    """`others` are the blocks of the same segmentation. With them, no text is in two blocks that lie apart."""
    return content_of(layout, nodes_inside(layout, block, others).tolist())


def content_of(layout: Layout, indices: Sequence[int]) -> BlockContent:
    """Of the nodes with these indices, which are in document order."""
    inside = set(indices)
    nodes = [layout.nodes[index] for index in indices]
    text = " ".join(node.text for node in nodes if node.text)
    links = tuple(
        Link(node.attributes["href"], _text_below(layout, index))
        for index, node in zip(indices, nodes, strict=True)
        if node.tag == "A" and node.attributes.get("href")
    )
    images = tuple(Image(node.attributes["src"], node.attributes.get("alt", "")) for node in nodes if _is_image(node))
    hashed = "\n".join([text, *(link.url for link in links), *(image.url for image in images)])
    return BlockContent(
        text=text,
        links=links,
        images=images,
        nodes=tuple(node.xpath for node in nodes if node.parent not in inside),
        elements=sum(not node.is_text for node in nodes),
        hash=hashlib.sha256(hashed.encode(errors="replace")).hexdigest(),
    )


def _is_image(node: Node) -> bool:
    return node.tag == "IMG" and bool(node.attributes.get("src"))


def _text_below(layout: Layout, root: int) -> str:
    return " ".join(node.text for node in layout.nodes[root + 1 : layout.anchors.ends[root]] if node.text)
