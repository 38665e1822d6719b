"""Recognising a page that is named after its picture, where an earlier import called it otherwise."""

from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from pageseg.formats.picture_names import path_parts
from pageseg.formats.records import PageRecord
from pageseg.geometry import Block
from repository.models import Capture, Page
from segmentations.exchange.capture_match import picture_hash
from segmentations.exchange.models import ImportedCapture
from segmentations.exchange.provenance import PageChanges

_GAIN = "page_alias"
_MOST_CANDIDATES = 20
_DEEPEST_PATH = 8


class PageAliases:
    """A like name is not enough: the page must also have a capture of that size, with work that the record holds."""

    def __init__(self, collection: str) -> None:
        self._pages = Page.objects.filter(collection__slug=collection, url="")
        self._is_loaded = False
        self._ids: dict[str, str] = {}
        self._by_path: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._by_ending: dict[tuple[str, ...], list[str]] = defaultdict(list)
        # What one document tells apart stays apart.
        self._used: set[tuple[str, str | UUID]] = set()

    def page_id(self, record: PageRecord, changes: PageChanges) -> str:
        if record.picture is None:
            return record.id
        self._load()
        document = record.picture.document
        if record.id not in self._ids and (capture := self._find(record, document, record.picture.first_names)):
            self._ids[record.id] = capture.page.source_id
            self._used.add((document, capture.pk))
            _explain(changes, record.id, capture.page.source_id)
        page_id = self._ids.get(record.id, record.id)
        if page_id == record.id:
            self._learn(page_id)
            self._used.add((document, page_id))
        else:
            changes.gains[_GAIN] = record.id
        return page_id

    def _load(self) -> None:
        if self._is_loaded:
            return
        self._is_loaded = True
        links = ImportedCapture.objects.filter(capture__page__in=self._pages, gains__has_key=_GAIN)
        aliases = {gains[_GAIN]: page for gains, page in links.values_list("gains", "capture__page__source_id")}
        for page_id in self._pages.values_list("source_id", flat=True):
            self._learn(page_id)
        self._ids = aliases | self._ids

    def _learn(self, page_id: str) -> None:
        if page_id not in self._ids:
            self._ids[page_id], parts = page_id, path_parts(page_id)
            self._by_path[parts].append(page_id)
            for ending in _endings(parts):
                self._by_ending[ending].append(page_id)

    def _find(self, record: PageRecord, document: str, first_names: Iterable[str]) -> Capture | None:
        parts = path_parts(record.id)
        alike = [self._by_ending.get(parts, []), *(self._by_path.get(ending, []) for ending in _endings(parts))]
        # Of one path, two queries are two pictures.
        path = record.id.partition("?")[0]
        moved = [name for names in alike for name in names[:_MOST_CANDIDATES] if name.partition("?")[0] != path]
        moved, former = (
            [name for name in names if name in self._ids and (document, name) not in self._used]
            for names in (moved, first_names)
        )
        if not (moved or former):
            return None
        is_early = Exists(ImportedCapture.objects.filter(capture=OuterRef("pk"), source__is_recorded=False))
        is_candidate = Q(page__source_id__in=moved) | (Q(page__source_id__in=former) & is_early)
        size = {"width": record.snapshot.width, "height": record.snapshot.height}
        captures = Capture.objects.filter(is_candidate, page__in=self._pages, **size).select_related("page")
        free = (capture for capture in captures.order_by("pk") if (document, capture.pk) not in self._used)
        return next((capture for capture in free if _holds(capture, record)), None)


def _holds(capture: Capture, record: PageRecord) -> bool:
    picture = picture_hash(record)
    if picture and capture.screenshot:
        return picture in capture.screenshot
    stored = {_boxes(each.as_blocks()) for each in capture.segmentations.filter(is_current=True)}
    given = {_boxes(item.blocks) for item in record.segmentations}
    return bool(stored & given) or not (stored or given)


def _boxes(blocks: Iterable[Block]) -> frozenset[tuple[float, ...]]:
    return frozenset((block.x, block.y, block.width, block.height) for block in blocks if block.area)


def _endings(parts: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [parts[start:] for start in range(max(0, len(parts) - _DEEPEST_PATH), len(parts))]


def _explain(changes: PageChanges, name: str, page_id: str) -> None:
    if path_parts(name)[-1:] == path_parts(page_id)[-1:] and "?" not in name:
        message = _("“%(name)s” joins the page “%(page)s”, which an earlier import made from the same picture.")
    else:
        message = _(
            "“%(name)s” joins the page “%(page)s”, where an earlier import put it. If that page holds other pictures "
            "too, undo both imports and import this file again."
        )
    changes.note(message, name=name[:200], page=page_id[:200])
