"""How loosely drawn boxes stand to one another. Each function takes rows of left, top, right and bottom."""

import numpy as np
from numpy.typing import NDArray

from pageseg.boxes import Edges, areas, shared_areas

Flags = NDArray[np.bool_]

RIVAL_SHARE = 1 / 3
"""Two flat blocks cannot both be true if they share more of the smaller one than this."""
VERSION_SHARE = 1 / 2
"""A box that fills more of another than this may be a version of it, and not one of its parts."""
_INSIDE_SHARE = 2 / 3
_SCALE_RATIO = 4


def overlap_deeply(one: Edges, other: Edges) -> Flags:
    return shared_areas(one, other) > RIVAL_SHARE * np.minimum(areas(one), areas(other))


def lies_mostly_in(inner: Edges, outer: Edges) -> Flags:
    return (shared_areas(inner, outer) > _INSIDE_SHARE * areas(inner)) & (areas(inner) < areas(outer))


def are_rivals(one: Edges, other: Edges, *, nested: bool) -> Flags:
    """Whether each takes the other's place. In a tree, a block and its parts do not."""
    deep = overlap_deeply(one, other)
    return deep & ~_is_part(one, other) & ~_is_part(other, one) if nested else deep


def are_versions(one: Edges, other: Edges) -> Flags:
    """Rivals in a tree that are of one scale, and so may be two tries at one block."""
    larger, smaller = np.maximum(areas(one), areas(other)), np.minimum(areas(one), areas(other))
    return are_rivals(one, other, nested=True) & (larger < _SCALE_RATIO * smaller)


def _is_part(inner: Edges, outer: Edges) -> Flags:
    return lies_mostly_in(inner, outer) & (areas(inner) <= VERSION_SHARE * areas(outer))
