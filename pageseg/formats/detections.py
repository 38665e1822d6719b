"""A detector's results by picture, kept on disk, since a low threshold gives millions."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pageseg.errors import InputError
from pageseg.formats.records import Notice
from pageseg.formats.spool import Spool
from pageseg.translation import gettext as _
from pageseg.translation import grouped

DEFAULT_MIN_CONFIDENCE = 0.25
"""What `yolo predict` keeps, so that its results and those of `yolo val`, which keeps nearly all, get one F1."""
MOST_ON_A_PAGE = 200_000
_MOST_NOTICES = 20
_HELD_AT_ONCE = 20_000
# A softmax in 32 bits may pass 1 by a hair.
_GREATEST_SCORE = 1.00001


class Detection(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    category: int | str | None
    """A category id of MoB's, or the label where the file names its own categories."""
    confidence: float | None
    polygons: Any = None
    maker: Any = None
    """The author, version and granularity, in a file that may hold several segmentations."""


@dataclass(slots=True)
class Picture:
    title: str
    source: str
    """The file that gives its detections. Empty for one that is only known to have been looked at."""
    is_yolo: bool = False
    """Its coordinates are shares of its size."""
    listing: dict[str, Any] = field(default_factory=dict)
    """What a whole COCO file says of it."""
    count: int = 0


class UnusableResults(InputError):
    """A fault that is not one record's, so that no score of the rest would be right."""


class Detections:
    """A picture's key is its id in MoB's export, or else the file's own name for it, as text."""

    def __init__(self, spool: Spool) -> None:
        self.pictures: dict[int | str, Picture] = {}
        self.notices: list[Notice] = []
        self.faults = self.count = self.with_confidence = 0
        self._spool = spool
        self._held: dict[int | str, list[Detection]] = defaultdict(list)

    def open(self, key: int | str, title: str, source: str = "", *, is_yolo: bool = False) -> Picture:
        picture = self.pictures.get(key)
        if picture is None or not picture.source:
            picture = self.pictures[key] = Picture(title, source, is_yolo)
        elif source and source != picture.source:
            message = _(
                "%(first)s and %(second)s both have results for one picture. Give the results of one prediction, "
                "with each picture in one file."
            )
            raise UnusableResults(message % {"first": picture.source, "second": source})
        return picture

    def add(self, key: int | str, detection: Detection) -> None:
        picture = self.pictures[key]
        picture.count += 1
        check_count(picture.count, picture.title)
        self._held[key].append(detection)
        self.count += 1
        self.with_confidence += detection.confidence is not None
        if self.count % _HELD_AT_ONCE == 0:
            for each, batch in self._held.items():
                self._spool.add(each, batch)
            self._held.clear()

    def of(self, key: int | str) -> list[Detection]:
        """In the file's order, which decides between equal scores."""
        return [*(Detection(*row) for batch in self._spool.get(key) for row in batch), *self._held.get(key, ())]

    def pass_over(self, place: str, cause: str) -> None:
        self.faults += 1
        if self.faults <= _MOST_NOTICES:
            self.notices.append(Notice(place, cause, is_error=True))


def check_count(count: int, title: str) -> None:
    if count > MOST_ON_A_PAGE:
        message = _("%(page)s has over %(most)s detections. Predict with a higher threshold.")
        raise UnusableResults(message % {"page": title, "most": grouped(MOST_ON_A_PAGE)})


def checked_confidence(score: float, place: str) -> float:
    if not 0 <= score <= _GREATEST_SCORE:
        message = _("It has a confidence of %(score)s. Give them from 0 to 1: divide percentages by 100.")
        raise UnusableResults(f"{place}: {message % {'score': score}}")
    return min(score, 1)
