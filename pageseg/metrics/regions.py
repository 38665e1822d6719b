"""The regions into which segments cut the plane: each is all that lies in exactly the same segments."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from pageseg.metrics.face_regions import FaceRegions
from pageseg.metrics.grid_regions import GridRegions, borders_of
from pageseg.metrics.segments import Segment

MOST_REGIONS = 200_000


class Regions(Protocol):
    """Regions in reading order. What no segment covers is not a region."""

    areas: NDArray[np.float64]
    points: NDArray[np.float64]
    """A point inside each region, in order of y."""

    def count_near(self, image: NDArray[np.bool_]) -> NDArray[np.float64]:
        """For each region, how many true pixels have their centre in it or at most 1 px from it."""

    def unite(self, groups: NDArray[np.intp]) -> list[Any]:
        """The Shapely geometry of each group 0, 1, …, from each region's group. -1 leaves a region out."""


def regions_of(segments: Sequence[Segment], most: int = MOST_REGIONS) -> Regions:
    """Raises `TooIntricateError` past `most` regions."""
    borders, owners = borders_of(segments)
    x0, y0, x1, y1 = borders.T
    if np.all((x0 == x1) | (y0 == y1)):
        return GridRegions(borders, owners, most)
    return FaceRegions(segments, most)
