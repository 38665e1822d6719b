"""Storing data sets in a collection. Each page is stored whole or not at all, and repeating it adds nothing."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.users import imported_contributor
from pageseg.capture import warc
from pageseg.errors import InputError
from pageseg.formats.fields import within
from pageseg.formats.images import fitting
from pageseg.formats.records import BEST, MANUAL, REFERENCE, Item, LabelRecord, Notice, PageRecord, SegmentationRecord
from repository import files
from repository.captures import PARTS, StoredSnapshot, add_capture, check_size, fill_capture, store_snapshot
from repository.capturing.ordering import lacks_parts, start_filling
from repository.collections import get_or_add_category
from repository.models import Capture, Collection, Origin, Page
from repository.named_collections import audience_line, foreseen_collection, get_or_add_collection
from repository.pages import get_or_add_page
from segmentations.best.computing import recompute_now
from segmentations.evaluation.agreements import measure_again
from segmentations.evaluation.edge_images import keep_edge_images
from segmentations.evaluation.truth_choice import unused_references
from segmentations.exchange.labelling import LabelTranslator
from segmentations.exchange.matching import CaptureMatcher, fingerprint
from segmentations.exchange.report import ImportReport
from segmentations.models import Best
from segmentations.storing import Draft, store_segmentation

_LONGEST_NAME = 100
_Identity = tuple[str, str, int, str]


@dataclass(frozen=True, kw_only=True)
class ImportOptions:
    collection: str = Collection.DEFAULT_SLUG
    public: bool | None = None
    """The wish, as `foreseen_collection` takes it."""
    dry_run: bool = False
    labels: Mapping[str, str] = field(default_factory=dict)
    """As `parse_label_map` gives them."""
    kind: str | None = None
    """For every segmentation, in place of what the data set says. So is `granularity`."""
    granularity: int | None = None
    actor: User | None = None


class Importer:
    def __init__(self, options: ImportOptions) -> None:
        self._options = options
        self._labels, self._matcher = LabelTranslator(options.labels), CaptureMatcher()
        collection = foreseen_collection(options.collection, public=options.public)
        is_new = collection.pk is None
        self.report = ImportReport(collection.slug, options.dry_run, public=collection.public)
        self.audience = audience_line(collection)
        self._collection = None if is_new else collection
        self._slugs = set() if is_new else set(collection.labels.values_list("slug", flat=True))
        # An algorithm's results often name a page by its id alone.
        named = Page.objects.filter(collection__slug=collection.slug).exclude(source_id="").exclude(url="")
        self._addresses = dict(named.values_list("source_id", "url"))
        self._foreseen: set[int] = set()

    def add(self, item: Item) -> list[Notice]:
        """Gives what was passed over, which is in the report too."""
        notices = [item] if isinstance(item, Notice) else []
        if isinstance(item, LabelRecord):
            self._labels.definitions[item.name] = item
        elif isinstance(item, PageRecord):
            try:
                notices = self._add_page(item)
            except InputError as error:
                notices = [Notice(item.place, str(error), is_error=True)]
        for notice in notices:
            self.report.add_notice(notice)
        return notices

    def finish(self) -> ImportReport:
        """Computes the best segmentations here, since no worker may be running."""
        if self._collection and not self._options.dry_run:
            recompute_now(Best.objects.filter(capture__page__collection=self._collection))
            self.report.hint = unused_references(self._collection)
        if self.report.has_pages:
            self.report.unused_mappings = sorted(self._labels.unused)
        return self.report

    def _add_page(self, record: PageRecord) -> list[Notice]:
        snapshot, dry_run = record.snapshot, self._options.dry_run
        check_size(snapshot.width, snapshot.height)
        notices = self._checked_parts(record)
        names = dict.fromkeys(block.label for item in record.segmentations for block in item.blocks if block.label)
        slugs = {name: self._labels.slug(name) for name in (*self._labels.definitions, *names) if name}
        segmentations = list(self._usable(record, slugs, notices))
        stored, source = self._store_files(record)
        with transaction.atomic():
            collection, is_new = (self._collection, False) if self._collection else self._get_or_add_collection()
            lacking = {slug: name for name, slug in slugs.items() if slug and slug not in self._slugs}
            added = [slug for slug, name in lacking.items() if self._labels.ensure(collection, name, slug)]
            page = self._page(collection, record)
            is_new_page = page.cover_id is None
            counts = Counter(pages=self._is_news(is_new_page, page.key))
            found = None if is_new_page else self._matcher.find(page, record)
            identity = (page.key, record.capture, snapshot.width, snapshot.height, stored.view, snapshot.screenshot)
            counts["captures"] = self._is_news(found is None, identity)
            capture = self._add_or_fill(page, found, record, stored, source)
            counts.update(self._add_segmentations(capture, segmentations, _stored_work(found) if found else set()))
            if not dry_run and keep_edge_images(capture, record.edge_images):
                measure_again(capture)
            start_filling(capture)
            transaction.set_rollback(dry_run)
        self._matcher.claim(capture, record)
        if not dry_run:
            self._collection = collection
            self._slugs.update(lacking)
        if page.url and record.id:
            self._addresses.setdefault(record.id, page.url)
        self.report.collection_added |= is_new
        self.report.counts.update(counts)
        self.report.added_labels += [slug for slug in added if slug not in self.report.added_labels]
        self.report.mapped_labels |= {name: slug or "" for name, slug in slugs.items() if name.lower() != slug}
        return notices

    def _checked_parts(self, record: PageRecord) -> list[Notice]:
        """A stored part never changes, so a damaged one is refused now."""
        snapshot = record.snapshot
        if snapshot.warc is not None:
            warc.read(snapshot.warc, settings.MOB_LIMITS)
        if snapshot.screenshot and not fitting(snapshot.screenshot, snapshot.width, snapshot.height):
            return [Notice(record.place, _("The screenshot has another size than the page, and is stretched to fit."))]
        return []

    def _usable(
        self, record: PageRecord, slugs: Mapping[str, str | None], notices: list[Notice]
    ) -> Iterator[SegmentationRecord]:
        voted = {item.granularity for item in record.segmentations if item.kind == MANUAL}
        for item in record.segmentations:
            # A best segmentation is computed anew from its sources. Without them it is kept as a reference.
            if item.kind == BEST and item.granularity in voted:
                continue
            drawn = [block for block in item.blocks if block.width > 0 and block.height > 0]
            if not drawn:
                notices.append(
                    Notice(
                        record.place, _('"%(name)s" has no block with an area, and is left out.') % {"name": item.name}
                    )
                )
                continue
            if len(drawn) < len(item.blocks):
                notices.append(
                    Notice(
                        record.place, _('Blocks of "%(name)s" that have no area are left out.') % {"name": item.name}
                    )
                )
            yield replace(
                item,
                kind=self._options.kind or (REFERENCE if item.kind == BEST else item.kind),
                name=item.name[:_LONGEST_NAME] or "anonymous",
                version=item.version[:_LONGEST_NAME],
                granularity=item.granularity if self._options.granularity is None else self._options.granularity,
                blocks=tuple(replace(block, label=slugs[block.label] if block.label else None) for block in drawn),
            )

    def _store_files(self, record: PageRecord) -> tuple[StoredSnapshot, str]:
        snapshot = record.snapshot
        if self._options.dry_run:
            return StoredSnapshot.without_parts(snapshot), ""
        return store_snapshot(snapshot), files.store(record.mhtml, ".mhtml") if record.mhtml else ""

    def _get_or_add_collection(self) -> tuple[Collection, bool]:
        options = self._options
        return get_or_add_collection(options.collection, public=options.public, actor=options.actor)

    def _page(self, collection: Collection, record: PageRecord) -> Page:
        url = record.snapshot.url or self._addresses.get(record.id, "")
        category = get_or_add_category(collection, record.category, self._options.actor) if record.category else None
        return get_or_add_page(collection, url=url, source_id=record.id, title=record.snapshot.title, category=category)

    def _add_or_fill(
        self, page: Page, capture: Capture | None, record: PageRecord, stored: StoredSnapshot, source: str
    ) -> Capture:
        if capture is None:
            actor = self._options.actor
            return add_capture(page, stored, Origin.IMPORT, actor, source=source, fingerprint=fingerprint(record))
        # A source that could not be rendered gives way to a repaired one.
        gains_source = source not in ("", capture.source) and (not capture.source or lacks_parts(capture))
        gains_style = capture.layout_is_bare and "layout" in stored.parts and not stored.layout_is_bare
        gains_part = any(part in stored.parts and not getattr(capture, part) for part in PARTS)
        if gains_source:
            Capture.objects.filter(pk=capture.pk).update(source=source)
        if gains_source or gains_style or gains_part:
            capture = fill_capture(capture, stored)
        capture.page = page
        return capture

    def _add_segmentations(
        self, capture: Capture, segmentations: Iterable[SegmentationRecord], known: set[_Identity]
    ) -> Counter[str]:
        counts: Counter[str] = Counter()
        seen_as = capture.width, capture.height, capture.view
        for item in segmentations:
            is_manual = item.kind == MANUAL
            title = item.name if is_manual else f"{item.name} {item.version}".strip()
            identity = _identity(item.kind, title, item.granularity, [block.to_json() for block in item.blocks])
            if not self._is_news(identity not in known, (capture.page.key, seen_as, identity)):
                counts["known_segmentations"] += 1
                continue
            draft = Draft(
                blocks=item.blocks,
                granularity=item.granularity,
                kind=item.kind,
                author=imported_contributor(capture.page.collection.slug, item.name) if is_manual else None,
                name="" if is_manual else item.name,
                version="" if is_manual else item.version,
                imported=True,
            )
            with within(_('segmentation "%(name)s"') % {"name": item.name}):
                store_segmentation(capture, draft)
            known.add(identity)
            counts["segmentations"] += 1
        return counts

    def _is_news(self, is_absent: bool, identity: object) -> bool:
        """A dry run undoes each page, so it must remember what it would have added."""
        if not is_absent or not self._options.dry_run:
            return is_absent
        is_first = hash(identity) not in self._foreseen
        self._foreseen.add(hash(identity))
        return is_first


def _stored_work(capture: Capture) -> set[_Identity]:
    """Earlier revisions count too: a file that holds two of them would otherwise add both on each import."""
    stored = capture.segmentations.select_related("author").defer("warnings")
    return {_identity(each.kind, each.title, each.granularity, each.blocks) for each in stored}


def _identity(kind: str, title: str, granularity: int, blocks: Any) -> _Identity:
    return kind, title, granularity, json.dumps(blocks, sort_keys=True)
