"""Storing data sets in a collection. Each page is stored whole or not at all, and repeating it adds nothing."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Self
from uuid import UUID

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from pageseg.errors import InputError
from pageseg.files import warc
from pageseg.formats.images import fitting
from pageseg.formats.records import BEST, MANUAL, REFERENCE, Item, LabelRecord, Notice, PageRecord, SegmentationRecord
from repository import files
from repository.captures import PARTS, StoredSnapshot, add_capture, check_size, fill_capture, store_snapshot
from repository.capturing.capture_order import lacks_parts, start_filling
from repository.collections import get_or_add_category
from repository.file_names import update_names
from repository.locks import lock_capture, lock_collections, lock_pages
from repository.models import Capture, Collection, Label, Origin, Page
from repository.named_collections import audience_line, foreseen_collection, get_or_add_collection
from repository.pages import complete_page, get_or_add_page
from repository.rights import ensure_may_add
from segmentations.best.best_compute import recompute_now
from segmentations.edge_images import keep_edge_images
from segmentations.exchange.capture_match import CaptureMatcher, fingerprint
from segmentations.exchange.label_map import LabelTranslator
from segmentations.exchange.models import Stage
from segmentations.exchange.nested_work import NestedWork
from segmentations.exchange.page_aliases import PageAliases
from segmentations.exchange.provenance import ImportStoppedError, PageChanges, Provenance
from segmentations.exchange.report import ImportReport
from segmentations.exchange.withdrawn_work import went_with_its_work, without_withdrawn
from segmentations.exchange.work_import import Return, WorkImporter
from segmentations.models import Best
from segmentations.signals import edges_changed
from segmentations.truth_choice import truth_question

_LONGEST_NAME = 100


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
    nested: bool = False
    """Takes blocks inside others as a tree, also where the data set does not say that they are one."""
    actor: User | None = None
    """None for a command, which the collection's rights do not bind."""
    file_name: str = ""
    subject: str = ""
    """That of its job."""


