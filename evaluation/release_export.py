"""A release as the source of an export, in any format."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from uuid import UUID

from django.db import OperationalError, transaction
from django.utils.translation import gettext as _

from accounts.models import User
from evaluation.editions import renew
from evaluation.models import Release, ReleasePage
from evaluation.release_notices import notices_of_assistance, notices_of_splits, rule_of
from evaluation.targets import frozen_releases, released_pages
from evaluation.visibility import visible_release_pages
from pageseg.errors import InputError
from pageseg.formats import folder
from pageseg.formats.data_set_write import EDGES
from pageseg.formats.records import REFERENCE, PageRecord, SegmentationRecord
from pageseg.formats.webis_pages import comparable_work
from repository import files
from repository.locks import lock_captures
from repository.models import Capture, Collection
from segmentations.exchange.current_pages import no_screenshots, without_screenshots
from segmentations.exchange.export_contents import ExportContents
from segmentations.exchange.label_map import label_records
from segmentations.exchange.records import page_record
from segmentations.exchange.split_notices import SplitPage, counts_of
from segmentations.exchange.split_rule import SITE, Counts, Place, Sides
from segmentations.truth import TRUTH_NAME

_TRUTH_FILE = "ground-truth.json"
_PART_FILES = {"screenshot": folder.SCREENSHOT, "layout": folder.LAYOUT, "html": folder.HTML, "warc": folder.WARC}


def exportable_releases(collection: Collection) -> list["ExportableRelease"]:
    return [ExportableRelease(release) for release in frozen_releases(collection)]


class ExportableRelease:
    def __init__(self, release: Release) -> None:
        self._release = release
        self.name, self.granularity, self.rule = release.name, release.granularity, rule_of(release)

    def sides(self) -> Sides:
        page = "site" if self.rule.split_by == SITE else "capture__page__key"
        rows = self._release.pages.values_list("site", page, "split").distinct()
        return {self.rule.mark(Place(site, key)): split for site, key, split in rows}

    def pages(self, viewer: User | None, *, needs_screenshots: bool) -> "ReleasedPages":
        with suppress(OperationalError):
            renew(self._release)
        return ReleasedPages(self._release, viewer, needs_screenshots)


class ReleasedPages:
    def __init__(self, release: Release, viewer: User | None, needs_screenshots: bool) -> None:
        self._release = release
        self._pages = visible_release_pages(viewer, release) if viewer else released_pages(release, "")
        self._written: list[SplitPage] = []
        self._assisted: Counter[str] = Counter()
        self._without_screenshots = 0
        self.capture_ids: list[UUID] = []
        labels = set()
        rows = self._pages.order_by("capture").values_list("capture", "files", "blocks")
        for capture_id, stored, blocks in rows.iterator(chunk_size=100):
            if needs_screenshots and folder.SCREENSHOT not in stored:
                self._without_screenshots += 1
            else:
                self.capture_ids.append(capture_id)
                labels |= {block.get("label") for block in blocks}
        if not self.capture_ids:
            nothing = _("The release has no pages that you may see. Choose another.")
            raise no_screenshots() if self._without_screenshots else InputError(nothing)
        self.name = f"{release.collection.name} {release.name}"
        if release.edition > 1:
            self.name += f", edition {release.edition}"
        self.labels = label_records(release.collection, labels)

    def records(self, ids: list[UUID], parts: tuple[str, ...], contents: ExportContents | None) -> Iterator[PageRecord]:
        for row in self._rows(ids, contents):
            try:
                record = self._record(row, parts)
            except FileNotFoundError:
                if ReleasePage.objects.filter(pk=row.pk).exists():
                    raise
                # It was erased a moment ago, and its files went with it.
                continue
            page = row.capture.page
            self._written.append(SplitPage(Place(row.site, page.key), row.split, bool(page.url)))
            self._assisted.update(row.assisted_by)
            yield record

    def notices(self) -> list[str]:
        release, notices = self._release, []
        if release.edition > 1:
            notices.append(_("This is edition %(number)s of the release.") % {"number": release.edition})
        if (withheld := release.page_count - len(self._written) - self._without_screenshots) > 0:
            message = _("Captures of the release that are left out, because they are hidden from you: %(count)s.")
            notices.append(message % {"count": withheld})
        if self._without_screenshots:
            notices.append(without_screenshots(self._without_screenshots))
        return [*notices, *notices_of_splits(release, self._written), *notices_of_assistance(self._assisted)]

    def splits(self) -> Counts:
        return counts_of(self._written)

    def _rows(self, ids: list[UUID], contents: ExportContents | None) -> list[ReleasePage]:
        """Under the locks, an erasure either came before and leaves no trace, or finds the contents that it spoils."""
        rows = self._pages.filter(capture__in=ids).select_related("capture__page__category").order_by("capture")
        if contents is None:
            return list(rows)
        with transaction.atomic():
            lock_captures(Capture.objects.filter(pk__in=ids))
            contents.add_copies(row.capture_id for row in rows)
            return list(rows)

    def _record(self, row: ReleasePage, parts: tuple[str, ...]) -> PageRecord:
        # The capture may have gained parts since. It is never saved from here.
        for part, name in _PART_FILES.items():
            setattr(row.capture, part, row.files.get(name, ""))
        edges = {edge_type: row.files.get(name) for edge_type, name in folder.EDGE_IMAGES.items() if EDGES in parts}
        truth = SegmentationRecord(
            REFERENCE, TRUTH_NAME, row.truth, self._granularity_of(row), assisted_by=tuple(row.assisted_by)
        )
        return replace(
            page_record(row.capture, parts, [truth]),
            edge_images={edge_type: files.read(name) for edge_type, name in edges.items() if name},
            nested_blocks=self._release.nested_blocks,
            split=row.split,
        )

    def _granularity_of(self, row: ReleasePage) -> int:
        """Where each page has its own, only its file tells."""
        if self._release.granularity is not None:
            return self._release.granularity
        return comparable_work(files.read(row.files[_TRUTH_FILE]), Path(_TRUTH_FILE))[1]
