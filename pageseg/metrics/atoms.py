"""The atoms of a comparison: regions or nodes, each with a weight for every element type."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.metrics.regions import regions_of
from pageseg.metrics.segments import DECIMALS, Membership, Segment, holding_boxes, holding_points, segments_of

EdgeImages = Mapping[str, NDArray[np.bool_]]
"""Images of height × width, true at edge pixels, by element type: `edges-fine` and `edges-coarse`."""


@dataclass(frozen=True)
class Atoms:
    types: tuple[str, ...]
    weights: NDArray[np.float64]
    """A row for each atom, and a column for each of `types`."""
    memberships: tuple[Membership, ...]
    """One for each segmentation."""


def atoms_of(segmentations: Sequence[Sequence[Block]], layout: Layout | None, edges: EdgeImages | None) -> list[Atoms]:
    """The regions, and the nodes too where there is a layout."""
    segments = [segments_of(blocks) for blocks in segmentations]
    regions = _region_atoms(segments, edges or {})
    return [regions] if layout is None else [regions, _node_atoms(segments, layout)]


def _region_atoms(segmentations: Sequence[Sequence[Segment]], edges: EdgeImages) -> Atoms:
    regions = regions_of([segment for segments in segmentations for segment in segments])
    weights = [regions.areas, *map(regions.count_near, edges.values())]
    memberships = tuple(holding_points(segments, regions.points) for segments in segmentations)
    return Atoms(("pixels", *edges), np.column_stack(weights), memberships)


def _node_atoms(segmentations: Sequence[Sequence[Segment]], layout: Layout) -> Atoms:
    left, top, right, bottom = layout.edges.T
    nodes = np.flatnonzero((left < right) & (top < bottom))
    nodes = nodes[np.argsort(top[nodes])]
    boxes = np.asfortranarray(layout.edges[nodes].round(DECIMALS))
    weights = np.column_stack([np.ones(len(nodes)), layout.characters[nodes]])
    return Atoms(("nodes", "chars"), weights, tuple(holding_boxes(segments, boxes) for segments in segmentations))
