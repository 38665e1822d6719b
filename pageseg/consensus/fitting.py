"""Fitting drawn blocks to the DOM (Kiesel et al., CIKM 2020)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely
from numpy.typing import NDArray

from pageseg.box_pairs import near_each
from pageseg.boxes import areas, shared_areas
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.metrics.segments import Segment, segments_of
from pageseg.nesting import TOLERANCE


def fit_to_dom(blocks: Sequence[Block], layout: Layout, threshold: float = 0.75) -> tuple[Block, ...]:
    """Each block becomes the union of the nodes that have at least `threshold` of their area in it.

    A block that holds no node is dropped, and so is one that covers the same region as an earlier one.
    A child's nodes are among its parent's, so a tree stays a tree.
    """
    return fit_all([blocks], layout, threshold)[0]


def fit_all(
    segmentations: Sequence[Sequence[Block]], layout: Layout, threshold: float = 0.75, *, keep_apart: bool = False
) -> list[tuple[Block, ...]]:
    """`fit_to_dom` for several segmentations of one page, which mostly choose the same nodes.

    With `keep_apart`, no block takes a node that holds all the person's other blocks. One that fits its nodes already
    takes none that holds any of them.
    """
    unions: dict[bytes, Block] = {}
    people = [segments_of(blocks) for blocks in segmentations]
    bounds = np.array([segment.bounds for segments in people for segment in segments]).reshape(-1, 4)
    near = near_each(bounds, layout.edges)
    fitted = []
    for segments in people:
        found = [(segment, _mostly_inside(layout, next(near), segment, threshold)) for segment in segments]
        found = [(segment, nodes) for segment, nodes in found if len(nodes)]
        kept, drawn = [], np.array([segment.bounds for segment, _nodes in found])
        for own, (segment, nodes) in enumerate(found):
            nodes = _outermost(layout, _without_wrappers(layout, nodes, drawn, own) if keep_apart else nodes)
            if (key := nodes.tobytes()) not in unions:
                unions[key] = _union(layout.edges[nodes])
            kept.append(replace(unions[key], label=segment.label))
        fitted.append(_without_repeats(kept))
    return fitted


def fit_where_possible(
    segmentations: Sequence[Sequence[Block]], layout: Layout | None, *, keep_apart: bool = False
) -> Sequence[Sequence[Block]]:
    """A drawing stands where no node lies under any of its blocks, as on a canvas, or where there is no layout."""
    if layout is None:
        return segmentations
    fitted = fit_all(segmentations, layout, keep_apart=keep_apart)
    return [own or drawn for own, drawn in zip(fitted, segmentations, strict=True)]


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


def _without_wrappers(
    layout: Layout, nodes: NDArray[np.intp], drawn: NDArray[np.float64], own: int
) -> NDArray[np.intp]:
    """A long page's body lies mostly in its content, but holds the header and the footer too."""
    edges = layout.edges[nodes]
    margins = (edges - drawn[own]) * (1, 1, -1, -1)
    is_inside = (margins >= -TOLERANCE).all(axis=1)
    sticks_out = np.flatnonzero(~is_inside)
    if not len(sticks_out) or not len(others := drawn[shared_areas(drawn, drawn[own]) < areas(drawn) / 2]):
        return nodes
    holds = shared_areas(others, edges[sticks_out, None]) >= areas(others) / 2
    # A freehand block may mean the node that holds some of its neighbours, as the published ground truth has it.
    is_picked = (margins[is_inside] <= TOLERANCE).any(axis=0).all()
    wrappers = sticks_out[holds.any(axis=1) if is_picked else holds.all(axis=1)]
    return np.delete(nodes, wrappers) if len(wrappers) < len(nodes) else nodes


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
