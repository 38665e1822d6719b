"""What a block holds, derived from the page's layout."""

import hashlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pageseg.geometry import Block
from pageseg.layout import Layout, Node

# Boxes are rounded to whole pixels, so a node may stick out of its own parent by this much.
_SLACK = 1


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


def nodes_inside(layout: Layout, block: Block) -> NDArray[np.intp]:
    """The indices, in document order, of the nodes that lie in the block."""
    left, top, right, bottom = layout.edges.T
    inside = np.flatnonzero(
        (left >= block.x - _SLACK)
        & (top >= block.y - _SLACK)
        & (right <= block.right + _SLACK)
        & (bottom <= block.bottom + _SLACK)
    )
    if not block.polygons:
        return inside
    import shapely

    shape = block.to_shape().buffer(_SLACK, join_style="mitre")
    shapely.prepare(shape)
    return inside[shapely.covers(shape, shapely.box(left[inside], top[inside], right[inside], bottom[inside]))]


def block_content(layout: Layout, block: Block) -> BlockContent:
    indices = nodes_inside(layout, block).tolist()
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
    texts = []
    for index in range(root + 1, len(layout.nodes)):
        node = layout.nodes[index]
        if node.parent < root:
            break
        if node.text:
            texts.append(node.text)
    return " ".join(texts)
