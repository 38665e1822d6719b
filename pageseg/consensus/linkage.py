"""Grouping regions by how many contributors put them in one block: average linkage, weighted by area."""

import itertools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pageseg.consensus.sparse_table import SparseTable
from pageseg.metrics.incidence import Incidence
from pageseg.metrics.segments import Membership, fingerprints

EXACT_REGIONS = 1_500
"""Up to this many regions, every pair is compared."""

_ROUNDS = 8
_DISTANCES_AT_ONCE = 2_000_000
_ROWS_AT_ONCE = 128
_GROUPS_OF_A_WIDE_ROW = 200


def group_regions(areas: NDArray[np.float64], memberships: Sequence[Membership], threshold: float) -> NDArray[np.intp]:
    """Each region's group, numbered from 0.

    A crowd cuts a page into more slivers than can be compared in pairs. Then the largest regions are grouped,
    the others join the closest group within the threshold, and what is left over is grouped in the same way.
    After some rounds, it is enough that one contributor puts a region with its closest group.
    """
    groups = np.full(len(areas), -1)
    waiting = np.argsort(-areas, kind="stable")
    for round_ in itertools.count(1):
        largest, waiting = np.sort(waiting[:EXACT_REGIONS]), waiting[EXACT_REGIONS:]
        groups[largest] = (
            groups.max(initial=-1) + 1 + _link(_distances(largest, memberships), areas[largest], threshold)
        )
        if not len(waiting):
            break
        closest, distance = closest_groups(waiting, groups, areas, memberships)
        joins = (distance.round(6) <= threshold) | ((round_ >= _ROUNDS) & (distance < 1))
        groups[waiting[joins]] = closest[joins]
        waiting = waiting[~joins]
        if not len(waiting):
            break
    return groups


def closest_groups(
    regions: NDArray[np.intp], groups: NDArray[np.intp], areas: NDArray[np.float64], memberships: Sequence[Membership]
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """For each of these regions, the closest group and its distance. Regions of group -1 are in no group."""
    members = np.flatnonzero(groups >= 0)
    shares = areas[members] / np.bincount(groups[members], areas[members])[groups[members]]
    count = groups.max() + 1
    # For each contributor and class, the share of each group that lies in one block with that class.
    together = []
    for membership in memberships:
        signatures = membership.signatures
        held = SparseTable.of_terms(membership.classes[members], groups[members], shares, len(signatures), count)
        partners = SparseTable.ones(signatures) @ SparseTable.ones(signatures.transposed)
        together.append(SparseTable.ones(partners.cells) @ held)
    offsets = np.cumsum([0, *(len(table.cells) for table in together)])
    table = SparseTable.stacked(together)
    is_wide, keys = table.cells.counts > _GROUPS_OF_A_WIDE_ROW, fingerprints(len(table.cells))

    closest, distances = [], []
    for part in np.array_split(regions, len(regions) * max(count, len(memberships)) // _DISTANCES_AT_ONCE + 1):
        rows = np.column_stack([membership.classes[part] for membership in memberships]) + offsets[:-1]
        wide = is_wide[rows]
        _, distinct, places = np.unique((keys[rows] * wide).sum(axis=1), return_index=True, return_inverse=True)
        group, votes = _most_voted(
            _sums(table, rows, ~wide), _sums(table, rows[distinct], wide[distinct]).dense(), places
        )
        closest.append(group)
        distances.append(1 - votes / len(memberships))
    return np.concatenate(closest), np.concatenate(distances)


def _sums(table: SparseTable, rows: NDArray[np.intp], counted: NDArray[np.bool_]) -> SparseTable:
    """For each row of `rows`, the sum of the table's rows that it names where `counted` is true."""
    starts = np.concatenate([[0], counted.sum(axis=1).cumsum()])
    return SparseTable.ones(Incidence(starts, rows[counted].astype(np.int32), len(table.cells))) @ table


def _most_voted(
    own: SparseTable, common: NDArray[np.float64], places: NDArray[np.intp]
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """`_greatest` of `own + common[places]`, without writing that out.

    A block over thousands of groups gives all its regions the same votes for each of them.
    """
    groups, votes = _greatest(own.cells, own.values + common[places[own.cells.rows], own.cells.columns])
    common_groups, common_votes = common.argmax(axis=1)[places], common.max(axis=1)[places]
    is_beaten = (common_votes > votes) | ((common_votes == votes) & (common_groups < groups))
    return np.where(is_beaten, common_groups, groups), np.maximum(votes, common_votes)


def _greatest(cells: Incidence, values: NDArray[np.float64]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """The first column with each row's greatest value, and that value."""
    columns, greatest = np.zeros(len(cells), dtype=np.intp), np.zeros(len(cells))
    filled = np.flatnonzero(cells.counts)
    greatest[filled] = np.maximum.reduceat(values, cells.starts[filled])
    candidates = np.where(values == greatest[cells.rows], cells.columns, cells.width)
    columns[filled] = np.minimum.reduceat(candidates, cells.starts[filled])
    return columns, greatest


def _distances(regions: NDArray[np.intp], memberships: Sequence[Membership]) -> NDArray[np.float64]:
    votes = np.zeros((len(regions), len(regions)), dtype=np.min_scalar_type(len(memberships)))
    for membership in memberships:
        _, first, places = np.unique(membership.classes[regions], return_index=True, return_inverse=True)
        classes = membership.select(regions[first])
        together = np.zeros((len(first), len(first)), dtype=np.bool_)
        for rows in np.array_split(np.arange(len(first)), len(first) // _ROWS_AT_ONCE + 1):
            partners = np.flatnonzero(classes.partners(rows))
            together[np.ix_(rows, partners)] = classes.shared(rows, partners) > 0
        votes += together.take(places, axis=1).take(places, axis=0)
    return 1 - votes / len(memberships)


def _link(distances: NDArray[np.float64], areas: NDArray[np.float64], threshold: float) -> NDArray[np.intp]:
    """Follows chains of nearest neighbours, which gives the merges of "closest pair first" in quadratic time."""
    groups, weights = np.arange(len(areas)), areas.copy()
    np.fill_diagonal(distances, np.inf)
    unsettled = np.ones(len(areas), dtype=np.bool_)
    chain: list[int] = []
    while unsettled.any():
        chain = chain or [int(unsettled.argmax())]
        last = chain[-1]
        row = np.where(unsettled, distances[last], np.inf)
        nearest = int(row.argmin())
        if round(row[nearest], 6) > threshold:
            unsettled[chain.pop()] = False
        elif len(chain) == 1 or row[nearest] < row[chain[-2]] - 1e-12:
            chain.append(nearest)
        else:
            kept, gone = sorted((chain.pop(), chain.pop()))
            merged = (weights[kept] * distances[kept] + weights[gone] * distances[gone]) / weights[[kept, gone]].sum()
            distances[kept] = distances[:, kept] = merged
            weights[kept] += weights[gone]
            groups[groups == gone] = kept
            unsettled[gone] = False
    return np.unique(groups, return_inverse=True)[1]
