"""The geometry of the charts. Coordinates are text, so that no language writes them with a decimal comma."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pageseg.metrics.estimates import Estimate

SIDE = 300
"""A plot's width and height, from 0 to 1. The templates draw the axes around it."""

_MOST_DOTS = 2_000
_F1_LEVELS = (0.2, 0.4, 0.6, 0.8)

Point = tuple[float, float]


@dataclass(frozen=True)
class Mark:
    """A mean with its two intervals."""

    name: str
    x: str
    y: str
    cross: str
    number: int


@dataclass(frozen=True)
class Plot:
    dots: str = ""
    marks: Sequence[Mark] = ()
    guides: str = ""

    @property
    def ticks(self) -> list[tuple[float, str, str]]:
        """Each value with its x and its y."""
        return [(step / 5, _x(step / 5), _y(step / 5)) for step in range(6)]


@dataclass(frozen=True)
class Bar:
    """An interval as percentages of a table cell's width."""

    mean: str
    low: str
    high: str
    reference: str


@dataclass(frozen=True)
class Column:
    count: int
    x: str
    y: str
    height: str


def precision_recall_plot(pages: Sequence[Point], means: Iterable[tuple[str, Estimate, Estimate]]) -> Plot:
    """`pages` and `means` give recall, then precision. The guides join points of equal F1."""
    marks = [
        Mark(
            name,
            _x(x.mean),
            _y(y.mean),
            _line([(x.low, y.mean), (x.high, y.mean)]) + _line([(x.mean, y.low), (x.mean, y.high)]),
            number,
        )
        for number, (name, x, y) in enumerate(means, 1)
    ]
    return Plot(_dots(pages), marks, "".join(map(_equal_f1, _F1_LEVELS)))


def paired_plot(pages: Sequence[Point]) -> Plot:
    return Plot(_dots(pages), guides=_line([(0, 0), (1, 1)]))


def bar(estimate: Estimate, reference: float | None = None, *, signed: bool = False) -> Bar:
    """From 0 to 1, or from -1 to 1 if it is `signed`."""

    def percent(value: float) -> str:
        return f"{(value + 1) / 2 if signed else value:.1%}"

    marked = "" if reference is None else percent(reference)
    return Bar(percent(estimate.mean), percent(estimate.low), percent(estimate.high), marked)


def histogram(counts: Sequence[int]) -> list[Column]:
    """Columns of equal width from 0 to 1, at most half as high as a plot."""
    heights = [count / max(*counts, 1) / 2 for count in counts]
    return [
        Column(count, _x((number + 0.5) / len(counts)), _y(height), _x(height))
        for number, (count, height) in enumerate(zip(counts, heights, strict=True))
    ]


def _equal_f1(f1: float) -> str:
    least = f1 / (2 - f1)
    recalls = [least ** (step / 24) for step in range(25)]
    return _line([(recall, f1 * recall / (2 * recall - f1)) for recall in recalls])


def _dots(points: Sequence[Point]) -> str:
    """One path for all, whose round line ends are the dots. Of very many, an even sample."""
    return "".join(f"M{_x(x)} {_y(y)}h0" for x, y in points[:: len(points) // _MOST_DOTS + 1])


def _line(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{_x(x)} {_y(y)}" for x, y in points)


def _x(value: float) -> str:
    return f"{value * SIDE:.1f}"


def _y(value: float) -> str:
    return _x(1 - value)
