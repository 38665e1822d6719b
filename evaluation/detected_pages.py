"""A detector's results as a run's rows: in pixels, with labels, and with each page's tiles joined."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from django.utils.text import slugify
from django.utils.translation import gettext as _

from evaluation.detected_pictures import Scope, ShownPage, shown_pages
from evaluation.models import Run, UploadedResult
from evaluation.result_lines import chosen_work, counted_blocks, maker_of
from evaluation.uploads import keep_results
from jobs.stored_text import storable
from pageseg.errors import InputError
from pageseg.formats.categories import Categories
from pageseg.formats.detections import Detection, Detections, check_count
from pageseg.formats.detections_faults import BoxSurvey, Trial
from pageseg.formats.fields import within
from pageseg.formats.records import ALGORITHM, SegmentationRecord
from pageseg.formats.spool import Spool
from pageseg.formats.tile_join import join_tiles
from pageseg.formats.tiles import Tile
from pageseg.geometry import Block
from repository.models import Capture
from segmentations.exchange.label_map import label_records
from segmentations.truth import ground_truth

_TRIED_PAGES = 20
_MOST_NAMED = 5
_YOLO_PRECISION = 1e-6

_ByTile = dict[Tile | None, list[Detection]]


class DetectedPages:
    """The rows wait in `spool`, so that the run's transaction only has to write them."""

    def __init__(
        self, found: Detections, scope: Scope, spool: Spool, names: tuple[str, str], min_confidence: float
    ) -> None:
        """`names` are the algorithm's, and that of the segmentation to take where a file has several."""
        _check_not_empty(found)
        self._found, self._scope, self._spool, self._names, self._least = found, scope, spool, names, min_confidence
        labels = label_records(scope.collection, _released_labels(scope))
        self._categories, self._trial, self._survey = Categories(labels), Trial(Categories(labels)), BoxSurvey()
        self._unknown: Counter[int] = Counter()
        self._counts: Counter[str] = Counter()
        self._digest = hashlib.sha256()
        self._stored: list[ShownPage] = []
        pages, notices = shown_pages(found, scope)
        for page in pages:
            self._add(page)
        self._survey.check(corners_fit_better=self._trial.corners_fit_better)
        self._check_category_zero()
        notices = [*self._trial.doubts(), *self._about_categories(), *notices, *self._about_detections()]
        if found.faults > len(found.notices):
            notices.append(_("The results gave %(count)s notices. Only the first are kept.") % {"count": found.faults})
        notices = [storable(str(notice)) for notice in (*notices, *found.notices)]
        if self._counts["given"] and not self._counts["kept"]:
            raise InputError(_("No page of the results can be read. %(cause)s") % {"cause": " ".join(notices[:2])})
        self._digest.update(json.dumps(notices).encode())
        self.arguments: dict[str, Any] = {"given": len(self._stored), "digest": self._digest.hexdigest()}
        self.arguments |= {"notices": notices} if notices else {}
        self.arguments |= {"min_confidence": min_confidence} if found.with_confidence else {}

    def keep(self, run: Run) -> None:
        """In the caller's transaction."""
        keep_results(self._row(run, number, page) for number, page in enumerate(self._stored))

    def _row(self, run: Run, number: int, page: ShownPage) -> UploadedResult:
        (content,) = self._spool.get(str(page.capture))
        return UploadedResult(run=run, capture_id=page.capture, number=number, title=page.title, content=content)

    def _add(self, page: ShownPage) -> None:
        pictures = [self._found.pictures[key] for key in page.pictures.values()]
        check_count(sum(picture.count for picture in pictures), page.title)
        given = {tile: self._found.of(key) for tile, key in page.pictures.items()}
        self._counts["given"] += sum(map(len, given.values()))
        try:
            given, maker = self._of_one_maker(given)
        except InputError as error:
            self._found.pass_over(page.title, str(error))
            return
        truth = self._truth(page) if len(self._stored) < _TRIED_PAGES else ()
        placed = {tile: self._placed(each, page, tile, truth) for tile, each in given.items()}
        blocks = placed.get(None) or join_tiles({tile: each for tile, each in placed.items() if tile})
        with within(page.title):
            self._counts["sure"] += counted_blocks(blocks, self._least)
        self._counts["kept"] += len(blocks)
        listing = pictures[0].listing if pictures else {}
        size = listing["size"] if None in given and all(listing.get("size", [0])) else [page.width, page.height]
        content = {"size": size, "blocks": [block.to_json() for block in blocks], **maker}
        content["nested_blocks"] = listing.get("nested_blocks", False) and not self._found.with_confidence
        self._digest.update(json.dumps([str(page.capture), content]).encode())
        self._spool.add(str(page.capture), content)
        self._stored.append(page)

    def _of_one_maker(self, given: _ByTile) -> tuple[_ByTile, dict[str, str]]:
        makers = dict.fromkeys(tuple(each.maker or ()) for found in given.values() for each in found)
        if not any(makers):
            return given, {"model": ""}
        works = [SegmentationRecord(ALGORITHM, maker[0], (), version=maker[1]) for maker in makers if maker]
        work = chosen_work(works, *self._names)
        chosen = [maker for maker in makers if maker][works.index(work)]
        kept = {tile: [each for each in found if tuple(each.maker or ()) == chosen] for tile, found in given.items()}
        return kept, maker_of(work)

    def _placed(
        self, given: list[Detection], page: ShownPage, tile: Tile | None, truth: Sequence[Block]
    ) -> list[Block]:
        top, height = (tile.top, tile.height) if tile else (0, page.height)
        is_yolo = self._found.pictures[page.pictures[tile]].is_yolo
        if not is_yolo:
            self._survey.add([each[:4] for each in given], page.width, height)
        elif given and given[-1] in given[:-1]:
            self._counts["doubled"] += len({each[:6] for each in given}) * 2 <= len(given)
        blocks = []
        for each in given:
            if isinstance(each.category, int) and not self._categories.has_id(each.category):
                self._unknown[each.category - is_yolo] += 1
                continue
            label = self._categories.label_of_id(each.category) if isinstance(each.category, int) else None
            label = _slug(each.category) if isinstance(each.category, str) else label
            if is_yolo:
                each = _in_pixels(each, page.width, height)
            elif tile and each.polygons:
                # An exported tile has a block's whole width only in its box.
                each = each._replace(polygons=None)
            blocks.append(_block(each, label, top))
        self._trial.add(blocks, truth, top, height)
        return blocks

    def _truth(self, page: ShownPage) -> Sequence[Block]:
        if release := self._scope.release:
            released = release.pages.filter(capture=page.capture).first()
            return released.truth if released else ()
        capture = Capture.objects.filter(pk=page.capture).first()
        truth = ground_truth(capture, self._scope.granularity) if capture else None
        return truth.blocks if truth else ()

    def _check_category_zero(self) -> None:
        """A model of the Hugging Face export has that class too, and guesses it at a low threshold."""
        if self._unknown[0] and (self._trial.categories_seem_too_low or not self._counts["kept"]):
            message = _(
                "A detection has the category id 0, and MoB's begin at 1. If these are YOLO's classes, add 1 to each. "
                "If 0 is the background, leave those out."
            )
            raise InputError(message)

    def _about_categories(self) -> Iterator[str]:
        if self._unknown:
            message = _(
                "Detections that are left out, because the collection has no label with their category or class: "
                "%(count)s (%(numbers)s). Use the numbers of MoB's export."
            )
            numbers = ", ".join(str(number) for number, _count in self._unknown.most_common(_MOST_NAMED))
            yield message % {"count": self._unknown.total(), "numbers": numbers}

    def _about_detections(self) -> Iterator[str]:
        if count := self._found.count - self._found.with_confidence:
            message = _(
                "Detections with no confidence, which mAP takes as certain: %(count)s. "
                'Give each a "score", or let YOLO predict with save_conf=True.'
            )
            yield message % {"count": count}
        if self._counts["kept"] and not self._counts["sure"]:
            message = _(
                "No detection has a confidence of %(least)s or more, so only mAP counts any. "
                "Give a lower minimum confidence."
            )
            yield message % {"least": self._least}
        if count := self._counts["doubled"]:
            message = _(
                "Pictures that have their detections twice: %(count)s. "
                "YOLO adds to the files of an earlier prediction, so predict into an empty folder."
            )
            yield message % {"count": count}


