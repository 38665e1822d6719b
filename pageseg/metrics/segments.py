"""Blocks as the areas that the metrics compare, and which of them hold an atom."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.metrics.incidence import Incidence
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
    signatures: Incidence
    """The distinct sets of segments that hold an atom: one column for each segment."""

    @property
    def covered(self) -> NDArray[np.bool_]:
        return np.take(self.signatures.counts > 0, self.classes)

    def select(self, atoms: NDArray[Any]) -> Membership:
        return Membership(self.classes[atoms], self.signatures)

    def partners(self, atoms: NDArray[Any]) -> NDArray[np.bool_]:
        """For each atom, whether a segment holds both it and one of these."""
        segments = self.signatures.in_any(self.classes[atoms])
        is_partner = np.zeros(len(self.signatures), dtype=np.bool_)
        is_partner[self.signatures.transposed.in_any(segments)] = True
        return np.take(is_partner, self.classes)

    def shared(self, atoms: NDArray[Any], others: NDArray[Any]) -> NDArray[np.float32]:
        """For each of these atoms and each of the others, the number of segments that hold both."""
        own, rows = np.unique(self.classes[atoms], return_inverse=True)
        other, columns = np.unique(self.classes[others], return_inverse=True)
        used = self.signatures.in_any(own)
        counts = self.signatures.part(own, used) @ self.signatures.part(other, used).T
        return counts.take(columns, axis=1).take(rows, axis=0)


def segments_of(blocks: Iterable[Block]) -> list[Segment]:
    """Invalid polygons are repaired, and blocks without area are dropped."""
    segments = []
    for block in blocks:
        polygon = block.to_shape() if block.polygons else None
        if polygon is not None and not polygon.area:
            continue
        edges = (block.x, block.y, block.right, block.bottom) if polygon is None else polygon.bounds
        left, top, right, bottom = [float(edge) if edge % 1 == 0 else round(float(edge), DECIMALS) for edge in edges]
        if left < right and top < bottom:
            if polygon is not None:
                shapely.prepare(polygon)
            segments.append(Segment((left, top, right, bottom), polygon, block.label))
    return segments


def fingerprints(count: int) -> NDArray[np.uint64]:
    """A 64-bit number for each segment. The wrapping sum over a set of segments identifies that set."""
    return np.random.PCG64(0).random_raw(count)


def holding_points(segments: Sequence[Segment], points: NDArray[np.float64]) -> Membership:
    """`points` are rows of x and y."""
    return _membership(list(points_inside(segments, points)), len(points))


def holding_boxes(segments: Sequence[Segment], boxes: NDArray[np.float64]) -> Membership:
    """`boxes` are rows of left, top, right and bottom."""
    held = [
        inside if each.polygon is None else inside[shapely.covers(each.polygon, shapely.box(*boxes[inside].T))]
        for each, inside in zip(segments, _within_bounds(segments, *boxes.T), strict=True)
    ]
    return _membership(held, len(boxes))


def points_inside(segments: Sequence[Segment], points: NDArray[np.float64]) -> Iterator[NDArray[np.intp]]:
    x, y = points.T
    for each, inside in zip(segments, _within_bounds(segments, x, y, x, y), strict=True):
        yield inside if each.polygon is None else inside[shapely.contains_xy(each.polygon, x[inside], y[inside])]


def _within_bounds(segments: Sequence[Segment], *edges: NDArray[np.float64]) -> Iterator[NDArray[np.intp]]:
    """Searches the page's row or its column through each segment, whichever has fewer atoms."""
    bounds = np.array([segment.bounds for segment in segments]).reshape(-1, 4)
    axes, bands = [], []
    for axis in (0, 1):
        order = np.argsort(edges[axis], kind="stable")
        starts = edges[axis][order]
        axes.append((order, edges[1 - axis][order], edges[2][order], edges[3][order]))
        ends = starts.searchsorted(bounds[:, axis + 2], side="right")
        bands.append(np.column_stack([starts.searchsorted(bounds[:, axis]), ends]).tolist())
    for segment, column, row in zip(segments, *bands, strict=True):
        axis = int(row[1] - row[0] <= column[1] - column[0])
        (order, across, rights, bottoms), band = axes[axis], slice(*(column, row)[axis])
        least, (right, bottom) = segment.bounds[1 - axis], segment.bounds[2:]
        yield order[band][(across[band] >= least) & (rights[band] <= right) & (bottoms[band] <= bottom)]


def _membership(held: Sequence[NDArray[np.intp]], atoms: int) -> Membership:
    keys = np.zeros(atoms, dtype=np.uint64)
    for inside, fingerprint in zip(held, fingerprints(len(held)), strict=True):
        keys[inside] += fingerprint
    distinct, first_atoms, places = np.unique(keys, return_index=True, return_inverse=True)
    if len(distinct) * len(held) > _MOST_SIGNATURE_BITS:
        raise TooIntricateError
    # In reading order, neighbouring classes share their segments, which keeps the products in `shared` small.
    classes = np.argsort(np.argsort(first_atoms))[places].astype(np.int32)
    is_first = np.zeros(atoms, dtype=np.bool_)
    is_first[first_atoms] = True
    rows = [classes[inside[is_first[inside]]] for inside in held]
    by_segment = Incidence(np.cumsum([0, *map(len, rows)]), np.concatenate([classes[:0], *rows]), len(distinct))
    return Membership(classes, by_segment.transposed)
