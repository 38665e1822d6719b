"""Rectangles and blocks, in CSS pixels from the document's top left."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

Ring = tuple[tuple[float, float], ...]
Polygons = tuple[tuple[Ring, ...], ...]
"""The Webis form: polygons, each an outline and then its holes, each ring closed."""

_MOST_STRIPS_EACH = 300


def plain_number(value: float) -> float:
    """A whole number as an int, so that files say 120 and not 120.0."""
    return int(value) if type(value) is int or float(value).is_integer() else float(value)


@dataclass(frozen=True, slots=True)
class Rect:
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def area(self) -> float:
        return self.width * self.height


@dataclass(frozen=True, slots=True)
class Block(Rect):
    """A labelled rectangle. With `polygons`, it is that shape and the rectangle bounds it."""

    label: str | None = None
    polygons: Polygons | None = None
    confidence: float | None = field(default=None, repr=False)
    """A detector's, from 0 to 1."""

    @property
    def certainty(self) -> float:
        """Its confidence, or 1 where it has none."""
        return 1.0 if self.confidence is None else float(self.confidence)

    @staticmethod
    def from_edges(left: float, top: float, right: float, bottom: float, label: str | None = None) -> Block:
        x, y, width, height = map(plain_number, (left, top, right - left, bottom - top))
        return Block(x, y, width, height, label)

    @staticmethod
    def from_polygons(polygons: Iterable[Iterable[Iterable[Sequence[float]]]], label: str | None = None) -> Block:
        """The block of a Webis segment. A segment that is one rectangle keeps no polygons."""
        shape = tuple(tuple(_closed(ring) for ring in polygon) for polygon in polygons)
        points = [point for polygon in shape for ring in polygon for point in ring]
        if not points:
            return Block(0, 0, 0, 0, label)
        xs, ys = [x for x, _ in points], [y for _, y in points]
        box = Block.from_edges(min(xs), min(ys), max(xs), max(ys), label)
        if _is_rectangle(shape):
            return box
        return Block(box.x, box.y, box.width, box.height, label, shape)

    @staticmethod
    def from_shape(shape: BaseGeometry, label: str | None = None) -> Block:
        """The block of a Shapely geometry. Its points and lines are dropped."""
        polygons = [polygon.simplify(0) for polygon in _polygons_of(shape)]
        rings = ([shapely.get_coordinates(ring).tolist() for ring in shapely.get_rings(each)] for each in polygons)
        return Block.from_polygons(rings, label)

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> Block:
        """The inverse of `to_json`, for data that is already validated."""
        label, confidence = data.get("label"), data.get("confidence")
        if data.get("polygons"):
            block = Block.from_polygons(data["polygons"], label)
            return block if confidence is None else replace(block, confidence=confidence)
        return Block(data["x"], data["y"], data["width"], data["height"], label, None, confidence)

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "x": plain_number(self.x),
            "y": plain_number(self.y),
            "width": plain_number(self.width),
            "height": plain_number(self.height),
            "label": self.label,
        }
        if self.polygons:
            data["polygons"] = [[[list(point) for point in ring] for ring in rings] for rings in self.polygons]
        if self.confidence is not None:
            data["confidence"] = self.confidence
        return data

    def to_polygons(self) -> Polygons:
        """The Webis form of any block."""
        if self.polygons:
            return self.polygons
        corners = [(self.x, self.y), (self.right, self.y), (self.right, self.bottom), (self.x, self.bottom)]
        return ((_closed(corners),),)

    def to_shape(self) -> BaseGeometry:
        """A valid Shapely geometry: invalid polygons are repaired, and overlapping ones united."""
        if not self.polygons:
            return shapely.box(self.x, self.y, self.right, self.bottom)
        parts = [
            shapely.Polygon(rings[0], [hole for hole in rings[1:] if len(hole) >= 4])
            for rings in self.polygons
            if rings and len(rings[0]) >= 4
        ]
        return shapely.union_all([piece for part in parts for piece in _polygons_of(shapely.make_valid(part))])


def edges_of(rects: Iterable[Rect]) -> NDArray[np.float64]:
    """An n × 4 array of left, top, right and bottom."""
    rows = [(rect.x, rect.y, rect.x + rect.width, rect.y + rect.height) for rect in rects]
    return np.array(rows, dtype=np.float64).reshape(-1, 4)


def hausdorff(a: Rect, b: Rect) -> float:
    """The Hausdorff distance of two filled rectangles."""

    def directed(source: Rect, target: Rect) -> float:
        return math.hypot(
            max(0, target.x - source.x, source.right - target.right),
            max(0, target.y - source.y, source.bottom - target.bottom),
        )

    return max(directed(a, b), directed(b, a))


def coverage(blocks: Sequence[Block], width: float, height: float) -> float:
    """The share of the page, from 0 to 1, that lies in at least one block."""
    if not blocks:
        return 0.0
    if not any(block.polygons or block.width < 0 or block.height < 0 for block in blocks):
        area = _area_of_rectangles(edges_of(blocks).clip(0, (width, height, width, height)))
        if area is not None:
            return min(1.0, area / (width * height))
    covered = shapely.union_all([block.to_shape() for block in blocks])
    return float(covered.intersection(shapely.box(0, 0, width, height)).area / (width * height))


def _area_of_rectangles(edges: NDArray[np.float64]) -> float | None:
    """Of their union, as the covered length of each strip between two of their edges, across or down the page.

    None where each rectangle lies in so many strips that a union of shapes is quicker.
    """
    cuts = []
    for axis in (0, 1):
        lines, places = np.unique(edges[:, axis::2].ravel(), return_inverse=True)
        cuts.append((np.diff(lines), places[::2], places[1::2] - places[::2], edges[:, 1 - axis :: 2]))
    breadths, first, counts, spans = min(cuts, key=lambda cut: cut[2].sum())
    if counts.sum() > _MOST_STRIPS_EACH * len(edges):
        return None
    strips = np.arange(counts.sum()) + np.repeat(first - counts.cumsum() + counts, counts)
    # With the strips laid end to end, one running maximum tells how far each is covered so far.
    stops, ranks = np.unique(spans.ravel(), return_inverse=True)
    starts, ends = (np.repeat(ranks[side::2], counts) + strips * len(stops) for side in (0, 1))
    order = np.argsort(starts)
    reached = np.maximum.accumulate(ends[order])
    begins = np.maximum(starts[order], np.concatenate([[0], reached[:-1]]))
    return float(((stops[reached % len(stops)] - stops[begins % len(stops)]) * breadths[strips[order]]).sum())


def _closed(ring: Iterable[Sequence[float]]) -> Ring:
    points = tuple((plain_number(point[0]), plain_number(point[1])) for point in ring)
    return points if not points or points[0] == points[-1] else (*points, points[0])


def _is_rectangle(polygons: Polygons) -> bool:
    if len(polygons) != 1 or len(polygons[0]) != 1:
        return False
    ring = polygons[0][0]
    if len(ring) != 5 or len(set(ring)) != 4 or len({x for x, _ in ring}) != 2 or len({y for _, y in ring}) != 2:
        return False
    return all(a[0] == b[0] or a[1] == b[1] for a, b in itertools.pairwise(ring))


def _polygons_of(shape: Any) -> list[Any]:
    if shape.geom_type == "Polygon":
        return [] if shape.is_empty else [shape]
    return [polygon for part in getattr(shape, "geoms", ()) for polygon in _polygons_of(part)]
