"""Regions of segments with slanted borders, from the faces of their overlay."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from pageseg.metrics.segments import DECIMALS, Segment, TooIntricateError, fingerprints, points_inside

# Rounding leaves hairline faces where two borders run together. They are no regions.
_LEAST_THICKNESS = 10.0**-DECIMALS
# A buffer's corners are chords, so this one is a little wider than the 1 px that it must hold.
_REACH = 1.1


class FaceRegions:
    def __init__(self, segments: Sequence[Segment], most: int) -> None:
        borders = shapely.boundary([segment.shape for segment in segments])
        noded = shapely.get_parts(shapely.union_all(borders))
        if len(noded) > 2 * most:
            raise TooIntricateError
        faces = shapely.get_parts(shapely.polygonize(noded))
        faces = faces[shapely.area(faces) > shapely.length(faces) * _LEAST_THICKNESS]
        points = shapely.get_coordinates(shapely.point_on_surface(faces))
        order = np.lexsort(points.T)
        faces, points = faces[order], points[order]

        keys = np.zeros(len(faces), dtype=np.uint64)
        for inside, fingerprint in zip(points_inside(segments, points), fingerprints(len(segments)), strict=True):
            keys[inside] += fingerprint
        covered = keys != 0
        _, first_faces, face_keys = np.unique(keys[covered], return_index=True, return_inverse=True)
        self._faces = faces[covered]
        self._face_regions = np.argsort(np.argsort(first_faces))[face_keys]
        self.areas = np.bincount(self._face_regions, shapely.area(self._faces)).astype(np.float64)
        self.points = points[covered][np.sort(first_faces)]

    def count_near(self, image: NDArray[np.bool_]) -> NDArray[np.float64]:
        y, x = np.divmod(np.flatnonzero(image), image.shape[1])
        centres = np.array([x + 0.5, y + 0.5]).T
        counts = np.zeros(len(self.areas))
        shapes = self.unite(np.arange(len(counts)))
        grown = [shape.buffer(_REACH) for shape in shapes]
        shapely.prepare([*shapes, *grown])
        within_reach = points_inside([Segment(shape.bounds, shape, None) for shape in grown], centres)
        for region, (shape, inside) in enumerate(zip(shapes, within_reach, strict=True)):
            near = centres[inside]
            outside = near[~shapely.intersects_xy(shape, *near.T)]
            counts[region] = len(near) - np.count_nonzero(~shapely.dwithin(shape, shapely.points(outside), 1))
        return counts

    def unite(self, groups: NDArray[np.intp]) -> list[Any]:
        face_groups = groups[self._face_regions]
        order = np.argsort(face_groups, kind="stable")
        starts = face_groups[order].searchsorted(np.arange(groups.max(initial=-1) + 2))
        return [shapely.union_all(part) for part in np.split(self._faces[order], starts)[1:-1]]
