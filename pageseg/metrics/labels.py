"""Label precision and recall, by area, so that they do not depend on how finely a page is divided."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import shapely
from shapely.geometry.base import BaseGeometry

from pageseg.default_labels import default_label
from pageseg.geometry import Block
from pageseg.metrics.extended_bcubed import Score


@dataclass(frozen=True, slots=True)
class LabelAreas:
    """Where both, the candidate and the truth give a label, as shares of the page."""

    both: float
    candidate: float
    truth: float

    @property
    def score(self) -> Score:
        precision, recall = (min(1.0, self.both / whole) if whole else 0.0 for whole in (self.candidate, self.truth))
        return Score(precision, recall, self.truth > 0)


def label_areas(
    candidate: Sequence[Block], truth: Sequence[Block], width: float, height: float
) -> dict[str, LabelAreas]:
    """By label. Empty if the truth has no labels."""
    ours, theirs, page = _shapes_by_label(candidate), _shapes_by_label(truth), width * height
    result = {}
    for label in sorted({*ours, *theirs} if theirs else ()):
        our, their = shapely.union_all(ours[label]), shapely.union_all(theirs[label])
        result[label] = LabelAreas(our.intersection(their).area / page, our.area / page, their.area / page)
    return result


def in_default_labels(truth: Sequence[Block]) -> list[Block]:
    """The truth for a candidate that knows only MoB's default labels: "menu" and "linklist" both become "nav"."""
    return [replace(block, label=default_label(block.label)) for block in truth]


def pooled(areas: Iterable[LabelAreas]) -> LabelAreas:
    """The sum over labels or pages."""
    rows = list(areas)
    return LabelAreas(sum(row.both for row in rows), sum(row.candidate for row in rows), sum(row.truth for row in rows))


def label_scores(pages: Iterable[Mapping[str, LabelAreas]]) -> dict[str, Score]:
    """Each label's score over all pages together."""
    by_label = defaultdict(list)
    for page in pages:
        for label, areas in page.items():
            by_label[label].append(areas)
    return {label: pooled(by_label[label]).score for label in sorted(by_label)}


def _shapes_by_label(blocks: Sequence[Block]) -> defaultdict[str, list[BaseGeometry]]:
    shapes = defaultdict(list)
    for block in blocks:
        if block.label and block.area > 0:
            shapes[block.label].append(block.to_shape())
    return shapes
