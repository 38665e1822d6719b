"""Writing a data set in any format, a page at a time."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pageseg.errors import InputError
from pageseg.formats import block_table, coco, exports, label_studio, mob_json, webis_pages
from pageseg.formats.destination import Destination, open_destination
from pageseg.formats.records import BEST, KINDS, DataSet, UniqueNames, file_stem, named_pages, named_work
from pageseg.translation import gettext as _

EDGES = "edges"
ALL_PARTS = ("layout", "screenshot", "html", "warc", EDGES)
_STORED = tuple(kind for kind in KINDS if kind != BEST)


@dataclass(frozen=True)
class DataSetFormat:
    title: str
    write: Callable[[DataSet, Destination], None]
    suffix: str | None
    """The ending that asks for one plain file, where the format has that form."""
    parts: tuple[str, ...]
    """The parts of the snapshots that it uses."""
    kinds: tuple[str, ...] = KINDS
    """What it holds by default. Where other tools would take the best for one more person's work, it is left out."""
    is_for_training: bool = False
    """It has one segmentation a picture, needs screenshots, and is split into training and test pages."""
    write_tiles: Callable[[DataSet, Destination, int], None] | None = None


def _write_each(name: str, data_set: DataSet, destination: Destination) -> None:
    export = exports.FORMATS[name]
    colours = {label.name: label.definition.get("colour", "") for label in data_set.labels}
    is_empty = True
    usable = (page for page in data_set.pages if "html" not in export.parts or page.snapshot.html is not None)
    for folder, page in named_pages(usable):
        is_empty &= not page.segmentations
        files = UniqueNames()
        for title, segmentation in named_work(page):
            content = export.write(page, segmentation, colours)
            destination.add(f"{folder}/{files.take(file_stem(title))}{export.suffix}", content)
    if is_empty:
        needed = _("both HTML and a segmentation") if "html" in export.parts else _("a segmentation")
        raise InputError(
            _("No capture has %(needed)s, so there is nothing to write. Choose another format, such as json.")
            % {"needed": needed}
        )


def _each(name: str, title: str = "", kinds: tuple[str, ...] = KINDS) -> DataSetFormat:
    export = exports.FORMATS[name]
    return DataSetFormat(title or export.title, partial(_write_each, name), None, export.parts, kinds)


def _label_studio(title: str, form: str) -> DataSetFormat:
    write = partial(label_studio.write_data_set, form=form)
    return DataSetFormat(title, write, ".json", ("layout", "screenshot"), _STORED)


FORMATS = {
    "json": DataSetFormat("MoB", mob_json.write_data_set, ".json", ALL_PARTS),
    "webis": DataSetFormat("Webis", webis_pages.write_data_set, ".jsonl", ALL_PARTS),
    "coco": DataSetFormat("COCO", coco.write_data_set, ".json", ("layout", "screenshot"), _STORED),
    "label-studio": _label_studio("Label Studio", label_studio.FULL),
    "label-studio-snapshot": _label_studio("Label Studio snapshot", label_studio.SNAPSHOT),
    "label-studio-min": _label_studio("Label Studio JSON-MIN", label_studio.SHORT),
    "csv": DataSetFormat("CSV", block_table.write_data_set, ".csv", ("layout",)),
    "original-mob": _each("json", "Original MoB JSON", _STORED),
    **{name: _each(name) for name in ("vprima", "html", "svg", "png")},
}
_ALIASES = {"mob": "json", "labelstudio": "label-studio", "original": "original-mob"}


def format_name(name: str, choices: Collection[str] = FORMATS) -> str:
    """The one of the choices that somebody meant by a name."""
    typed = name.strip().lower().replace("_", "-")
    if (key := _ALIASES.get(typed, typed)) not in choices:
        raise InputError(
            _('"%(name).40s" is not a data set format. Choose one of: %(choices)s.')
            % {"name": name, "choices": ", ".join(choices)}
        )
    return key


def write_data_set(data_set: DataSet, format: str, path: str | Path, *, tile_height: int | None = None) -> None:
    """Writes a zip file, one plain file or a folder, as the ending of `path` says."""
    chosen = FORMATS[format_name(format)]
    with open_destination(Path(path), chosen.suffix) as destination:
        chosen.write(data_set, destination)
