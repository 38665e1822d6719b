"""One page's screenshot, with an outline for each of its values."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from extraction.wrappers.models import ExtractedPage
from pageseg.mining.wrappers import UNPLACED

_MOST_OUTLINES = 3000
_MARGIN = 2


@dataclass(frozen=True)
class Outline:
    key: str
    """The learned name of its field. Empty for a text that has none."""
    text: str
    box: str
    """As it is stored."""
    edges: tuple[int, int, int, int]
    """Left, top, width and height."""


@dataclass(frozen=True)
class Picture:
    row: ExtractedPage
    outlines: list[Outline]
    is_cut: bool
    number: int
    count: int
    previous: UUID | None
    next: UUID | None


def shown_picture(rows: QuerySet[ExtractedPage], capture: UUID | None, first: ExtractedPage | None) -> Picture | None:
    """Of the capture that is asked for, or else of the first page with a picture from the table's `first` on."""
    drawn = rows.exclude(capture=None).exclude(capture__screenshot="", capture__layout="")
    row = (
        (capture and drawn.filter(capture=capture).first())
        or (first and drawn.filter(pk__gte=first.pk).first())
        or drawn.first()
    )
    if not row or not row.capture:
        return None
    height = row.capture.height
    on_picture = (each for each in _outlines("", row.data, row.boxes) if each.edges[1] < height)
    found = list(islice(on_picture, _MOST_OUTLINES + 1))
    # The small ones come last, so they lie on top.
    outlines = sorted(found[:_MOST_OUTLINES], key=lambda each: -each.edges[2] * each.edges[3])
    captures = drawn.values_list("capture", flat=True)
    before, after = captures.filter(pk__lt=row.pk), captures.filter(pk__gt=row.pk)
    is_cut = len(found) > len(outlines)
    return Picture(row, outlines, is_cut, before.count() + 1, drawn.count(), before.last(), after.first())


def _outlines(key: str, data: Any, boxes: Any) -> Iterator[Outline]:
    if isinstance(boxes, dict):
        for name, inner in boxes.items():
            yield from _outlines("" if name == UNPLACED else name, data[name], inner)
    elif isinstance(boxes, list):
        for member, inner in zip(data, boxes, strict=True):
            yield from _outlines(key, member, inner)
    elif boxes:
        x, y, width, height = (round(float(number)) for number in boxes.split())
        yield Outline(key, data, boxes, (x - _MARGIN, y - _MARGIN, width + 2 * _MARGIN, height + 2 * _MARGIN))
