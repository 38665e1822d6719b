"""Which captures and blocks of a collection an export takes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from pageseg.formats.records import BEST, MANUAL, REFERENCE, SegmentationRecord, UniqueNames
from repository.models import Capture, Collection
from repository.visibility import is_shown, visible_captures
from segmentations.best.best_compute import recompute_now, voting
from segmentations.best.best_read import stored_best
from segmentations.best.methods import MAJORITY, METHODS
from segmentations.exchange.export_contents import ExportContents
from segmentations.exchange.records import best_record, segmentation_record, truth_record
from segmentations.models import Best, Kind, Segmentation, at_granularity
from segmentations.truth import Source, catch_up, left_out, read, sources_of, with_a_source
from segmentations.visibility import captures_with_visible_blocks, visible_bests, visible_segmentations

TRUTH = "truth"
EXPORT_KINDS = (*Kind.values, BEST, TRUTH)

Batch = dict[Capture, list[SegmentationRecord]]


class ExportedWork:
    """What the viewer may see. No viewer means the machine's owner."""

    def __init__(
        self, collection: Collection, viewer: User | None, kinds: tuple[str, ...], granularity: int | None
    ) -> None:
        self.kinds, self._collection, self._granularity = set(kinds), collection, granularity
        if viewer:
            captures, unblinded = visible_captures(viewer), captures_with_visible_blocks(viewer)
            segmentations, bests = visible_segmentations(viewer), visible_bests(viewer)
        else:
            captures = unblinded = Capture.objects.filter(page__taken_down=False)
            segmentations, bests = Segmentation.objects.exclude(author__suspended=True), Best.objects.all()
        level = at_granularity(granularity)
        method = collection.ground_truth if collection.ground_truth in METHODS else MAJORITY
        self._unblinded = unblinded
        self._readable = captures.filter(is_shown())
        self._segmentations = segmentations.filter(level, is_current=True, kind__in=kinds)
        is_left_out = Exists(Capture.objects.filter(left_out(), pk=OuterRef("capture")))
        self._bests = bests.filter(~is_left_out, level, method=method) if BEST in kinds else bests.none()

    def captures(self) -> QuerySet[Capture]:
        captures = self._readable.filter(page__collection=self._collection)
        if self.kinds == {TRUTH}:
            return captures.filter(pk__in=with_a_source(self._collection, self._granularity))
        return captures

    def catch_up(self) -> None:
        if self.kinds & {BEST, TRUTH}:
            catch_up(self._collection)
        if BEST in self.kinds:
            self._add_missing_bests()
            recompute_now(self._bests.filter(capture__page__collection=self._collection))

    def count_votes(self, ids: list[UUID]) -> None:
        """Ahead of `batch`, so that little is left to compute while the captures are locked."""
        recompute_now(self._bests.filter(capture__in=ids))
        truths = self._truth_sources(set(ids)) if TRUTH in self.kinds else {}
        for capture in Capture.objects.filter(pk__in=[pk for pk in truths if truths[pk].reference_id is None]):
            read(capture, truths[capture.pk])

    def batch(self, ids: list[UUID], contents: ExportContents | None = None) -> Batch:
        """With `contents`, call with the captures locked."""
        recompute_now(self._bests.filter(capture__in=ids))
        captures = self._readable.filter(pk__in=ids).select_related("page__category", "page__collection")
        batch: Batch = {capture: [] for capture in captures.order_by("pk")}
        by_id = {capture.pk: work for capture, work in batch.items()}
        ids = list(by_id)
        unblinded = set(self._unblinded.filter(pk__in=ids).values_list("pk", flat=True))
        truths = self._truth_sources(unblinded) if TRUTH in self.kinds else {}
        if contents:
            self._note_contents(contents, ids, unblinded, truths)
        for capture_id, record in self._stored(ids, unblinded):
            by_id[capture_id].append(record)
        for capture, work in batch.items():
            if truth := read(capture, truths.get(capture.pk)):
                work.append(truth_record(truth))
        # A detector would learn from a picture with no blocks that it has none.
        return {capture: work for capture, work in batch.items() if work or self.kinds != {TRUTH}}

    def count_other_truths(self, ids: list[UUID]) -> int:
        """Of those whose best segmentation is exported, the captures whose ground truth is not."""
        if TRUTH in self.kinds or REFERENCE in self.kinds:
            return 0
        with_best = set(self._bests.filter(capture__in=ids).values_list("capture", flat=True))
        return sum(source.reference_id is not None for source in self._truth_sources(with_best).values())

    def _truth_sources(self, ids: set[UUID]) -> dict[UUID, Source]:
        found = sources_of(Capture.objects.filter(pk__in=ids), self._granularity)
        return {pk: sources.truth for pk, sources in found.items() if sources.truth}

    def _add_missing_bests(self) -> None:
        """Pages segmented before the collection chose its method have only a majority."""
        method = self._collection.ground_truth
        if method in METHODS:
            own = Best.objects.filter(capture=OuterRef("capture"), granularity=OuterRef("granularity"), method=method)
            lacking = Best.objects.filter(~Exists(own), capture__page__collection=self._collection, method=MAJORITY)
            for majority in list(lacking.select_related("capture").defer("blocks", "votes")):
                stored_best(majority.capture, majority.granularity, method)

    def _note_contents(
        self, contents: ExportContents, ids: list[UUID], unblinded: set[UUID], truths: dict[UUID, Source]
    ) -> None:
        held: dict[UUID, set[str]] = {pk: set() for pk in ids}
        is_counted = Q(Exists(self._bests.filter(capture=OuterRef("capture"), granularity=OuterRef("granularity"))))
        for pk, source in truths.items():
            if source.reference_id is None:
                is_counted |= Q(capture=pk, granularity=source.granularity)
        chosen = [source.reference_id for source in truths.values() if source.reference_id]
        references = Segmentation.objects.filter(pk__in=chosen)
        authors, named = set(), set()
        groups = ((self._segmentations, True), (voting().filter(is_counted), False), (references, False))
        for segmentations, is_written in groups:
            rows = segmentations.filter(capture__in=ids)
            for pk, capture_id, kind, author, data_set in rows.values_list(
                "pk", "capture", "kind", "author", "author__data_set"
            ):
                held[capture_id].add(str(pk))
                if data_set == "":
                    authors.add(author)
                    if is_written and kind == Kind.MANUAL:
                        named.add(author)
        contents.add(held, unblinded, authors, named)

    def _stored(self, ids: list[UUID], unblinded: set[UUID]) -> Iterator[tuple[UUID, SegmentationRecord]]:
        people: dict[tuple[UUID, int], UniqueNames] = defaultdict(UniqueNames)
        for stored in self._segmentations.filter(capture__in=ids).select_related("author").order_by("pk"):
            record = segmentation_record(stored, with_score=stored.capture_id in unblinded)
            if record.kind == MANUAL:
                # An account and an imported contributor may share a name, and must stay two votes.
                record = replace(record, name=people[stored.capture_id, stored.granularity].take(record.name))
            yield stored.capture_id, record
        for best in self._bests.filter(capture__in=ids).defer("votes").order_by("granularity"):
            if best.blocks:
                yield best.capture_id, best_record(best)
