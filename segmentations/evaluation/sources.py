"""Where a run gets an algorithm's blocks. An app registers a source in its `tasks` module."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from pageseg.geometry import Block
from pageseg.layout import Layout
from repository.models import Capture
from segmentations.evaluation.models import Run
from segmentations.models import Kind, Segmentation

STORED = "stored"


@dataclass(frozen=True)
class Results:
    blocks_of: Callable[[Capture, Layout | None], Sequence[Block] | None]
    """None leaves the page out."""
    trained_on: Callable[[Capture], bool] = lambda capture: False
    notices: Callable[[], Sequence[str]] = tuple
    """Asked for once every page is scored."""


Source = Callable[[Run], Results]
SOURCES: dict[str, Source] = {}


def result_source(name: str) -> Callable[[Source], Source]:
    def register(source: Source) -> Source:
        SOURCES[name] = source
        return source

    return register


def stored_segmentations(algorithm: str, version: str) -> QuerySet[Segmentation]:
    return Segmentation.objects.filter(kind=Kind.ALGORITHM, is_current=True, name=algorithm, version=version)


@result_source(STORED)
def _stored(run: Run) -> Results:
    """What was uploaded page by page, or imported, under the algorithm's name."""

    def blocks_of(capture: Capture, layout: Layout | None) -> Sequence[Block] | None:
        found = list(stored_segmentations(run.algorithm, run.version).filter(capture=capture).order_by("-pk"))
        found.sort(key=lambda segmentation: segmentation.granularity != run.granularity)
        return found[0].as_blocks() if found else None

    return Results(blocks_of)
