"""Writing a data set in any format, a page at a time."""

import warnings
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pageseg.errors import InputError
from pageseg.formats import block_table, coco_write, exports, huggingface, label_studio, mob_json, webis_pages, yolo
from pageseg.formats.destination import Destination, open_destination
from pageseg.formats.records import BEST, KINDS, DataSet, UniqueNames, file_stem, named_pages, named_work
from pageseg.formats.tiles import check_tile_height
from pageseg.translation import gettext as _

EDGES = "edges"
ALL_PARTS = ("layout", "screenshot", "html", "warc", EDGES)
_STORED = tuple(kind for kind in KINDS if kind != BEST)


@dataclass(frozen=True)
class DataSetFormat:
    title: str
    write: Callable[..., None]
    """Takes the data set and the destination, and with `has_tiles` also their height and a function for notices."""
    suffix: str | None
    """The ending that asks for one plain file, where the format has that form."""
    parts: tuple[str, ...]
    """The parts of the snapshots that it uses."""
    kinds: tuple[str, ...] = KINDS
    """What it holds by default. Where other tools would take the best for one more person's work, it is left out."""
    is_for_training: bool = False
    """It has one segmentation a picture, needs screenshots, and is split into training and test pages."""
    has_tiles: bool = False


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


def _for_training(title: str, write: Callable[..., None], parts: tuple[str, ...]) -> DataSetFormat:
    return DataSetFormat(title, write, None, parts, is_for_training=True, has_tiles=True)


FORMATS = {
    "json": DataSetFormat("MoB", mob_json.write_data_set, ".json", ALL_PARTS),
    "webis": DataSetFormat("Webis", webis_pages.write_data_set, ".jsonl", ALL_PARTS),
    "coco": DataSetFormat(
        "COCO", coco_write.write_data_set, ".json", ("layout", "screenshot"), _STORED, has_tiles=True
    ),
    "yolo": _for_training("YOLO", yolo.write_data_set, ("screenshot",)),
    "huggingface": _for_training("Hugging Face", huggingface.write_data_set, ("layout", "screenshot")),
    "label-studio": _label_studio("Label Studio", label_studio.FULL),
    "label-studio-snapshot": _label_studio("Label Studio snapshot", label_studio.SNAPSHOT),
    "label-studio-min": _label_studio("Label Studio JSON-MIN", label_studio.SHORT),
    "csv": DataSetFormat("CSV", block_table.write_data_set, ".csv", ("layout",)),
    "original-mob": _each("json", "Original MoB JSON", _STORED),
    **{name: _each(name) for name in ("vprima", "html", "svg", "png")},
}
_ALIASES = {"mob": "json", "labelstudio": "label-studio", "original": "original-mob", "hugging-face": "huggingface"}


def format_name(name: str, choices: Collection[str] = FORMATS) -> str:
    """The one of the choices that somebody meant by a name."""
    typed = name.strip().lower().replace("_", "-")
    if (key := _ALIASES.get(typed, typed)) not in choices:
        raise InputError(
            _('"%(name).40s" is not a data set format. Choose one of: %(choices)s.')
            % {"name": name, "choices": ", ".join(choices)}
        )
    return key


def check_tiles(name: str, tile_height: int | None) -> None:
    if tile_height is None:
        return
    tiled = [key for key, each in FORMATS.items() if each.has_tiles]
    if name not in tiled:
        message = _("This format has no tiles. Leave out their height, or choose one of: %(formats)s.")
        raise InputError(message % {"formats": ", ".join(tiled)})
    check_tile_height(tile_height)


def write_data_set(
    data_set: DataSet,
    format: str,
    path: str | Path,
    *,
    tile_height: int | None = None,
    on_notice: Callable[[str], object] | None = None,
) -> None:
    """Writes a zip file, one plain file or a folder, as the ending of `path` says.

    `tile_height` cuts taller pages into tiles. Without `on_notice`, whatever is left out gives a warning.
    """
    chosen = FORMATS[format_name(format)]
    check_tiles(format_name(format), tile_height)
    notices: list[str] = []
    with open_destination(Path(path), chosen.suffix) as destination:
        chosen.write(data_set, destination, *((tile_height, notices.append) if chosen.has_tiles else ()))
    for notice in notices:
        if on_notice:
            on_notice(notice)
        else:
            warnings.warn(notice, stacklevel=2)
