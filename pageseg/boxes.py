"""The arithmetic of boxes given as left, top, right and bottom: singly, or as the rows of an array."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Edges = NDArray[np.float64]
_Number = TypeVar("_Number", bound=float)


def area(box: Sequence[float]) -> float:
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)


def enclosing(boxes: Iterable[Sequence[_Number]]) -> tuple[_Number, _Number, _Number, _Number]:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def areas(edges: Edges) -> Edges:
    return (edges[..., 2] - edges[..., 0]) * (edges[..., 3] - edges[..., 1])


def shared_areas(one: Edges, other: Edges) -> Edges:
    """Row by row. They broadcast, so `one[:, None]` gives each of its boxes against each of `other`."""
    width = np.minimum(one[..., 2], other[..., 2]) - np.maximum(one[..., 0], other[..., 0])
    height = np.minimum(one[..., 3], other[..., 3]) - np.maximum(one[..., 1], other[..., 1])
    return np.maximum(width, 0) * np.maximum(height, 0)
