"""The pages of an export of a collection as it is today."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from pageseg.errors import InputError
from pageseg.formats.data_set_write import EDGES
from pageseg.formats.records import PageRecord
from pageseg.splits import site_name
from repository import files
from repository.locks import lock_captures
from repository.models import Capture, Collection
from repository.models.captures import Status
from segmentations.edge_images import stored_edge_files
from segmentations.exchange.export_contents import ExportContents
from segmentations.exchange.exported_work import TRUTH, Batch, ExportedWork
from segmentations.exchange.label_map import label_records
from segmentations.exchange.records import page_record
from segmentations.exchange.split_history import settle_splits
from segmentations.exchange.split_notices import SplitPage, counts_of, split_notices
from segmentations.exchange.split_rule import Counts, Place, SplitRule

_BATCH = 50


def batches(ids: list[UUID]) -> Iterator[list[UUID]]:
    return (ids[start : start + _BATCH] for start in range(0, len(ids), _BATCH))


class CurrentPages:
    """With no `rule` they are not split."""

    def __init__(
        self,
        collection: Collection,
        viewer: User | None,
        kinds: tuple[str, ...],
        granularity: int | None,
        rule: SplitRule | None,
        *,
        is_for_training: bool,
    ) -> None:
        work = ExportedWork(collection, viewer, kinds, granularity)
        self._collection, self._work, self._rule = collection, work, rule
        self._seen = ExportedWork(collection, viewer, (), None).captures()
        self._left_out: Counter[str] = Counter()
        self._places: dict[UUID, tuple[Place, bool]] = {}
        self._splits: dict[UUID, str] = {}
        self._written: list[SplitPage] = []
        self.other_truths = 0
        self.name, self.labels = collection.name, label_records(collection)
        work.catch_up()
        # Oldest first, so that an import puts a page's versions in the same order. The ids are listed once, because
        # asking for each next batch in order would sort the whole collection each time.
        self.capture_ids = list(work.captures().order_by("pk").values_list("pk", flat=True))
        if rule:
            self._place_captures(is_for_training)

    def records(self, ids: list[UUID], parts: tuple[str, ...], contents: ExportContents | None) -> Iterator[PageRecord]:
        if self._rule and not self._splits:
            # Only now, so that an export that is refused at its start binds no later one.
            places = [place for place, _has_address in self._places.values()]
            self._splits = dict(zip(self._places, settle_splits(self._collection, self._rule, places), strict=True))
        self.other_truths += self._work.count_other_truths(ids)
        batch = self._batch(ids, contents)
        edges = stored_edge_files(capture.pk for capture in batch) if EDGES in parts else {}
        for capture, work in batch.items():
            try:
                images = {edge_type: files.read(name) for edge_type, name in edges.get(capture.pk, {}).items()}
                record = page_record(capture, parts, work)
            except FileNotFoundError:
                if Capture.objects.filter(pk=capture.pk, changed_at=capture.changed_at).exists():
                    raise
                # It was erased a moment ago, and its files went with it.
                continue
            if split := self._splits.get(capture.pk, ""):
                place, has_address = self._places[capture.pk]
                self._written.append(SplitPage(place, split, has_address))
            yield replace(record, edge_images=images, split=split)

    def notices(self) -> list[str]:
        notices = []
        if count := self._left_out["work"]:
            if self._work.kinds == {TRUTH}:
                message = _("Captures that are left out, because they have no ground truth that you see: %(count)s.")
            else:
                message = _("Captures that are left out, because they have no such segmentation: %(count)s.")
            notices.append(message % {"count": count})
        if count := self._left_out["screenshot"]:
            notices.append(without_screenshots(count))
        if self.other_truths:
            message = _(
                "Captures whose ground truth is an approved or chosen reference, and not their best segmentation: "
                "%(count)s. Export the kind “truth” to get it."
            )
            notices.append(message % {"count": self.other_truths})
        if self._rule:
            notices += split_notices(self._collection, self._rule, self._written, is_release=False)
        return notices

    def splits(self) -> Counts:
        return counts_of(self._written) if self._rule else {}

    def _place_captures(self, is_for_training: bool) -> None:
        """Keeps those that will be written, so that no other takes up the test share."""
        taken = chain.from_iterable(self._work.batch(ids).items() for ids in batches(self.capture_ids))
        for capture, work in taken:
            page = capture.page
            if is_for_training and len(work) > 1:
                message = _(
                    "This format takes one segmentation a picture, and “%(page).100s” has %(count)s. "
                    "Leave out the kind to get the ground truth, or choose one granularity."
                )
                raise InputError(message % {"page": page, "count": len(work)})
            if is_for_training and work and not capture.screenshot:
                self._left_out["screenshot"] += 1
            elif work or not is_for_training:
                place = Place(site_name(page.url, page.source_id), page.key)
                self._places[capture.pk] = place, bool(page.url)
        self.capture_ids = list(self._places)
        if not is_for_training:
            return
        seen = self._seen.filter(status=Status.READY).count()
        self._left_out["work"] = max(seen - len(self.capture_ids) - self._left_out["screenshot"], 0)
        if not self.capture_ids:
            nothing = _("No capture has such a segmentation that you may see. Choose another kind or granularity.")
            raise no_screenshots() if self._left_out["screenshot"] else InputError(nothing)

    def _batch(self, ids: list[UUID], contents: ExportContents | None) -> Batch:
        """Under the locks, an erasure either came before and leaves no trace, or finds the contents that it spoils."""
        if contents is None:
            return self._work.batch(ids)
        self._work.count_votes(ids)
        with transaction.atomic():
            lock_captures(Capture.objects.filter(pk__in=ids))
            return self._work.batch(ids, contents)


def without_screenshots(count: int) -> str:
    return _("Captures that are left out, because they have no screenshot: %(count)s.") % {"count": count}


def no_screenshots() -> InputError:
    return InputError(
        _(
            "This format needs screenshots, and no segmented capture has one. "
            "Import the pages with their pictures, or choose another format, such as coco."
        )
    )
