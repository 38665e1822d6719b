"""Writing a collection as a data set, a few captures at a time."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from pageseg.errors import InputError
from pageseg.formats.data_set_write import EDGES, FORMATS, format_name, write_data_set
from pageseg.formats.records import DataSet, PageRecord
from repository import files
from repository.locks import lock_captures
from repository.models import Capture, Collection
from segmentations.edge_images import stored_edge_files
from segmentations.exchange.export_contents import ExportContents
from segmentations.exchange.exported_work import TRUTH, Batch, ExportedWork
from segmentations.exchange.label_map import label_record
from segmentations.exchange.records import page_record
from segmentations.truth_captures import ensure_ground_truth

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_BATCH = 50

Track = Callable[[Iterable[Any], int], Iterable[Any]]
"""Takes the pages and their number, and shows the progress through them."""


@dataclass(frozen=True, kw_only=True)
class ExportOptions:
    format: str
    kinds: tuple[str, ...] = ()
    """Empty for the format's own choice."""
    granularity: int | None = None
    blocks_only: bool = False
    """Leaves out screenshots, layouts, HTML and archives, and with them the blocks' content."""
    chunks: int | None = None
    """For `TEXT_FORMATS`: the most characters in a chunk."""


@dataclass
class Written:
    captures: int = 0
    other_truths: int = 0
    """Captures that are written with their best segmentation, where the ground truth is a reference."""
    without_text: int = 0
    """Pages that one of `TEXT_FORMATS` leaves out."""

    @property
    def notice(self) -> str:
        if self.without_text:
            message = _("Pages that are left out, because they have no text or cannot be read: %(count)s.")
            return message % {"count": self.without_text}
        message = _(
            "Captures whose ground truth is an approved or chosen reference, and not their best segmentation: "
            "%(count)s. Export the kind “truth” to get it."
        )
        return message % {"count": self.other_truths} if self.other_truths else ""


@dataclass(frozen=True)
class TextFormat:
    """One that holds the pages' text, and no blocks."""

    title: "StrOrPromise"
    check: Callable[[Collection, ExportOptions], None]
    write: Callable[[Collection, User | None, ExportOptions, Path, Track, ExportContents | None], Written]
    """As `export_collection`."""


TEXT_FORMATS: dict[str, TextFormat] = {}
"""By name. The app that finds a page's main text adds them."""


def export_formats() -> list[str]:
    return [*FORMATS, *TEXT_FORMATS]


def check_export(collection: Collection, options: ExportOptions) -> None:
    if options.format in TEXT_FORMATS:
        if options.kinds or options.granularity is not None or options.blocks_only:
            raise InputError(_("This format holds no blocks. Leave out the kinds, the granularity and “blocks only”."))
        TEXT_FORMATS[options.format].check(collection, options)
    elif options.chunks is not None:
        message = _("This format has no chunks. Leave out their size, or choose one of: %(formats)s.")
        raise InputError(message % {"formats": ", ".join(TEXT_FORMATS)})
    elif TRUTH in options.kinds:
        ensure_ground_truth(collection, options.granularity)


def export_collection(
    collection: Collection,
    viewer: User | None,
    options: ExportOptions,
    path: Path,
    track: Track,
    contents: ExportContents | None = None,
) -> Written:
    """Writes what the viewer may see. No viewer means the machine's owner."""
    check_export(collection, options)
    if options.format in TEXT_FORMATS:
        return TEXT_FORMATS[options.format].write(collection, viewer, options, path, track, contents)
    chosen, written = FORMATS[format_name(options.format)], Written()
    work = ExportedWork(collection, viewer, options.kinds or chosen.kinds, options.granularity)
    work.catch_up()
    # Oldest first, so that an import puts a page's versions in the same order. The ids are listed once, because
    # asking for each next batch in order would sort the whole collection each time.
    ids = list(work.captures().order_by("pk").values_list("pk", flat=True))

    def pages() -> Iterator[PageRecord]:
        for start in range(0, len(ids), _BATCH):
            some = ids[start : start + _BATCH]
            written.other_truths += work.count_other_truths(some)
            for record in _records(_batch(work, some, contents), () if options.blocks_only else chosen.parts):
                written.captures += 1
                yield record

    labels = [label_record(label) for label in collection.labels.all()]
    write_data_set(DataSet(collection.name, track(pages(), len(ids)), labels), options.format, path)
    return written


def _batch(work: ExportedWork, ids: list[UUID], contents: ExportContents | None) -> Batch:
    """Under the locks, an erasure either came before and leaves no trace, or finds the contents that it spoils."""
    if contents is None:
        return work.batch(ids)
    work.count_votes(ids)
    with transaction.atomic():
        lock_captures(Capture.objects.filter(pk__in=ids))
        return work.batch(ids, contents)


def _records(batch: Batch, parts: tuple[str, ...]) -> Iterator[PageRecord]:
    edges = stored_edge_files(capture.pk for capture in batch) if EDGES in parts else {}
    for capture, work in batch.items():
        try:
            images = {edge_type: files.read(name) for edge_type, name in edges.get(capture.pk, {}).items()}
            record = replace(page_record(capture, parts, work), edge_images=images)
        except FileNotFoundError:
            if Capture.objects.filter(pk=capture.pk, changed_at=capture.changed_at).exists():
                raise
            # It was erased a moment ago, and its files went with it.
            continue
        yield record
