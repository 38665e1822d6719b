"""Fusion (Kiesel et al., CIKM 2020): what most contributors put in one block becomes one block."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from pageseg.consensus.fitting import fit_where_possible
from pageseg.consensus.linkage import EXACT_REGIONS, closest_groups, group_regions
from pageseg.consensus.result import VotedBlock
from pageseg.consensus.sparse_table import SparseTable
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.metrics.regions import MOST_REGIONS, Regions, regions_of
from pageseg.metrics.segments import Membership, Segment, TooIntricateError, holding_points, segments_of

_MOST_MEMBERSHIPS = 20_000_000
_COARSER_GRIDS = (2, 4, 8, 16, 32, 64, 128)
# Crumbs together are under this share of the fused area. None overlaps a drawn block by this intersection over union.
_CRUMB_AREA = 0.0025
_CRUMB_AREA_OF_CROWDS = 0.01
_CRUMB_LIKENESS = 0.1


def fusion(
    segmentations: Sequence[Sequence[Block]],
    layout: Layout | None = None,
    *,
    min_annotators: int | None = None,
    threshold: float = 0.5,
    keep_crumbs: bool = False,
) -> tuple[VotedBlock, ...]:
    """The fused blocks in reading order, whatever the order of the segmentations.

    With a layout, each segmentation is first fitted to the DOM. The result covers what `min_annotators` people
    cover: by default, more than half. Two regions join while at most `threshold` of the people part them.
    The method leaves crumbs where borders cross. Each joins its closest block, unless `keep_crumbs` is set.

    A block's geometric score counts the people who have half of it or more in one block, and they vote on its label.

    The result is flat, and a parent holds its children's regions together. `nesting.down_to` gives the level to fuse.
    """
    if min_annotators is None:
        min_annotators = len(segmentations) // 2 + 1
    if min_annotators < 1 or not 0 <= threshold <= 1:
        raise InputError("Fusion needs min_annotators of at least 1, and a threshold from 0 to 1.")
    segmentations = fit_where_possible(segmentations, layout, keep_apart=True)
    people, regions = _cut(sorted((sorted(segments_of(blocks), key=_position) for blocks in segmentations), key=_order))
    memberships = [holding_points(segments, regions.points) for segments in people]
    kept = np.flatnonzero(sum(membership.covered for membership in memberships) >= np.int64(min_annotators))
    if not len(kept):
        return ()

    sizes = [_sizes(membership, regions.areas) for membership in memberships]
    areas, memberships = regions.areas[kept], [membership.select(kept) for membership in memberships]
    groups = group_regions(areas, memberships, threshold)
    if not keep_crumbs:
        groups = _sweep_crumbs(groups, areas, memberships, sizes)

    ballots: list[list[str | None]] = [[] for _ in range(groups.max() + 1)]
    for segments, membership, size in zip(people, memberships, sizes, strict=True):
        for group, segment, _ in zip(*_counterparts(groups, areas, membership, size), strict=True):
            ballots[group].append(segments[segment].label)
    all_groups = np.full(len(regions.areas), -1)
    all_groups[kept] = groups
    voted = map(_elect, regions.unite(all_groups), ballots)
    return tuple(sorted(voted, key=lambda result: (result.block.y, result.block.x)))


def _position(segment: Segment) -> tuple[tuple[float, ...], str, bytes]:
    return segment.bounds, segment.label or "", b"" if segment.polygon is None else segment.polygon.wkb


def _order(segments: Sequence[Segment]) -> list[tuple[tuple[float, ...], str, bytes]]:
    return [_position(segment) for segment in segments]


def _cut(drawn: list[list[Segment]]) -> tuple[list[list[Segment]], Regions]:
    """The regions of all segments. Where there are too many, the segments are snapped to a coarser grid."""
    most = min(MOST_REGIONS, _MOST_MEMBERSHIPS // max(1, len(drawn)))
    people = drawn
    for step in _COARSER_GRIDS:
        try:
            return people, regions_of([segment for segments in people for segment in segments], most)
        except TooIntricateError:
            people = [segments_of(_snapped(segment, step) for segment in segments) for segments in drawn]
    raise TooIntricateError


def _snapped(segment: Segment, step: int) -> Block:
    if segment.polygon is None:
        left, top, right, bottom = (round(edge / step) * step for edge in segment.bounds)
        return Block.from_edges(left, top, right, bottom, segment.label)
    return Block.from_shape(shapely.set_precision(segment.polygon, step), segment.label)


def _sizes(membership: Membership, areas: NDArray[np.float64]) -> NDArray[np.float64]:
    held = membership.signatures
    return np.bincount(held.columns, np.bincount(membership.classes, areas)[held.rows], held.width).astype(float)


def _counterparts(
    groups: NDArray[np.intp], areas: NDArray[np.float64], membership: Membership, sizes: NDArray[np.float64]
) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.float64]]:
    """The groups that lie at least half in one of a person's segments, the most alike such segment, and how alike."""
    group_areas = np.bincount(groups, areas)
    by_class = SparseTable.of_terms(groups, membership.classes, areas, len(group_areas), len(membership.signatures))
    overlaps = by_class @ SparseTable.ones(membership.signatures)
    holds = overlaps.values >= group_areas[overlaps.cells.rows] / 2
    group, segment, shared = overlaps.cells.rows[holds], overlaps.cells.columns[holds], overlaps.values[holds]
    likeness = shared / (group_areas[group] + sizes[segment] - shared)
    order = np.lexsort((segment, -likeness, group))
    best = order[np.diff(group[order], prepend=-1) != 0]
    return group[best], segment[best], likeness[best]


def _sweep_crumbs(
    groups: NDArray[np.intp],
    areas: NDArray[np.float64],
    memberships: Sequence[Membership],
    sizes: Sequence[NDArray[np.float64]],
) -> NDArray[np.intp]:
    group_areas = np.bincount(groups, areas)
    allowance = areas.sum() * (_CRUMB_AREA if len(areas) <= EXACT_REGIONS else _CRUMB_AREA_OF_CROWDS)
    crumbs = group_areas < allowance
    for membership, size in zip(memberships, sizes, strict=True):
        if not crumbs.any():
            break
        held, _, likeness = _counterparts(groups, areas, membership, size)
        crumbs[held[likeness >= _CRUMB_LIKENESS]] = False
    smallest_first = np.flatnonzero(crumbs)[np.argsort(group_areas[crumbs], kind="stable")]
    crumbs[smallest_first[group_areas[smallest_first].cumsum() > allowance]] = False
    if not crumbs.any() or crumbs.all():
        return groups
    loose = np.flatnonzero(crumbs[groups])
    swept = np.where(crumbs[groups], -1, groups)
    closest, distance = closest_groups(loose, swept, areas, memberships)
    swept[loose] = np.where(distance < 1, closest, groups[loose])
    return np.unique(swept, return_inverse=True)[1]


def _elect(shape: BaseGeometry, ballots: Sequence[str | None]) -> VotedBlock:
    votes = Counter(label for label in ballots if label)
    label = min(votes, key=lambda name: (-votes[name], name), default=None)
    return VotedBlock(Block.from_shape(shape, label), len(ballots), votes[label] if label else 0)