def _check_not_empty(found: Detections) -> None:
    if found.count:
        return
    if found.notices:
        raise InputError(_("No page of the results can be read. %(cause)s") % {"cause": found.notices[0]})
    message = _("The results hold no detection. Lower the threshold, or train for longer. YOLO needs save_txt=True.")
    raise InputError(message)


def _released_labels(scope: Scope) -> set[str | None]:
    """Its blocks outlive the collection's."""
    pages = scope.release.pages.values_list("blocks", flat=True).iterator(100) if scope.release else ()
    return {block.get("label") for blocks in pages for block in blocks}


@lru_cache(maxsize=1024)
def _slug(name: str) -> str | None:
    return slugify(name, allow_unicode=True) or None


def _in_pixels(found: Detection, width: int, height: int) -> Detection:
    left, top = _pixel(found.x, width), _pixel(found.y, height)
    right, bottom = _pixel(found.x + found.width, width), _pixel(found.y + found.height, height)
    polygons = found.polygons and [[[(_pixel(x, width), _pixel(y, height)) for x, y in found.polygons[0][0]]]]
    return Detection(left, top, right - left, bottom - top, found.category, found.confidence, polygons)


def _pixel(share: float, extent: int) -> float:
    """YOLO writes six digits. What they cannot tell from a whole pixel is one."""
    value = share * extent
    return round(value) if abs(value - round(value)) <= extent * _YOLO_PRECISION else value


def _block(found: Detection, label: str | None, top: int) -> Block:
    if not found.polygons:
        return Block(found.x, found.y + top, found.width, found.height, label, None, found.confidence)
    moved = (([(x, y + top) for x, y in ring] for ring in rings) for rings in found.polygons)
    return replace(Block.from_polygons(moved, label), confidence=found.confidence)
