"""Grouping regions by how many contributors put them in one block: average linkage, weighted by area."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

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
    from scipy import sparse

    members = np.flatnonzero(groups >= 0)
    shares = areas[members] / np.bincount(groups[members], areas[members])[groups[members]]
    count = groups.max() + 1
    # For each contributor and class, the share of each group that lies in one block with that class.
    together: list[Any] = []
    for membership in memberships:
        signatures = membership.signatures.to_scipy()
        held = sparse.csr_array((shares, (membership.classes[members], groups[members])), (signatures.shape[0], count))
        together.append((signatures @ signatures.T) @ held)
    offsets = np.cumsum([0, *(table.shape[0] for table in together)])
    table = sparse.csr_array(sparse.vstack([*together, sparse.csr_array((1, count))]))
    is_wide, keys = np.diff(table.indptr) > _GROUPS_OF_A_WIDE_ROW, fingerprints(table.shape[0])

    closest, distances = [], []
    for part in np.array_split(regions, len(regions) * max(count, len(memberships)) // _DISTANCES_AT_ONCE + 1):
        rows = np.column_stack([membership.classes[part] for membership in memberships]) + offsets[:-1]
        # The table's last row is empty.
        narrow, wide = np.where(is_wide[rows], offsets[-1], rows), np.where(is_wide[rows], rows, offsets[-1])
        _, distinct, places = np.unique(keys[wide].sum(axis=1), return_index=True, return_inverse=True)
        group, votes = _most_voted(_sums(table, narrow), _sums(table, wide[distinct]).toarray(), places)
        closest.append(group)
        distances.append(1 - votes / len(memberships))
    return np.concatenate(closest), np.concatenate(distances)


def _sums(table: Any, rows: NDArray[np.intp]) -> Any:
    """For each row of `rows`, the sum of the table's rows that it names."""
    from scipy import sparse

    starts = np.arange(len(rows) + 1) * rows.shape[1]
    return sparse.csr_array((np.ones(rows.size), rows.ravel(), starts), (len(rows), table.shape[0])) @ table


def _most_voted(
    own: Any, common: NDArray[np.float64], places: NDArray[np.intp]
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """`_greatest` of `own + common[places]`, without writing that out.

    A block over thousands of groups gives all its regions the same votes for each of them.
    """
    own.data += common[np.repeat(places, np.diff(own.indptr)), own.indices]
    groups, votes = _greatest(own)
    common_groups, common_votes = common.argmax(axis=1)[places], common.max(axis=1)[places]
    is_beaten = (common_votes > votes) | ((common_votes == votes) & (common_groups < groups))
    return np.where(is_beaten, common_groups, groups), np.maximum(votes, common_votes)


def _greatest(table: Any) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """The first column with each row's greatest value, and that value. SciPy's `argmax` loops in Python."""
    columns, values = np.zeros(table.shape[0], dtype=np.intp), np.zeros(table.shape[0])
    counts = np.diff(table.indptr)
    filled = np.flatnonzero(counts)
    values[filled] = np.maximum.reduceat(table.data, table.indptr[filled])
    candidates = np.where(table.data == np.repeat(values, counts), table.indices, table.shape[1])
    columns[filled] = np.minimum.reduceat(candidates, table.indptr[filled])
    return columns, values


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
