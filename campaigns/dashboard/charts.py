"""The geometry of the dashboard's charts. Coordinates are text, so that no language gives them a decimal comma."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate

from campaigns.dashboard.progress import Progress
from campaigns.models import Stage
from segmentations.charts import SIDE
from segmentations.overlays import labels_by_slug

_HEIGHT = SIDE / 2
_SHADES = 4


@dataclass(frozen=True)
class Segment:
    stage: Stage
    count: int
    start: str
    width: str


@dataclass(frozen=True)
class Dot:
    time: datetime
    value: float
    x: str
    y: str


@dataclass(frozen=True)
class Matrix:
    labels: list[str]
    rows: list[tuple[str, list[tuple[int, int]]]]
    """Each true label with its cells: a percentage of the row, and a shade from 0 to 4."""
    worst: list[tuple[str, str, int]]
    """The commonest mistakes: the true label, the given one, and how often."""


def stage_bar(progress: Progress) -> list[Segment]:
    total = max(sum(progress.pages.values()), 1)
    pairs = zip(progress.pages.items(), accumulate(progress.pages.values()), strict=True)
    return [
        Segment(stage, count, f"{(end - count) / total:.2%}", f"{count / total:.2%}")
        for (stage, count), end in pairs
        if count
    ]


def time_line(points: Sequence[tuple[datetime, float]]) -> list[Dot]:
    """Values from 0 to 1, in the lower half of a plot as the histograms are."""
    if not points:
        return []
    start, span = points[0][0], points[-1][0] - points[0][0]
    return [
        Dot(time, value, f"{SIDE * ((time - start) / span if span else 0.5):.1f}", f"{SIDE - value * _HEIGHT:.1f}")
        for time, value in points
    ]


def confusion_matrix(confusions: Mapping[str, Counter[str]]) -> Matrix:
    """A label is a row once it is the true one of a whole block, since the counts are expectations."""
    known = labels_by_slug()
    true = {slug: row for slug, row in confusions.items() if row.total() >= 1}
    used = {*true, *(slug for row in true.values() for slug in row)}
    names = {slug: str(known.get(slug, slug)) for slug in (*known, *sorted(used)) if slug in used}

    def cell(share: float) -> tuple[int, int]:
        return round(100 * share), round(share**0.5 * _SHADES)

    rows = [
        (names[slug], [cell(true[slug][given] / true[slug].total()) for given in names])
        for slug in names
        if slug in true
    ]
    mistakes = Counter({(slug, given): round(n) for slug in true for given, n in true[slug].items() if given != slug})
    worst = [(names[slug], names[given], count) for (slug, given), count in mistakes.most_common(5) if count]
    return Matrix(list(names.values()), rows, worst)
