"""Where the chunks of a layout's outline lie on the screenshot."""

from collections.abc import Sequence

import numpy as np

from pageseg.boxes import enclosing
from pageseg.layout import Layout
from pageseg.mining.outline.model import Outline

Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""


def chunk_boxes(outline: Outline, layout: Layout) -> list[Box]:
    boxes = node_boxes(layout)
    return [enclosing(boxes[node] for node in chunk.nodes) for chunk in outline.chunks]


def node_boxes(layout: Layout) -> list[Box]:
    return list(map(tuple, layout.edges.round().astype(int).tolist()))


def areas_around(boxes: Sequence[Box], kept: Sequence[int]) -> list[Box]:
    """A few rectangles that cover the kept chunks and the pictures between them, and no other chunk."""
    others = [boxes[index] for index in sorted(set(range(len(boxes))) - set(kept))]
    x, y = np.array(others).reshape(-1, 2, 2).mean(axis=1).T  # Their centres.
    areas: list[Box] = []
    for index in sorted(kept):
        if areas:
            left, top, right, bottom = grown = enclosing([areas[-1], boxes[index]])
            if not ((left < x) & (x < right) & (top < y) & (y < bottom)).any():
                areas[-1] = grown
                continue
        areas.append(boxes[index])
    return areas