class Importer:
    """As a context manager, it records that an import which never came to `finish` has stopped."""

    def __init__(self, options: ImportOptions) -> None:
        self._options = options
        self._labels, self._matcher = LabelTranslator(options.labels), CaptureMatcher()
        collection = foreseen_collection(options.collection, public=options.public)
        is_new = collection.pk is None
        self.report = ImportReport(collection.slug, options.dry_run, public=collection.public)
        self.audience = audience_line(collection)
        self._collection = None if is_new else collection
        self._provenance = Provenance(options.actor, options.file_name, options.subject)
        # An algorithm's results often name a page by its id alone.
        named = Page.objects.filter(collection__slug=collection.slug).exclude(source_id="").exclude(url="")
        self._addresses = dict(named.values_list("source_id", "url"))
        self._aliases, self._work = PageAliases(collection.slug), WorkImporter(options.actor, options.dry_run)
        self._foreseen: set[int] = set()
        self._nested = NestedWork(collection, options.actor, is_asked_for=options.nested)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_details: object) -> None:
        if error:
            self._provenance.end(Stage.STOPPED)

    def add(self, item: Item) -> list[Notice]:
        """Gives what was passed over, which is in the report too."""
        notices = [item] if isinstance(item, Notice) else []
        if isinstance(item, LabelRecord):
            self._labels.definitions[item.name] = item
        elif isinstance(item, PageRecord):
            try:
                notices = self._add_page(item)
            except PermissionDenied as error:
                raise ImportStoppedError(str(error)) from error
            except ImportStoppedError:
                raise
            except InputError as error:
                notices = [Notice(item.place, str(error), is_error=True)]
        for notice in notices:
            self.report.add_notice(notice)
        return notices

    def finish(self) -> ImportReport:
        """Computes the best segmentations here, since no worker may be running."""
        for capture_id, wishes in self._work.returns():
            self._bring_back(capture_id, wishes)
        if self._collection and not self._options.dry_run:
            recompute_now(Best.objects.filter(capture__page__collection=self._collection))
            self.report.hint = truth_question(self._collection)
        if source := self._provenance.end(Stage.DONE):
            self.report.import_id = str(source.pk)
            audit.record(source.actor, "collection.import", source.data_set, file=source, **self.report.counts)
        self.report.nesting = self._nested.remark()
        if self.report.has_pages:
            self.report.unused_mappings = sorted(self._labels.unused)
        return self.report

    def _add_page(self, record: PageRecord) -> list[Notice]:
        snapshot, dry_run = record.snapshot, self._options.dry_run
        check_size(snapshot.width, snapshot.height)
        # A stored part never changes, so a damaged one is refused now.
        if snapshot.warc is not None:
            warc.read(snapshot.warc, settings.MOB_LIMITS)
        changes = PageChanges(record.place)
        if snapshot.screenshot and not fitting(snapshot.screenshot, snapshot.width, snapshot.height):
            changes.note(_("The screenshot has another size than the page, and is stretched to fit."))
        names = dict.fromkeys(block.label for item in record.segmentations for block in item.blocks if block.label)
        slugs = {name: self._labels.slug(name) for name in (*self._labels.definitions, *names) if name}
        stored, source = self._store_files(record)
        with transaction.atomic():
            collection = self._locked_collection(changes)
            self._nested.prepare(collection, record, changes)
            self._add_labels(collection, slugs, changes)
            page, is_new_page = self._page(collection, record, changes)
            changes.counts["pages"] = self._is_news(is_new_page, page.key)
            found = None if is_new_page else self._matcher.find(page, record)
            identity = (page.key, record.capture, snapshot.width, snapshot.height, stored.view, snapshot.screenshot)
            changes.counts["captures"] = self._is_news(found is None, identity)
            capture = self._add_or_fill(page, found, record, stored, source, changes)
            record, withdrawn = without_withdrawn(record)
            if withdrawn and not found and went_with_its_work(record):
                transaction.set_rollback(True)
                self.report.counts.update(withdrawn_segmentations=withdrawn, pages=0)
                return [Notice(record.place, _("The page was erased with its withdrawn work, and is left out."))]
            if withdrawn:
                changes.counts["withdrawn_segmentations"] = withdrawn
                message = _("Segmentations that their authors have withdrawn, and that are left out: %(count)s.")
                changes.note(message, count=withdrawn)
            usable = list(self._usable(record, slugs, changes))
            self._nested.check(collection, record, usable)
            work = self._work.add(record, capture, usable, changes)
            if not dry_run and keep_edge_images(capture, record.edge_images):
                changes.gains["edge_images"] = True
                edges_changed.send(Capture, capture=capture)
            start_filling(capture)
            if not dry_run:
                self._provenance.record(capture, changes)
                self._provenance.note_in_upload(capture, changes.added_segmentations + changes.found_segmentations)
            transaction.set_rollback(dry_run)
        self._matcher.claim(capture, record)
        self._work.keep(work)
        self._nested.keep(changes)
        if not dry_run:
            self._collection = collection
        elif found:
            self._provenance.note_in_upload(
                found, list(set(changes.found_segmentations) - set(changes.added_segmentations))
            )
        if page.url and record.id:
            self._addresses.setdefault(record.id, page.url)
        self.report.collection_added |= changes.made_collection
        self.report.counts.update(changes.counts)
        self.report.added_labels += [slug for slug in changes.labels if slug not in self.report.added_labels]
        self.report.mapped_labels |= {name: slug or "" for name, slug in slugs.items() if name.lower() != slug}
        return changes.notices

    def _bring_back(self, capture_id: UUID, wishes: list[Return]) -> None:
        """Passes over a capture that has been erased or moved meanwhile."""
        changes = PageChanges()
        if not self._options.dry_run:
            with transaction.atomic():
                captures = Capture.objects.filter(pk=capture_id, page__collection=self._locked_collection(changes))
                lock_pages(Page.objects.filter(pk__in=captures.values("page")))
                lock_capture(capture_id)
                if (capture := captures.select_related("page__collection").first()) is None:
                    return
                wishes = self._work.bring_back(capture, wishes, changes)
                self._provenance.record(capture, changes)
                self._provenance.note_in_upload(capture, changes.added_segmentations)
        count = len(wishes)
        self.report.counts.update(segmentations=count, restored_segmentations=count, known_segmentations=-count)
        for wish in wishes:
            message = _('The earlier blocks of "%(name)s" count again, in place of those imported since.')
            self.report.add_notice(Notice(wish.place, message % {"name": wish.maker.name}))

    def _usable(
        self, record: PageRecord, slugs: Mapping[str, str | None], changes: PageChanges
    ) -> Iterator[SegmentationRecord]:
        voted = {item.granularity for item in record.segmentations if item.kind == MANUAL}
        for item in record.segmentations:
            # A best segmentation is computed anew from its sources. Without them it is kept as a reference.
            if item.kind == BEST and item.granularity in voted:
                continue
            drawn = [block for block in item.blocks if block.width > 0 and block.height > 0]
            if not drawn:
                changes.note(_('"%(name)s" has no block with an area, and is left out.'), name=item.name)
                continue
            if len(drawn) < len(item.blocks):
                changes.note(_('Blocks of "%(name)s" that have no area are left out.'), name=item.name)
            yield replace(
                item,
                kind=self._options.kind or (REFERENCE if item.kind == BEST else item.kind),
                name=item.name[:_LONGEST_NAME] or "anonymous",
                version=item.version[:_LONGEST_NAME],
                granularity=item.granularity if self._options.granularity is None else self._options.granularity,
                blocks=tuple(
                    replace(block, label=slugs[block.label] if block.label else None, confidence=None)
                    for block in drawn
                ),
            )

    def _store_files(self, record: PageRecord) -> tuple[StoredSnapshot, str]:
        snapshot = record.snapshot
        if self._options.dry_run:
            return StoredSnapshot.without_parts(snapshot), ""
        return store_snapshot(snapshot), files.store(record.mhtml, ".mhtml") if record.mhtml else ""

    def _locked_collection(self, changes: PageChanges) -> Collection:
        """The first lock of all. It also makes two imports take turns, page by page."""
        options, known = self._options, self._collection
        if known is None:
            try:
                known, changes.made_collection = get_or_add_collection(
                    options.collection, public=self.report.public, actor=options.actor
                )
            except InputError as error:
                raise ImportStoppedError(str(error)) from error
        collection = lock_collections(known.pk).get(known.pk)
        if collection is None:
            raise ImportStoppedError(_("The collection “%(name)s” has been deleted. Choose another.") % {"name": known})
        if options.actor:
            ensure_may_add(options.actor, collection)
        return collection

    def _add_labels(self, collection: Collection, slugs: Mapping[str, str | None], changes: PageChanges) -> None:
        offered = set(collection.labels.values_list("slug", flat=True)) if slugs else set()
        for slug, name in {slug: name for name, slug in slugs.items() if slug and slug not in offered}.items():
            if not Label.objects.filter(slug=slug).exists():
                changes.made_labels.append(slug)
            if self._labels.ensure(collection, name, slug):
                changes.labels.append(slug)

    def _page(self, collection: Collection, record: PageRecord, changes: PageChanges) -> tuple[Page, bool]:
        """It is locked. Also tells whether it is new."""
        url = record.snapshot.url or self._addresses.get(record.id, "")
        page = get_or_add_page(
            collection, url=url, source_id=record.id if url else self._aliases.page_id(record, changes)
        )
        category = None
        if record.category and not page.category_id:
            known = set(collection.categories.values_list("pk", flat=True))
            category = get_or_add_category(collection, record.category, self._options.actor)
            changes.made_category = None if category.pk in known else category
        is_new, had_title = not page.captures.exists(), bool(page.title)
        complete_page(page, title=record.snapshot.title, category=category)
        if page.title and not (is_new or had_title):
            changes.gains["title"] = page.title
        if category and not is_new:
            changes.gains["category"] = category.slug
        return page, is_new

    def _add_or_fill(
        self,
        page: Page,
        capture: Capture | None,
        record: PageRecord,
        stored: StoredSnapshot,
        source: str,
        changes: PageChanges,
    ) -> Capture:
        if capture is None:
            actor, changes.added_capture = self._options.actor, True
            return add_capture(page, stored, Origin.IMPORT, actor, source=source, fingerprint=fingerprint(record))
        lock_capture(capture.pk)
        # A source that could not be rendered gives way to a repaired one.
        gains_source = source not in ("", capture.source) and (not capture.source or lacks_parts(capture))
        gains_style = capture.layout_is_bare and "layout" in stored.parts and not stored.layout_is_bare
        gains_part = any(part in stored.parts and not getattr(capture, part) for part in PARTS)
        if gains_source:
            update_names(Capture.objects.filter(pk=capture.pk), source=source)
        if gains_source or gains_style or gains_part:
            before, capture = capture, fill_capture(capture, stored)
            changes.note_filling(before, capture)
        capture.page = page
        return capture

    def _is_news(self, is_absent: bool, identity: object) -> bool:
        """A dry run undoes each page, so it must remember what it would have added."""
        if not is_absent or not self._options.dry_run:
            return is_absent
        is_first = hash(identity) not in self._foreseen
        self._foreseen.add(hash(identity))
        return is_first
