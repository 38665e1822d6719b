"""Writing a collection as a data set, a few captures at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from pageseg.formats.records import BEST, MANUAL, DataSet, PageRecord, SegmentationRecord, UniqueNames
from pageseg.formats.writing import EDGES, FORMATS, format_name, write_data_set
from repository import files
from repository.locks import lock_captures
from repository.models import Capture, Collection, Status, Trust
from repository.visibility import visible_captures
from segmentations.best.computing import recompute_now
from segmentations.best.methods import MAJORITY, METHODS
from segmentations.best.reading import stored_best
from segmentations.evaluation.edge_images import stored_edge_files
from segmentations.exchange.export_contents import ExportContents, HeldWork
from segmentations.exchange.labelling import label_record
from segmentations.exchange.records import best_record, page_record, segmentation_record
from segmentations.models import Best, Kind, Segmentation
from segmentations.truth import catch_up
from segmentations.visibility import captures_with_visible_blocks, visible_bests, visible_segmentations

_BATCH = 50

Track = Callable[[Iterable[PageRecord], int], Iterable[PageRecord]]
"""Takes the pages and their number, and shows the progress through them."""


@dataclass(frozen=True, kw_only=True)
class ExportOptions:
    format: str
    kinds: tuple[str, ...] = ()
    """Empty for the format's own choice."""
    granularity: int | None = None
    blocks_only: bool = False
    """Leaves out screenshots, layouts, HTML and archives, and with them the blocks' content."""


def export_collection(
    collection: Collection,
    viewer: User | None,
    options: ExportOptions,
    path: Path,
    track: Track,
    contents: ExportContents | None = None,
) -> int:
    """Writes what the viewer may see, and gives the number of captures. No viewer means the machine's owner."""
    chosen = FORMATS[format_name(options.format)]
    source = _Source(collection, viewer, options.kinds or chosen.kinds, options.granularity, contents)
    if BEST in source.kinds:
        catch_up(collection)
        _add_missing_bests(collection)
        recompute_now(source.bests.filter(capture__page__collection=collection))
    total = source.captures.count()
    pages = track(source.pages(() if options.blocks_only else chosen.parts), total)
    labels = [label_record(label) for label in collection.labels.all()]
    write_data_set(DataSet(collection.name, pages, labels), options.format, path)
    return source.written


def _add_missing_bests(collection: Collection) -> None:
    """Pages segmented before the collection chose its method have only a majority."""
    method = collection.ground_truth
    if method in METHODS:
        own = Best.objects.filter(capture=OuterRef("capture"), granularity=OuterRef("granularity"), method=method)
        lacking = Best.objects.filter(~Exists(own), capture__page__collection=collection, method=MAJORITY)
        for majority in list(lacking.select_related("capture").defer("blocks", "votes")):
            stored_best(majority.capture, majority.granularity, method)


class _Source:
    def __init__(
        self,
        collection: Collection,
        viewer: User | None,
        kinds: tuple[str, ...],
        granularity: int | None,
        contents: ExportContents | None,
    ) -> None:
        self.kinds, self.written = kinds, 0
        self._contents = contents
        if viewer:
            captures, segmentations, bests = (
                visible_captures(viewer),
                visible_segmentations(viewer),
                visible_bests(viewer),
            )
            self._scored: QuerySet[Capture] = captures_with_visible_blocks(viewer)
        else:
            captures = self._scored = Capture.objects.filter(page__taken_down=False)
            segmentations, bests = Segmentation.objects.exclude(author__suspended=True), Best.objects.all()
        level = {} if granularity is None else {"granularity": granularity}
        method = collection.ground_truth if collection.ground_truth in METHODS else MAJORITY
        self._readable = captures.filter(status=Status.READY, trust__lt=Trust.HIDDEN)
        self.captures = self._readable.filter(page__collection=collection)
        self.segmentations = segmentations.filter(is_current=True, kind__in=kinds, **level)
        self.bests = bests.filter(method=method, **level) if BEST in kinds else bests.none()

    def pages(self, parts: tuple[str, ...]) -> Iterator[PageRecord]:
        """Oldest first, so that an import puts a page's versions in the same order."""
        # The ids are listed once: asking for each next batch in order would sort the whole collection each time.
        ids = list(self.captures.order_by("pk").values_list("pk", flat=True))
        for start in range(0, len(ids), _BATCH):
            captures, work = self._batch(ids[start : start + _BATCH])
            edges = stored_edge_files(capture.pk for capture in captures) if EDGES in parts else {}
            for capture in captures:
                try:
                    images = {edge_type: files.read(name) for edge_type, name in edges.get(capture.pk, {}).items()}
                    record = replace(page_record(capture, parts, work[capture.pk]), edge_images=images)
                except FileNotFoundError:
                    if Capture.objects.filter(pk=capture.pk, changed_at=capture.changed_at).exists():
                        raise
                    # It was erased a moment ago, and its files went with it.
                    continue
                self.written += 1
                yield record

    def _batch(self, batch: list[UUID]) -> tuple[list[Capture], dict[UUID, list[SegmentationRecord]]]:
        """Under the locks, an erasure either came before and leaves no trace, or finds the contents that it spoils."""
        bests = self.bests.filter(capture__in=batch)
        captures = self._readable.filter(pk__in=batch).select_related("page__category").order_by("pk")
        recompute_now(bests)
        if self._contents is None:
            return list(captures), self._work(batch)
        with transaction.atomic():
            lock_captures(Capture.objects.filter(pk__in=batch))
            recompute_now(bests)
            batch = [capture.pk for capture in captures]
            self._note_contents(self._contents, batch)
            return list(captures), self._work(batch)

    def _note_contents(self, contents: ExportContents, batch: list[UUID]) -> None:
        held = {pk: HeldWork() for pk in batch}
        scored = set(self._scored.filter(pk__in=batch).values_list("pk", flat=True))
        has_best = Exists(self.bests.filter(capture=OuterRef("capture"), granularity=OuterRef("granularity")))
        votes = Segmentation.objects.filter(has_best, kind=Kind.MANUAL, is_current=True, author__suspended=False)
        authors, named = set(), set()
        for segmentations, is_written in ((self.segmentations, True), (votes, False)):
            rows = segmentations.filter(capture__in=batch)
            for pk, capture_id, kind, author, data_set in rows.values_list(
                "pk", "capture", "kind", "author", "author__data_set"
            ):
                held[capture_id].segmentations.add(pk)
                held[capture_id].shows_others |= capture_id in scored
                if data_set == "":
                    authors.add(author)
                    if is_written and kind == Kind.MANUAL:
                        named.add(author)
        contents.add(held, authors, named)

    def _work(self, batch: list[UUID]) -> dict[UUID, list[SegmentationRecord]]:
        work: dict[UUID, list[SegmentationRecord]] = defaultdict(list)
        people: dict[tuple[UUID, int], UniqueNames] = defaultdict(UniqueNames)
        scored = set(self._scored.filter(pk__in=batch).values_list("pk", flat=True))
        for stored in self.segmentations.filter(capture__in=batch).select_related("author").order_by("pk"):
            record = segmentation_record(stored, with_score=stored.capture_id in scored)
            if record.kind == MANUAL:
                # An account and an imported contributor may share a name, and must stay two votes.
                record = replace(record, name=people[stored.capture_id, stored.granularity].take(record.name))
            work[stored.capture_id].append(record)
        for best in self.bests.filter(capture__in=batch).defer("votes").order_by("granularity"):
            if best.blocks:
                work[best.capture_id].append(best_record(best))
        return work
