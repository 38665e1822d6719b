"""What YOLO and Hugging Face exports share: pictures that their readers can open, each with one segmentation."""

import pickle
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from pageseg.errors import InputError
from pageseg.formats.categories import Categories
from pageseg.formats.image_ids import with_captures
from pageseg.formats.page_images import PageImage, page_images, pictures_of
from pageseg.formats.records import BEST, REFERENCE, DataSet, PageRecord, SegmentationRecord
from pageseg.geometry import Block
from pageseg.splits import DEFAULT_TEST_PERCENT, TEST, TRAIN, site_name, split_sites
from pageseg.translation import gettext as _
from pageseg.translation import grouped

# Both readers open pictures with Pillow, which refuses larger ones. ultralytics skips those, and any thinner one.
_MOST_PIXELS, _LEAST_SIDE = 178_956_970, 10
_FORCED_TILE_HEIGHT = 2048
_TALL = 4
_MOST_NAMED = 3


@dataclass(frozen=True)
class Sample:
    """A page or a tile."""

    stem: str
    png: bytes = field(repr=False)
    facts: dict[str, Any]
    boxes: list[Block]
    texts: list[str]
    split: str


class TrainingSet:
    """Go through it once. Then it knows its counts, and has said what it left out."""

    def __init__(self, data_set: DataSet, tile_height: int | None, on_notice: Callable[[str], object]) -> None:
        self._data_set, self._on_notice = data_set, on_notice
        self.name, self.tile_height = data_set.name, tile_height
        self.categories = Categories(data_set.labels)
        self.pages: Counter[str] = Counter()
        """By split."""
        self.images: Counter[str] = Counter()
        self.assisted: Counter[str] = Counter()
        """Pages by segmenter."""
        self._noted: dict[str, list[str]] = defaultdict(list)
        self._has_set_splits = self._has_left_out = False

    def __iter__(self) -> Iterator[Sample]:
        for samples in self._with_splits():
            self.pages[samples[0].split] += 1
            self.images[samples[0].split] += len(samples)
            self.assisted.update(samples[0].facts["assisted_by"])
            yield from samples
        notices = [_naming(message, names) for message, names in self._noted.items()]
        if not self.pages:
            lack = _("No page has both a segmentation and a usable screenshot, so there is nothing to train on.")
            raise InputError(
                " ".join([lack, *notices, _("Capture the pages, or choose another format, such as coco.")])
            )
        if not self.pages[TEST] and (self._has_set_splits or self._has_left_out):
            notices.append(_("There are no test pages. Add pages of another site, or split by page."))
        for notice in notices:
            self._on_notice(notice)

    def _with_splits(self) -> Iterator[list[Sample]]:
        """Pages without a split wait in a file until it is known how many each site has."""
        sites: Counter[str] = Counter()
        given: dict[str, str] = {}
        waiting = []
        with tempfile.TemporaryFile() as file:
            for capture, page in with_captures(self._data_set.pages):
                if page.split not in ("", TRAIN, TEST):
                    message = _("A page has the split “%(split).40s”. Give train or test.")
                    raise InputError(message % {"split": page.split})
                if not (samples := self._samples(capture, page)):
                    self._has_left_out = True
                    continue
                sites[site := site_name(page.snapshot.url, page.id)] += 1
                if page.split:
                    given.setdefault(site, page.split)
                    yield samples
                else:
                    waiting.append(site)
                    pickle.dump(samples, file)
            self._has_set_splits = bool(waiting)
            splits = split_sites(sites, DEFAULT_TEST_PERCENT / 100, given)
            file.seek(0)
            for site in waiting:
                yield [replace(sample, split=splits[site]) for sample in pickle.load(file)]

    def _samples(self, capture: str, page: PageRecord) -> list[Sample]:
        snapshot = page.snapshot
        if not page.segmentations:
            self._note(page, _("Pages that are left out, because they have no segmentation: %(count)s (%(names)s)."))
            return []
        work = _only_segmentation(page)
        if not snapshot.screenshot:
            self._note(page, _("Pages that are left out, because they have no screenshot: %(count)s (%(names)s)."))
            return []
        is_huge = self.tile_height is None and snapshot.width * snapshot.height > _MOST_PIXELS
        images = page_images(capture, page, _FORCED_TILE_HEIGHT if is_huge else self.tile_height)
        if min(snapshot.width, snapshot.height) < _LEAST_SIDE or not (pictures := pictures_of(images)):
            message = _(
                "Pages that are left out, because their screenshot is damaged, has another size than the page, or is "
                "under 10 px wide or high: %(count)s (%(names)s). Capture them again."
            )
            self._note(page, message)
            return []
        if is_huge:
            message = _(
                "Pages that are cut into tiles, because no reader opens so large a picture: %(count)s (%(names)s)."
            )
            self._note(page, message)
        elif self.tile_height is None and snapshot.height > _TALL * snapshot.width:
            message = _(
                "Pages that are over four times as high as wide, so that a detector shrinks them to a strip: "
                "%(count)s (%(names)s). Give a tile height, such as 1280, to cut them."
            )
            self._note(page, message)
        if not all(map(page_images(capture, page, None)[0].box, work.blocks)):
            message = _(
                "Pages with blocks that are left out, because no part of them lies on the page: %(count)s (%(names)s)."
            )
            self._note(page, message)
        items = list(page.described_blocks(work))
        samples = []
        for image, png in zip(images, pictures, strict=True):
            pieces = list(image.pieces(items))
            texts = [item.content.text if item.content else "" for _box, item in pieces]
            samples.append(
                Sample(image.stem, png, _facts(image, work), [box for box, _item in pieces], texts, page.split)
            )
        return samples

    def _note(self, page: PageRecord, message: str) -> None:
        self._noted[message].append((page.snapshot.url or page.id)[:80])


def _only_segmentation(page: PageRecord) -> SegmentationRecord:
    by_kind = ([work for work in page.segmentations if work.kind == kind] for kind in (REFERENCE, BEST))
    chosen = next(filter(None, by_kind), page.segmentations)
    if len(chosen) > 1:
        message = _(
            "The page %(name).80s has %(count)s segmentations, and a detector learns from one. Give it only that."
        )
        raise InputError(message % {"name": page.snapshot.url or page.id, "count": len(page.segmentations)})
    return chosen[0]


def _facts(image: PageImage, work: SegmentationRecord) -> dict[str, Any]:
    page = image.page
    return {
        "image_id": image.image.id,
        "width": image.width,
        "height": image.height,
        "page": page.id,
        "capture": page.capture,
        "url": page.snapshot.url,
        "title": page.snapshot.title,
        "site": site_name(page.snapshot.url, page.id),
        "page_height": page.snapshot.height,
        "tile": image.image.tile.number if image.image.tile else 0,
        "top": image.top,
        **work.identity(),
        "assisted_by": list(work.assisted_by),
    }


def _naming(message: str, names: list[str]) -> str:
    some = ", ".join(names[:_MOST_NAMED]) + ("…" if len(names) > _MOST_NAMED else "")
    return message % {"count": grouped(len(names)), "names": some}
