"""Telling when a detector's numbers mean something else than COCO's, from a sample of pages and their truth."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from pageseg.boxes import areas, shared_areas
from pageseg.errors import InputError
from pageseg.formats.categories import Categories
from pageseg.geometry import Block, edges_of
from pageseg.translation import gettext as _

_SUREST = 100
_CLOSE_FIT, _LOOSE_FIT = 0.75, 0.5
_LEAST_EVIDENCE = 3
_OVERSHOOT = 1.05


class BoxSurvey:
    """What the boxes of a COCO list show by themselves, over all its pictures."""

    def __init__(self) -> None:
        self._count = self._outside = 0
        self._could_be_shares = self._could_be_corners = True

    def add(self, boxes: Sequence[Sequence[float]], width: int, height: int) -> None:
        values, size = np.array(boxes, dtype=np.float64).reshape(-1, 4), np.array([width, height]) * _OVERSHOOT
        self._count += len(values)
        self._could_be_shares &= bool((values <= _OVERSHOOT).all())
        self._could_be_corners &= bool(((values[:, :2] <= values[:, 2:]) & (values[:, 2:] <= size)).all())
        self._outside += int((values[:, :2] + values[:, 2:] > size).any(axis=1).sum())

    def check(self, *, corners_fit_better: bool) -> None:
        if self._count and self._could_be_shares:
            raise InputError(
                _(
                    "No box is larger than a pixel, so they seem to be shares of the picture. "
                    'Give "bbox" as [x, y, width, height] in pixels.'
                )
            )
        if corners_fit_better and self._could_be_corners and self._outside:
            raise InputError(_corners())


class Trial:
    """Counts the blocks of the truth that are found as the results stand, and under each usual mistake."""

    def __init__(self, categories: Categories) -> None:
        self._categories = categories
        self._found: Counter[str] = Counter()
        self._shifts: Counter[int] = Counter()
        self._tried = 0

    def add(self, blocks: Sequence[Block], truth: Sequence[Block], top: int, height: int) -> None:
        """For one picture, which shows the page from `top`. Both are in the page's coordinates."""
        blocks = sorted(blocks, key=lambda block: -(block.confidence or 0))[:_SUREST]
        truth = [block for block in truth if block.y < top + height and block.bottom > top]
        if not blocks or not truth:
            return
        self._tried += min(len(blocks), len(truth))
        wanted = (edges_of(truth) - (0, top, 0, top)).clip((-np.inf, 0) * 2, (np.inf, height) * 2)
        start, size = np.hsplit(np.array([(each.x, each.y - top, each.width, each.height) for each in blocks]), 2)
        readings = {"given": (start, start + size), "corners": (start, size)}
        readings["centres"] = start - size / 2, start + size / 2
        fits = {name: _fits(wanted, np.hstack(corners)) for name, corners in readings.items()}
        self._found.update({name: int((fit.max(axis=1) >= _CLOSE_FIT).sum()) for name, fit in fits.items()})
        for block, fit in zip(truth, fits["given"] >= _LOOSE_FIT, strict=True):
            if fit.any():
                self._found["loosely"] += 1
                given = blocks[int(fit.argmax())].label
                self._shifts[self._categories.id_of(given) - self._categories.id_of(block.label)] += 1

    @property
    def corners_fit_better(self) -> bool:
        return self._found["corners"] > self._found["given"]

    @property
    def categories_seem_too_low(self) -> bool:
        return any(shift < 0 and count * 2 > self._shifts.total() for shift, count in self._shifts.items())

    def doubts(self) -> Iterator[str]:
        found, shifts = self._found, self._shifts
        if found["corners"] >= max(found["given"] + _LEAST_EVIDENCE, found["given"] * 1.25):
            yield _corners()
        elif found["centres"] >= max(_LEAST_EVIDENCE, found["given"] * 2):
            yield _(
                'The boxes seem to begin with their centre. Give "bbox" as [x, y, width, height] from its top left.'
            )
        elif self._tried >= _LEAST_EVIDENCE and found["loosely"] <= self._tried / 50:
            yield _(
                "Hardly any box lies on a block of the ground truth. If the detector should do better, check that "
                "its boxes are for the exported pictures at their own size."
            )
        most = max(_LEAST_EVIDENCE, shifts.total() * 0.6)
        if shifts[-1] >= most:
            yield _("The categories seem to be one too low. Add 1 to each: a COCO id is the YOLO class plus 1.")
        elif shifts[1] >= most:
            yield _("The categories seem to be one too high. Take 1 from each: a COCO id is the YOLO class plus 1.")


def _corners() -> str:
    return _('The boxes seem to be [left, top, right, bottom]. Give "bbox" as [x, y, width, height] in pixels.')


def _fits(truth: NDArray[np.float64], boxes: NDArray[np.float64]) -> NDArray[np.float64]:
    """Intersection over union, with a row for each block of the truth."""
    shared = shared_areas(truth[:, None], boxes[None])
    return shared / np.maximum(areas(truth)[:, None] + np.abs(areas(boxes)) - shared, 1e-9)
