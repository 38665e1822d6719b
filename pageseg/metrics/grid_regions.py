"""Regions of segments whose borders are parallel to the axes, on the grid of their vertices."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from pageseg.metrics.segments import DECIMALS, Segment, TooIntricateError, fingerprints

_CELLS_AT_ONCE = 1_000_000
_MOST_CELLS = 1_000_000_000
_RUNS_PER_REGION = 100


def borders_of(segments: Sequence[Segment]) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """Rows of x0, y0, x1 and y1, with outlines and holes in opposite directions, and each row's segment."""
    shapes = shapely.box(*np.array([segment.bounds for segment in segments]).reshape(-1, 4).T)
    for index, segment in enumerate(segments):
        if segment.polygon is not None:
            shapes[index] = shapely.orient_polygons(segment.polygon)
    polygons, segment_of = shapely.get_parts(shapes, return_index=True)
    rings, polygon_of = shapely.get_rings(polygons, return_index=True)
    points, ring_of = shapely.get_coordinates(rings, return_index=True)
    starts = np.flatnonzero(ring_of[1:] == ring_of[:-1])
    return np.hstack([points[starts], points[starts + 1]]).round(DECIMALS), segment_of[polygon_of[ring_of[starts]]]


class GridRegions:
    """Keeps each row of cells as runs of one region, so that memory follows the borders and not the cells.

    Cell (row, column) lies between `xs[column]`, `xs[column + 1]`, `ys[row]` and `ys[row + 1]`. The outermost
    cells reach to infinity, and no segment covers them.
    """

    def __init__(self, borders: NDArray[np.float64], owners: NDArray[np.intp], most: int) -> None:
        self._xs, self._ys = _grid_lines(borders[:, 0]), _grid_lines(borders[:, 1])
        self._columns, self._rows = len(self._xs) - 1, len(self._ys) - 1
        if self._columns * self._rows > _MOST_CELLS:
            raise TooIntricateError
        self._starts, keys = self._find_runs(borders, owners, most * _RUNS_PER_REGION)

        # The first run is uncovered, so numbering by first appearance from -1 gives that region no number.
        _, first_runs, run_keys = np.unique(keys, return_index=True, return_inverse=True)
        if len(first_runs) - 1 > most:
            raise TooIntricateError
        self._run_regions = (np.argsort(np.argsort(first_runs)) - 1)[run_keys]

        covered = np.flatnonzero(self._run_regions >= 0)
        left, top, right, bottom = self._boxes(self._starts[covered], self._starts[covered + 1])
        self.areas = np.bincount(self._run_regions[covered], (right - left) * (bottom - top)).astype(np.float64)
        first_cells = self._starts[np.sort(first_runs)[1:]]
        left, top, right, bottom = self._boxes(first_cells, first_cells + 1)
        self.points = np.array([(left + right) / 2, (top + bottom) / 2]).T

    def count_near(self, image: NDArray[np.bool_]) -> NDArray[np.float64]:
        # Pixels that are near the same cells count alike, so one stands for each patch of them.
        xs, ys = _patch_starts(self._xs, image.shape[1]), _patch_starts(self._ys, image.shape[0])
        rows_of_patches = np.array([band.sum(axis=0, dtype=np.int32) for band in np.split(image, ys[1:])])
        patches = np.add.reduceat(rows_of_patches, xs, axis=1)
        down, across = np.nonzero(patches)
        x, y, amounts = xs[across], ys[down], patches[down, across]

        counts = np.zeros(len(self.areas) + 1)
        (column, columns), (row, rows) = _cells_near(self._xs, x), _cells_near(self._ys, y)
        cells = rows * columns
        for pixels in np.array_split(np.arange(len(x)), cells.sum() // _CELLS_AT_ONCE + 1):
            pixel = np.repeat(pixels, cells[pixels])
            down, across = np.divmod(np.arange(len(pixel)) - pixel.searchsorted(pixel), columns[pixel])
            down, across = down + row[pixel], across + column[pixel]
            near = np.hypot(_gap(self._xs, across, x[pixel]), _gap(self._ys, down, y[pixel])) <= 1
            pairs = np.sort(pixel[near] * len(counts) + self._regions_at(down[near], across[near]) + 1)
            pixel, region = np.divmod(pairs[np.diff(pairs, prepend=-1) != 0], len(counts))
            counts += np.bincount(region, amounts[pixel], len(counts))
        return counts[1:]

    def unite(self, groups: NDArray[np.intp]) -> list[Any]:
        run_groups = np.append(groups, -1)[self._run_regions]
        changes = np.flatnonzero(np.diff(run_groups, prepend=-2))
        starts, run_groups = self._starts[changes], run_groups[changes]
        kept = np.flatnonzero(run_groups >= 0)
        left, top, right, bottom = self._boxes(starts[kept], starts[kept + 1])

        # Stacking equal runs of consecutive rows leaves Shapely far fewer boxes.
        order = np.lexsort((top, right, left, run_groups[kept]))
        group, left, top, right, bottom = (values[order] for values in (run_groups[kept], left, top, right, bottom))
        begins = np.ones(len(order), dtype=np.bool_)
        begins[1:] = (np.diff(group) != 0) | (np.diff(left) != 0) | (np.diff(right) != 0) | (top[1:] != bottom[:-1])
        boxes = shapely.box(left[begins], top[begins], right[begins], bottom[np.roll(begins, -1)])
        ends = group[begins].searchsorted(np.arange(groups.max(initial=-1) + 1), side="right")
        return [shapely.union_all(part) for part in np.split(boxes, ends)[:-1]]

    def _find_runs(
        self, borders: NDArray[np.float64], owners: NDArray[np.intp], most: int
    ) -> tuple[NDArray[np.intp], NDArray[np.uint64]]:
        starts, keys, count = [], [], 0
        for first_row, columns, band in self._fingerprint_bands(borders, owners):
            cells = band.ravel()
            changes = np.flatnonzero(np.concatenate([[True], cells[1:] != cells[:-1]]))
            row, place = np.divmod(changes, len(columns))
            starts.append((first_row + row) * self._columns + columns[place])
            keys.append(cells[changes])
            count += len(changes)
            if count > most:
                raise TooIntricateError
        return np.concatenate(starts), np.concatenate(keys)

    def _fingerprint_bands(
        self, borders: NDArray[np.float64], owners: NDArray[np.intp]
    ) -> Iterator[tuple[int, NDArray[np.intp], NDArray[np.uint64]]]:
        """Each cell's sum of the fingerprints of its segments, as running sums over the ends of vertical borders.

        A band of rows comes with its first row and its columns: the first, and those at which it has a border.
        """
        vertical = borders[:, 1] != borders[:, 3]
        x, y0, _, y1 = borders[vertical].T
        values = fingerprints(owners.max(initial=-1) + 1)[owners[vertical]]
        values = np.concatenate([values, -values])
        rows, columns = self._ys.searchsorted(np.concatenate([y0, y1])), np.tile(self._xs.searchsorted(x), 2)
        above = np.zeros(self._columns, dtype=np.uint64)
        step = max(1, _CELLS_AT_ONCE // self._columns)
        for first in range(0, self._rows, step):
            here = np.flatnonzero((rows >= first) & (rows < first + step))
            has_border = above != 0
            has_border[0] = has_border[columns[here]] = True
            used = np.flatnonzero(has_border)
            band = np.zeros((min(step, self._rows - first), len(used)), dtype=np.uint64)
            band[0] = above[used]
            np.add.at(band, (rows[here] - first, used.searchsorted(columns[here])), values[here])
            np.cumsum(band, axis=0, out=band)
            above[used] = band[-1]
            yield first, used, np.cumsum(band, axis=1, out=band)

    def _boxes(self, starts: NDArray[np.intp], ends: NDArray[np.intp]) -> tuple[NDArray[np.float64], ...]:
        row, column = np.divmod(starts, self._columns)
        return self._xs[column], self._ys[row], self._xs[column + ends - starts], self._ys[row + 1]

    def _regions_at(self, row: NDArray[np.intp], column: NDArray[np.intp]) -> NDArray[np.intp]:
        return self._run_regions[self._starts.searchsorted(row * self._columns + column, side="right") - 1]


def _grid_lines(coordinates: NDArray[np.float64]) -> NDArray[np.float64]:
    # A plain np.unique imports numpy.ma, which takes longer than scoring a page.
    return np.array([-np.inf, *sorted(set(coordinates.tolist())), np.inf])


def _patch_starts(lines: NDArray[np.float64], pixels: int) -> NDArray[np.intp]:
    """Along one axis, where each run of pixels within one cell starts. A pixel near a line is a run of its own."""
    first, cells = _cells_near(lines, np.arange(pixels))
    return np.flatnonzero(np.concatenate([[True], (cells[1:] > 1) | (cells[:-1] > 1) | (first[1:] != first[:-1])]))


def _cells_near(lines: NDArray[np.float64], pixels: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Along one axis, the first cell within 1 px of each pixel's centre, and how many there are."""
    centres = pixels + 0.5
    first = lines.searchsorted(centres - 1) - 1
    return first, lines.searchsorted(centres + 1, side="right") - first


def _gap(lines: NDArray[np.float64], cells: NDArray[np.intp], pixels: NDArray[np.intp]) -> NDArray[np.float64]:
    centres = pixels + 0.5
    return np.maximum(0, np.maximum(lines[cells] - centres, centres - lines[cells + 1]))
