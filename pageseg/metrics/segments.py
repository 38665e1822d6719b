"""Blocks as the areas that the metrics compare, and which of them hold an atom."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.translation import gettext as _

DECIMALS = 6
"""Coordinates are rounded to this, so that 0.1 + 0.2 and 0.3 are one border."""

_MOST_SIGNATURE_BITS = 250_000_000


class TooIntricateError(InputError):
    def __init__(self) -> None:
        super().__init__(
            _("The blocks cut each other into too many pieces to be compared. Use fewer blocks, or fewer that overlap.")
        )


@dataclass(frozen=True, slots=True)
class Segment:
    """A block that has an area."""

    bounds: tuple[float, float, float, float]
    polygon: Any
    """The valid Shapely geometry, or None for a rectangle."""
    label: str | None

    @property
    def shape(self) -> Any:
        return shapely.box(*self.bounds) if self.polygon is None else self.polygon


@dataclass(frozen=True)
class Membership:
    """Which segments of one segmentation hold each atom."""

    classes: NDArray[np.int32]
    """Each atom's row of `signatures`."""
    signatures: NDArray[np.bool_]
    """The distinct sets of segments that hold an atom: one column for each segment."""

    @property
    def covered(self) -> NDArray[np.bool_]:
        return np.take(self.signatures.any(axis=1), self.classes)

    def select(self, atoms: NDArray[Any]) -> Membership:
        return Membership(self.classes[atoms], self.signatures)

    def shared(self, atoms: NDArray[Any]) -> NDArray[np.float32]:
        """For each of these atoms and each class, the number of segments that hold both."""
        classes, rows = np.unique(self.classes[atoms], return_inverse=True)
        own = np.unpackbits(self._packed_rows[classes], axis=1, count=self.signatures.shape[1])
        used = own.any(axis=0)
        return (own[:, used].astype(np.float32) @ self.signatures[:, used].T.astype(np.float32))[rows]

    @cached_property
    def _packed_rows(self) -> NDArray[np.uint8]:
        """`signatures` is stored by column, which makes its rows slow to read."""
        return np.ascontiguousarray(np.packbits(self.signatures, axis=1))


def segments_of(blocks: Iterable[Block]) -> list[Segment]:
    """Invalid polygons are repaired, and blocks without area are dropped."""
    segments = []
    for block in blocks:
        polygon = block.to_shape() if block.polygons else None
        if polygon is not None and not polygon.area:
            continue
        edges = (block.x, block.y, block.right, block.bottom) if polygon is None else polygon.bounds
        left, top, right, bottom = (round(float(edge), DECIMALS) for edge in edges)
        if left < right and top < bottom:
            shapely.prepare(polygon)
            segments.append(Segment((left, top, right, bottom), polygon, block.label))
    return segments


def fingerprints(count: int) -> NDArray[np.uint64]:
    """A 64-bit number for each segment. The wrapping sum over a set of segments identifies that set."""
    return np.random.PCG64(0).random_raw(count)


def holding_points(segments: Sequence[Segment], points: NDArray[np.float64]) -> Membership:
    """`points` are rows of x and y, in order of y."""
    return _membership([points_inside(segment, points) for segment in segments], len(points))


def holding_boxes(segments: Sequence[Segment], boxes: NDArray[np.float64]) -> Membership:
    """`boxes` are rows of left, top, right and bottom, in order of top."""
    held = []
    for segment in segments:
        inside = _within_bounds(segment, *boxes.T)
        if segment.polygon is not None:
            inside = inside[shapely.covers(segment.polygon, shapely.box(*boxes[inside].T))]
        held.append(inside)
    return _membership(held, len(boxes))


def points_inside(segment: Segment, points: NDArray[np.float64]) -> NDArray[np.intp]:
    x, y = points.T
    inside = _within_bounds(segment, x, y, x, y)
    return inside if segment.polygon is None else inside[shapely.contains_xy(segment.polygon, x[inside], y[inside])]


def _within_bounds(segment: Segment, *edges: NDArray[np.float64]) -> NDArray[np.intp]:
    left, top, right, bottom = segment.bounds
    band = slice(edges[1].searchsorted(top), edges[1].searchsorted(bottom, side="right"))
    return band.start + np.flatnonzero(
        (edges[0][band] >= left) & (edges[2][band] <= right) & (edges[3][band] <= bottom)
    )


def _membership(held: Sequence[NDArray[np.intp]], atoms: int) -> Membership:
    keys = np.zeros(atoms, dtype=np.uint64)
    for inside, fingerprint in zip(held, fingerprints(len(held)), strict=True):
        keys[inside] += fingerprint
    distinct, first_atoms, classes = np.unique(keys, return_index=True, return_inverse=True)
    # In reading order, neighbouring classes share their segments, which keeps the products in `shared` small.
    classes = np.argsort(np.argsort(first_atoms))[classes]
    if len(distinct) * len(held) > _MOST_SIGNATURE_BITS:
        raise TooIntricateError
    signatures = np.zeros((len(distinct), len(held)), dtype=np.bool_, order="F")
    for column, inside in enumerate(held):
        signatures[classes[inside], column] = True
    return Membership(classes.astype(np.int32), signatures)
