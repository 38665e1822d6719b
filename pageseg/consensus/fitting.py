"""Fitting drawn blocks to the DOM (Kiesel et al., CIKM 2020)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely
from numpy.typing import NDArray

from pageseg.box_pairs import near_each
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.metrics.segments import Segment, segments_of


def fit_to_dom(blocks: Sequence[Block], layout: Layout, threshold: float = 0.75) -> tuple[Block, ...]:
    """Each block becomes the union of the nodes that have at least `threshold` of their area in it.

    A block that holds no node is dropped, and so is one that covers the same region as an earlier one.
    """
    return fit_all([blocks], layout, threshold)[0]


def fit_all(
    segmentations: Sequence[Sequence[Block]], layout: Layout, threshold: float = 0.75
) -> list[tuple[Block, ...]]:
    """`fit_to_dom` for several segmentations of one page, which mostly choose the same nodes."""
    unions: dict[bytes, Block] = {}
    people = [segments_of(blocks) for blocks in segmentations]
    bounds = np.array([segment.bounds for segments in people for segment in segments]).reshape(-1, 4)
    near = near_each(bounds, layout.edges)
    fitted = []
    for segments in people:
        kept = []
        for segment in segments:
            nodes = _mostly_inside(layout, next(near), segment, threshold)
            if not len(nodes):
                continue
            nodes = _outermost(layout, nodes)
            if (key := nodes.tobytes()) not in unions:
                unions[key] = _union(layout.edges[nodes])
            kept.append(replace(unions[key], label=segment.label))
        fitted.append(_without_repeats(kept))
    return fitted


def fit_where_possible(segmentations: Sequence[Sequence[Block]], layout: Layout | None) -> Sequence[Sequence[Block]]:
    """A drawing stands where no node lies under any of its blocks, as on a canvas, or where there is no layout."""
    if layout is None:
        return segmentations
    return [fitted or drawn for fitted, drawn in zip(fit_all(segmentations, layout), segmentations, strict=True)]


def _mostly_inside(layout: Layout, near: NDArray[np.intp], segment: Segment, threshold: float) -> NDArray[np.intp]:
    left, top, right, bottom = segment.bounds
    x0, y0, x1, y1 = layout.edges[near].T
    needed = threshold * (x1 - x0) * (y1 - y0)
    inside = (np.minimum(x1, right) - np.maximum(x0, left)) * (np.minimum(y1, bottom) - np.maximum(y0, top))
    enough = (x0 < x1) & (y0 < y1) & (y0 < bottom) & (y1 > top) & (inside > 0) & (inside >= needed)
    nodes, needed = near[enough], needed[enough]
    if segment.polygon is None:
        return nodes
    return nodes[shapely.area(shapely.intersection(segment.polygon, shapely.box(*layout.edges[nodes].T))) >= needed]


def _outermost(layout: Layout, nodes: NDArray[np.intp]) -> NDArray[np.intp]:
    """Leaves out the nodes that add nothing to their parent's box."""
    parents = layout.parents[nodes]
    own, above = layout.edges[nodes], layout.edges[parents]
    enclosed = (own[:, :2] >= above[:, :2]).all(axis=1) & (own[:, 2:] <= above[:, 2:]).all(axis=1)
    return nodes[~(enclosed & (nodes.take(nodes.searchsorted(parents), mode="clip") == parents))]


def _union(edges: NDArray[np.float64]) -> Block:
    if len(edges) == 1:
        return Block.from_edges(*edges[0].tolist())
    return Block.from_shape(shapely.union_all(shapely.box(*edges.T)))


def _without_repeats(blocks: Sequence[Block]) -> tuple[Block, ...]:
    kept = []
    by_bounds: dict[tuple[float, ...], list[Block]] = defaultdict(list)
    for block in blocks:
        earlier = by_bounds[block.x, block.y, block.width, block.height]
        if not any(block.to_shape().equals(other.to_shape()) for other in earlier):
            earlier.append(block)
            kept.append(block)
    return tuple(kept)
