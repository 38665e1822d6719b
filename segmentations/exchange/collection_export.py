"""Writing a collection as a data set, a few captures at a time."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

from accounts.models import User
from pageseg.errors import InputError
from pageseg.formats.data_set_write import FORMATS, check_tiles, format_name, write_data_set
from pageseg.formats.records import DataSet, PageRecord
from pageseg.splits import TEST
from repository.models import Collection
from segmentations.exchange.current_pages import CurrentPages, batches, no_screenshots
from segmentations.exchange.export_contents import ExportContents
from segmentations.exchange.exported_work import TRUTH
from segmentations.exchange.frozen_truth import ExportedPages, release_named
from segmentations.exchange.split_history import usual_rule
from segmentations.exchange.split_rule import Counts, SplitRule
from segmentations.truth_captures import ensure_ground_truth, segmented_captures

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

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
    release: str = ""
    """The name of one, whose frozen truth and splits are written."""
    split_by: str = ""
    test_percent: int | None = None
    """Both are by default as in the newest release."""
    tile_height: int | None = None

    @property
    def asks_for_split(self) -> bool:
        return bool(self.split_by) or self.test_percent is not None

    def rule(self, usual: SplitRule) -> SplitRule:
        percent = usual.test_percent if self.test_percent is None else self.test_percent
        return SplitRule(self.split_by or usual.split_by, percent)


@dataclass
class Written:
    captures: int = 0
    other_truths: int = 0
    """Captures that are written with their best segmentation, where the ground truth is a reference."""
    without_text: int = 0
    """Pages that one of `TEXT_FORMATS` leaves out."""
    rule: SplitRule | None = None
    splits: Counts = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)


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
    check_tiles(options.format, options.tile_height)
    if options.format in TEXT_FORMATS:
        if options.kinds or options.granularity is not None or options.blocks_only:
            raise InputError(_("This format holds no blocks. Leave out the kinds, the granularity and “blocks only”."))
        if options.release or options.asks_for_split:
            raise InputError(_("This format holds today's text, and has no splits. Leave out release and split."))
        TEXT_FORMATS[options.format].check(collection, options)
        return
    if options.chunks is not None:
        message = _("This format has no chunks. Leave out their size, or choose one of: %(formats)s.")
        raise InputError(message % {"formats": ", ".join(TEXT_FORMATS)})
    is_for_training = FORMATS[format_name(options.format)].is_for_training
    if is_for_training and options.blocks_only:
        raise InputError(_("This format is for training on screenshots. Leave out “blocks only”, or choose coco."))
    if is_for_training and len(set(options.kinds)) > 1:
        raise InputError(_("This format takes one segmentation a picture. Choose one kind, or none for the truth."))
    if options.release:
        _check_release(collection, options)
    elif TRUTH in _kinds(options):
        ensure_ground_truth(collection, options.granularity)
        if is_for_training and not segmented_captures(collection, options.granularity).exclude(screenshot="").exists():
            raise no_screenshots()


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
        written = TEXT_FORMATS[options.format].write(collection, viewer, options, path, track, contents)
        if written.without_text:
            message = _("Pages that are left out, because they have no text or cannot be read: %(count)s.")
            written.notices.append(message % {"count": written.without_text})
        return written
    source, rule = _source(collection, viewer, options)
    parts, written = () if options.blocks_only else FORMATS[format_name(options.format)].parts, Written(rule=rule)

    def pages() -> Iterator[PageRecord]:
        for ids in batches(source.capture_ids):
            for record in source.records(ids, parts, contents):
                written.captures += 1
                yield record

    data_set = DataSet(source.name, track(pages(), len(source.capture_ids)), source.labels)
    of_writer: list[str] = []
    write_data_set(data_set, options.format, path, tile_height=options.tile_height, on_notice=of_writer.append)
    written.other_truths = source.other_truths if isinstance(source, CurrentPages) else 0
    written.splits, written.notices = source.splits(), [*source.notices(), *of_writer]
    if options.format == "yolo" and not written.splits[TEST]["pages"]:
        written.notices.append(_("In data.yaml, “val” names the training pages, so its scores say nothing of others."))
    return written


def _kinds(options: ExportOptions) -> tuple[str, ...]:
    chosen = FORMATS[format_name(options.format)]
    return tuple(options.kinds) or ((TRUTH,) if chosen.is_for_training else chosen.kinds)


def _check_release(collection: Collection, options: ExportOptions) -> None:
    release = release_named(collection, options.release)
    if set(options.kinds) - {TRUTH}:
        raise InputError(_("A release holds only its ground truth. Leave out the kinds."))
    if options.granularity not in (None, release.granularity):
        raise InputError(_("A release has its own granularity. Leave the granularity out."))
    if options.rule(release.rule) != release.rule:
        message = _("The release has its own split (%(rule)s). Leave the split out, or make another release.")
        raise InputError(message % {"rule": release.rule})


def _source(
    collection: Collection, viewer: User | None, options: ExportOptions
) -> tuple[ExportedPages, SplitRule | None]:
    is_for_training = FORMATS[format_name(options.format)].is_for_training
    if options.release:
        release = release_named(collection, options.release)
        return release.pages(viewer, needs_screenshots=is_for_training), release.rule
    rule = options.rule(usual_rule(collection)) if is_for_training or options.asks_for_split else None
    kinds = _kinds(options)
    return CurrentPages(collection, viewer, kinds, options.granularity, rule, is_for_training=is_for_training), rule
