"""Finding the boxes that may touch, without comparing every pair. A box is a row of left, top, right and bottom."""

from collections.abc import Iterator

import numpy as np
import shapely
from numpy.typing import NDArray

# Comparing this many pairs is quicker than building a tree.
_FEW_PAIRS = 10_000
# Bounds the memory where every box touches every other.
_PAIRS_AT_ONCE = 1_000_000


def near_pairs(boxes: NDArray[np.float64], others: NDArray[np.float64]) -> Iterator[NDArray[np.intp]]:
    """Two rows of indices, into `boxes` and into `others`, with at least every pair that shares a point.

    The pairs come in rising order, in batches that each have all the pairs of some boxes.
    """
    if len(boxes) * len(others) <= _FEW_PAIRS:
        yield np.indices((len(boxes), len(others))).reshape(2, -1)
        return
    tree, shapes = shapely.STRtree(np.asarray(shapely.box(*others.T))), np.asarray(shapely.box(*boxes.T))
    step = max(1, _PAIRS_AT_ONCE // len(others))
    for start in range(0, len(boxes), step):
        own, other = tree.query(shapes[start : start + step])
        yield np.array(np.divmod(np.sort((own + start) * len(others) + other), len(others)))


def near_each(boxes: NDArray[np.float64], others: NDArray[np.float64]) -> Iterator[NDArray[np.intp]]:
    """For each box, in rising order, at least all the others with which it shares a point."""
    done = 0
    for own, other in near_pairs(boxes, others):
        if len(own):
            yield from np.split(other, own.searchsorted(np.arange(done + 1, own[-1] + 1)))
            done = own[-1] + 1
    for _ in range(done, len(boxes)):
        yield np.empty(0, dtype=np.intp)
