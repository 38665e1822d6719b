"""The pages on which an algorithm is scored: those of a release, or of a collection as it is today."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from django.conf import settings
from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from evaluation.agreements import agreement_of
from evaluation.edge_images import edge_files
from evaluation.models import Release, ReleasePage, Run, RunPage
from evaluation.truth_choice import truth_question
from pageseg.errors import InputError
from pageseg.formats import folder, layout_json
from pageseg.geometry import Block
from pageseg.layout import Layout
from repository import files
from repository.models import Capture, Collection, Status, Trust
from repository.races import unless_erased
from segmentations.models import Kind, Segmentation
from segmentations.truth import Truth, ground_truth, with_a_source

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

    def layout(self) -> Layout | None:
        return layout_json.read(files.read(self.layout_file), settings.MOB_LIMITS) if self.layout_file else None


def segmented_captures(collection: Collection, granularity: int | None) -> QuerySet[Capture]:
    """Those that may have a ground truth."""
    work = Segmentation.objects.filter(capture=OuterRef("pk"), is_current=True).exclude(kind=Kind.ALGORITHM)
    if granularity is not None:
        work = work.filter(granularity=granularity)
    captures = Capture.objects.filter(Exists(work), page__collection=collection, page__taken_down=False)
    return captures.filter(status=Status.READY, trust__lt=Trust.HIDDEN).select_related(
        "page__collection", "page__category"
    )


def ensure_ground_truth(collection: Collection, granularity: int | None) -> None:
    """Refuses at once what a job would find out page by page."""
    if not segmented_captures(collection, granularity).filter(pk__in=with_a_source(collection, granularity)).exists():
        raise no_ground_truth(collection)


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
    return Target(capture, truth.blocks, truth.source.name, capture.layout, edge_files(capture), figures)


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
        yield Target(
            page.capture, page.truth, page.truth_source, page.files.get(folder.LAYOUT, ""), edges, page.agreement
        )


def in_batches(rows: QuerySet[Row]) -> Iterator[Row]:
    """In order of id, with no cursor left open, because SQLite cannot write beside an old read."""
    batch = list(rows.order_by("pk")[:_BATCH])
    while batch:
        yield from batch
        batch = list(rows.filter(pk__gt=batch[-1].pk).order_by("pk")[:_BATCH])


def no_ground_truth(collection: Collection) -> InputError:
    message = _(
        "No page of “%(collection)s” has a ground truth. Segment or import some pages, or choose another "
        "granularity, or another ground truth in the collection's settings."
    )
    return InputError(truth_question(collection) or message % {"collection": collection.name})
