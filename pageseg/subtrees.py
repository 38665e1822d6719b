"""Trees as lists, in which each item's descendants follow it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def subtree_ends(parents: Sequence[int]) -> NDArray[np.int64]:
    """For each item, the index after its last descendant. A root's parent is -1."""
    ends = list(range(1, len(parents) + 1))
    for index in reversed(range(len(parents))):
        parent = parents[index]
        if parent >= 0 and ends[index] > ends[parent]:
            ends[parent] = ends[index]
    return np.array(ends, dtype=np.int64)
