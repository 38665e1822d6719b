"""Where each node of a layout is tied to the elements around it, although its box may stick out of theirs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from pageseg.subtrees import subtree_ends

if TYPE_CHECKING:
    from pageseg.layout import Node

_Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Anchors:
    """Each array has a row for each node."""

    edges: NDArray[np.float64]
    """The part of its box that lies in its ancestors. What is set on a line outside its element has the element's."""
    overflows: NDArray[np.bool_]
    """Whether that differs from its box."""
    is_text: NDArray[np.bool_]
    is_inline: NDArray[np.bool_]
    """Whether it is a link, or another element that is set on a line."""
    ends: NDArray[np.int64]
    """The index after its last descendant."""


def find_anchors(nodes: Sequence[Node]) -> Anchors:
    boxes = [(node.x, node.y, node.x + node.width, node.y + node.height) for node in nodes]
    anchors = list(boxes)
    strays: set[int] = set()
    for index, node in enumerate(nodes):
        if (parent := node.parent) < 0:
            continue
        box = boxes[index]
        if parent in strays and _shared(box, boxes[parent]) == box:
            anchors[index] = anchors[parent]
            strays.add(index)
        elif anchor := (parent not in strays and _shared(box, anchors[parent])) or _shared(box, boxes[parent]):
            anchors[index] = anchor
        elif _has_overflowed(node, nodes[parent]):
            anchors[index] = boxes[parent] if parent in strays else anchors[parent]
            strays.add(index)
    return Anchors(
        np.array(anchors, dtype=np.float64).reshape(-1, 4),
        np.array([anchor != box for anchor, box in zip(anchors, boxes, strict=True)], dtype=np.bool_),
        np.array([node.is_text for node in nodes], dtype=np.bool_),
        np.array([not node.is_text and (node.tag == "A" or node.is_on_a_line) for node in nodes], dtype=np.bool_),
        subtree_ends([node.parent for node in nodes]),
    )


def _shared(box: _Box, outer: _Box) -> _Box | None:
    if box[0] >= outer[0] and box[1] >= outer[1] and box[2] <= outer[2] and box[3] <= outer[3]:
        return box
    left, top = max(box[0], outer[0]), max(box[1], outer[1])
    right, bottom = min(box[2], outer[2]), min(box[3], outer[3])
    return (left, top, right, bottom) if left < right and top < bottom else None


def _has_overflowed(node: Node, parent: Node) -> bool:
    """The body is often as tall as the first window alone, and a block over that must not get the whole page."""
    is_child = node.xpath.rpartition("/")[0] == parent.xpath
    return is_child and node.is_on_a_line and parent.tag not in ("BODY", "HTML")
