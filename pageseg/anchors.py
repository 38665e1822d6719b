"""Where each node of a layout is tied to the elements around it, although its box may stick out of theirs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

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


def anchor_boxes(boxes: Sequence[_Box], parents: Sequence[int], has_overflowed: Callable[[int], bool]) -> list[_Box]:
    """`has_overflowed` is asked of a node whose box lies wholly outside its parent's."""
    anchors = list(boxes)
    strays: set[int] = set()
    for index, parent in enumerate(parents):
        if parent < 0:
            continue
        box = boxes[index]
        if parent in strays and _shared(box, boxes[parent]) == box:
            anchors[index] = anchors[parent]
            strays.add(index)
        elif anchor := (parent not in strays and _shared(box, anchors[parent])) or _shared(box, boxes[parent]):
            anchors[index] = anchor
        elif has_overflowed(index):
            anchors[index] = boxes[parent] if parent in strays else anchors[parent]
            strays.add(index)
    return anchors


def _shared(box: _Box, outer: _Box) -> _Box | None:
    if box[0] >= outer[0] and box[1] >= outer[1] and box[2] <= outer[2] and box[3] <= outer[3]:
        return box
    left, top = max(box[0], outer[0]), max(box[1], outer[1])
    right, bottom = min(box[2], outer[2]), min(box[3], outer[3])
    return (left, top, right, bottom) if left < right and top < bottom else None
