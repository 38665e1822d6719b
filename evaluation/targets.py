"""The pages on which an algorithm is scored: those of a release, or of a collection as it is today."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.conf import settings
from django.db.models import Model, Q, QuerySet

from evaluation.agreements import agreement_of
from evaluation.models import Release, ReleasePage, Run, RunPage
from jobs.races import unless_erased
from pageseg.formats import folder, layout_json
from pageseg.geometry import Block
from pageseg.layout import Layout
from repository import files
from repository.models import Capture, Collection, Trust
from segmentations.edge_images import edge_files
from segmentations.truth import Truth, ground_truth

Row = TypeVar("Row", bound=Model)

_BATCH = 100


@dataclass(frozen=True)
class Target:
    capture: Capture
    truth: tuple[Block, ...]
    truth_source: str
    layout_file: str
    edge_files: Mapping[str, str]
    agreement: Mapping[str, Any]
    assisted_by: Sequence[str]

    def layout(self) -> Layout | None:
        return layout_json.read(files.read(self.layout_file), settings.MOB_LIMITS) if self.layout_file else None


def frozen_releases(collection: Collection) -> QuerySet[Release]:
    """The newest first."""
    return collection.releases.exclude(checksum="").order_by("-pk")


def released_pages(release: Release, split: str) -> QuerySet[ReleasePage]:
    """Those that it has now. The rows of pages that were taken down, hidden or moved stay, since they may come back."""
    pages = release.pages.filter(standing_in(release.collection_id)).select_related("capture__page__collection")
    return pages.filter(split=split) if split else pages


def counted_pages(run: Run) -> QuerySet[RunPage]:
    return run.pages.filter(standing_in(run.collection_id))


def standing_in(collection_id: int) -> Q:
    return Q(capture__page__taken_down=False, capture__page__collection=collection_id, capture__trust__lt=Trust.HIDDEN)


def current_target(capture: Capture, truth: Truth) -> Target:
    agreement = agreement_of(capture, truth.source.granularity)
    figures = agreement.figures if agreement else {}
    edges = edge_files(capture)
    return Target(capture, truth.blocks, truth.source.name, capture.layout, edges, figures, truth.assisted_by)


def current_targets(captures: QuerySet[Capture], granularity: int | None) -> Iterator[Target | None]:
    """None stands for a capture that has no ground truth."""
    for capture in in_batches(captures):
        target = None
        with unless_erased(capture):
            truth = ground_truth(capture, granularity)
            target = current_target(capture, truth) if truth else None
        yield target


def released_targets(pages: QuerySet[ReleasePage]) -> Iterator[Target]:
    for page in in_batches(pages):
        edges = {edge_type: page.files[name] for edge_type, name in folder.EDGE_IMAGES.items() if name in page.files}
        layout_file = page.files.get(folder.LAYOUT, "")
        yield Target(page.capture, page.truth, page.truth_source, layout_file, edges, page.agreement, page.assisted_by)


def in_batches(rows: QuerySet[Row]) -> Iterator[Row]:
    """In order of id, with no cursor left open, because SQLite cannot write beside an old read."""
    batch = list(rows.order_by("pk")[:_BATCH])
    while batch:
        yield from batch
        batch = list(rows.filter(pk__gt=batch[-1].pk).order_by("pk")[:_BATCH])
