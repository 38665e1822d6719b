"""Finding the points near a point, in a time that does not grow with the number of those far away."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

# Wide enough to hold one block as a crowd draws it, so that its versions are compared in one go.
_SIDE_IN_REACHES = 3


class Tiles:
    """Points by their index, sorted into squares."""

    def __init__(self, points: NDArray[np.float64], reach: float) -> None:
        places = (points - points.min(axis=0)) // (_SIDE_IN_REACHES * max(reach, 1))
        self.of: list[tuple[float, float]] = [(column, row) for column, row in places.tolist()]
        """Each point's tile."""
        self._points, self._reach = points, reach
        self._held = self._by_tile(range(len(points)))
        self._around: dict[tuple[float, float], NDArray[np.intp]] = {}

    def around(self, point: int) -> NDArray[np.intp]:
        """In rising order, at least all points that are within reach, on both axes, of any in this one's tile."""
        column, row = tile = self.of[point]
        if tile not in self._around:
            beside = itertools.product((column - 1, column, column + 1), (row - 1, row, row + 1))
            near = np.sort([index for other in beside for index in self._held.get(other, ())])
            own, others = self._points[self._held[tile]], self._points[near]
            # One more pixel keeps rounding from losing a point at exactly the reach.
            low, high = own.min(axis=0) - self._reach - 1, own.max(axis=0) + self._reach + 1
            self._around[tile] = near[((others >= low) & (others <= high)).all(axis=1)]
        return self._around[tile]

    def batches(self, points: Iterable[int], most: int) -> Iterator[list[int]]:
        """The points, a few of one tile at a time."""
        for held in self._by_tile(points).values():
            for start in range(0, len(held), most):
                yield held[start : start + most]

    def _by_tile(self, points: Iterable[int]) -> dict[tuple[float, float], list[int]]:
        held = defaultdict(list)
        for point in points:
            held[self.of[point]].append(point)
        return held
