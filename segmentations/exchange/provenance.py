"""Recording what an import adds and finds, in the transaction of each page, so that it can be undone."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from pageseg.errors import InputError
from pageseg.formats.records import Annotator, Notice
from repository.captures import PARTS
from repository.models import Capture, Category, Collection, Label
from segmentations.exchange.models import HeldCapture, Import, ImportedCapture, ImportedSegmentation, JobFile, Stage

_UNDONE = (Stage.UNDOING, Stage.UNDONE)


class ImportStoppedError(InputError):
    """No further page can be stored, unlike after a bad record."""


@dataclass
class PageChanges:
    """What one record of a data set did."""

    place: str = ""
    notices: list[Notice] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    made_collection: bool = False
    made_nested: bool = False
    made_category: Category | None = None
    labels: list[str] = field(default_factory=list)
    made_labels: list[str] = field(default_factory=list)
    added_capture: bool = False
    earlier_parts: dict[str, str] = field(default_factory=dict)
    gains: dict[str, Any] = field(default_factory=dict)
    added_segmentations: list[UUID] = field(default_factory=list)
    found_segmentations: list[UUID] = field(default_factory=list)
    annotators: dict[UUID, Annotator] = field(default_factory=dict)

    def note(self, message: str, **values: object) -> None:
        self.notices.append(Notice(self.place, message % values))

    def note_filling(self, before: Capture, after: Capture) -> None:
        """Whatever is missing will be rendered from a new source, and so is the import's too."""
        gains_source = after.source != before.source
        for part in (*PARTS, "source"):
            earlier = getattr(before, part)
            is_open = not earlier or (part == "layout" and before.layout_is_bare)
            if getattr(after, part) != earlier or (gains_source and is_open):
                self.earlier_parts[part] = earlier
        self.gains["notes"] = len(before.notes)
        if after.title != before.title:
            self.gains["capture_title"] = True


class Provenance:
    """A job that is tried again goes on with the import of its first attempt."""

    def __init__(self, actor: User | None, file_name: str, subject: str) -> None:
        self._details = {"actor": actor, "file_name": file_name, "subject": subject}
        self._subject = subject
        earlier = Import.objects.filter(subject=subject).first() if subject else None
        self.id = earlier.pk if earlier else Import().pk

    def record(self, capture: Capture, changes: PageChanges) -> None:
        """Call last in the transaction, with the capture locked."""
        source = self._continued(capture.page.collection, changes)
        link = ImportedCapture.objects.filter(source=source, capture=capture).first()
        link = link or ImportedCapture(source=source, capture=capture, is_added=changes.added_capture)
        link.earlier_parts, link.gains = changes.earlier_parts | link.earlier_parts, changes.gains | link.gains
        link.save()
        work = dict.fromkeys(changes.found_segmentations, False) | dict.fromkeys(changes.added_segmentations, True)
        marks = [ImportedSegmentation(source=source, segmentation_id=pk, is_added=added) for pk, added in work.items()]
        for mark in marks:
            if (annotator := changes.annotators.get(mark.segmentation_id, Annotator())) != Annotator():
                mark.annotator = asdict(annotator)
        ImportedSegmentation.objects.bulk_create(marks, ignore_conflicts=True)
        if changes.made_category:
            source.categories.add(changes.made_category)
        if changes.labels:
            source.labels.add(*Label.objects.filter(slug__in=changes.labels))
            source.made_labels.add(*Label.objects.filter(slug__in=changes.made_labels))

    def note_in_upload(self, capture: Capture, segmentations: list[UUID]) -> None:
        """A dry run's upload too holds the stored captures that it met."""
        if self._subject and (upload := JobFile.objects.filter(subject=self._subject).only("pk").first()):
            held = [str(pk) for pk in segmentations]
            HeldCapture.objects.create(holder=upload, capture_id=capture.pk, segmentations=held)

    def end(self, stage: Stage) -> Import | None:
        """Gives the import, if it stored or found any page."""
        own = Import.objects.filter(pk=self.id)
        own.exclude(stage__in=_UNDONE).update(stage=stage)
        return own.first()

    def _continued(self, collection: Collection, changes: PageChanges) -> Import:
        source = Import.objects.select_for_update(no_key=True).filter(pk=self.id).first()
        source = source or Import(pk=self.id, collection=collection, data_set=collection.slug, **self._details)
        if source.stage in _UNDONE:
            raise ImportStoppedError(_("This import has been undone, so it stops here. Start a new one."))
        source.stage, source.seen_at = Stage.RUNNING, timezone.now()
        source.made_collection |= changes.made_collection
        source.counts = {
            name: source.counts.get(name, 0) + changes.counts[name] for name in ("pages", "captures", "segmentations")
        }
        source.save()
        return source


def added_by_an_import() -> Exists:
    return Exists(ImportedSegmentation.objects.filter(segmentation=OuterRef("pk"), is_added=True))
