"""Reading a data set in any format, recognised from its content, a page at a time."""

import itertools
import os
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from pageseg.errors import InputError
from pageseg.formats import (
    block_table,
    coco,
    detections_coco,
    detections_yolo,
    folder,
    json_lines,
    label_studio,
    mob_json,
    original_upload,
    vprima,
    webis_pages,
)
from pageseg.formats.csv_table import HEADER_SEARCH_BYTES
from pageseg.formats.image_ids import id_in_name
from pageseg.formats.json_stream import JsonFile, NotJson
from pageseg.formats.picture_finder import PictureFinder
from pageseg.formats.records import DataSet, Item, LabelRecord, Notice, PageRecord, attempt, unreadable
from pageseg.formats.stated_parents import contradictions
from pageseg.formats.zip_unpack import unpacked
from pageseg.limits import DEFAULT_LIMITS, Limits
from pageseg.text_files import open_text
from pageseg.translation import gettext as _

_DOCUMENT_ENDINGS = (".json", ".jsonl", ".ndjson", ".js", ".csv", ".tsv", ".xml", ".zip")
_PAGE_FILES = (folder.LAYOUT, folder.NODES, "ground-truth.json", "page.json")
_OWN_DOCUMENT = "mob.json"


class _NotADataSet(InputError):
    """An error for a file that somebody named, and only worth a note for one that lies in a folder."""


def read_data_set(
    path: str | Path, *, on_notice: Callable[[Notice], object] | None = None, limits: Limits = DEFAULT_LIMITS
) -> DataSet:
    """A file, folder or zip file in any format. Each pass over its pages reads them again, one at a time.

    Without `on_notice`, a bad record raises InputError, and whatever else is passed over gives a warning.
    """
    pages = _Pages(Path(path), limits, on_notice or _raise_or_warn)
    return DataSet(Path(path).resolve().stem, pages, pages.labels)


class _Pages:
    def __init__(self, path: Path, limits: Limits, on_notice: Callable[[Notice], object]) -> None:
        self._path, self._limits, self._on_notice = path, limits, on_notice
        self.labels: list[LabelRecord] = []
        # Labels stand before the first page. Reading that far also reports a wrong path at once.
        pages = self._read()
        self._begun: Iterator[PageRecord] | None = itertools.chain(list(itertools.islice(pages, 1)), pages)

    def __iter__(self) -> Iterator[PageRecord]:
        pages, self._begun = self._begun or self._read(), None
        return pages

    def __repr__(self) -> str:
        return f"<the pages of {self._path}>"

    def _read(self) -> Iterator[PageRecord]:
        for item in read_items(self._path, self._limits):
            if isinstance(item, PageRecord):
                yield item
            elif isinstance(item, Notice):
                self._on_notice(item)
            elif item not in self.labels:
                self.labels.append(item)


def _raise_or_warn(notice: Notice) -> None:
    if notice.is_error:
        raise InputError(str(notice))
    warnings.warn(str(notice), stacklevel=3)


def read_items(path: Path, limits: Limits = DEFAULT_LIMITS, name: str | None = None) -> Iterator[Item]:
    """The pages and labels of a file, folder or zip file, and a notice for whatever is passed over.

    Bad input never raises: it gives a notice with its file and place, and the rest goes on.
    `name` is what the notices call `path`.
    """
    name = name or str(path)
    is_folder = os.path.isdir(path)  # noqa: PTH112
    walk = _Walk(path if is_folder else path.parent, limits)
    is_empty = True
    for item in walk.folder(path, name) if is_folder else walk.file(path, name, is_named=True):
        is_empty &= not (isinstance(item, PageRecord) or (isinstance(item, Notice) and item.is_error))
        yield item
        if isinstance(item, PageRecord):
            yield from contradictions(item, limits.blocks)
    if is_empty:
        cause = _where_results_belong() if walk.has_predictions else _with_remedy(_("It holds no pages."))
        yield Notice(name, cause, is_error=True)


class _Walk:
    def __init__(self, root: Path, limits: Limits, is_in_zip: bool = False) -> None:
        self._root, self._limits, self._is_in_zip = root, limits, is_in_zip
        self._visited: set[str] = set()
        self.has_predictions = False

    def folder(self, path: Path, name: str) -> Iterator[Item]:
        # Links may lead in a circle.
        if (real := os.path.realpath(path)) in self._visited:
            return
        self._visited.add(real)
        try:
            shown = (entry.name for entry in path.iterdir() if not entry.name.startswith((".", "__MACOSX")))
            entries = sorted(shown, key=_with_numbers_padded)
            is_page = _is_page_folder(path, entries)
        except OSError as error:
            yield unreadable(name, error)
            return
        if is_page:
            yield from attempt(name, webis_pages.read_folder, path, name, self._limits)
            return
        # MoB's own document reads the capture folders beside it.
        skipped = "captures" if _OWN_DOCUMENT in entries else None
        for entry in entries:
            inner = f"{name.rstrip('/')}/{entry}"
            if entry != skipped and os.path.isdir(path / entry):  # noqa: PTH112
                yield from self.folder(path / entry, inner)
            elif _is_document(path / entry):
                yield from self.file(path / entry, inner, is_named=False)
            elif entry.endswith(".txt") and id_in_name(entry):
                self.has_predictions = True

    def file(self, path: Path, name: str, is_named: bool) -> Iterator[Item]:
        try:
            yield from self._file(path, name)
        except _NotADataSet as error:
            yield Notice(name, str(error) if is_named else _("It is not a data set, and is left out."), is_named)
        except InputError as error:
            yield Notice(name, str(error), is_error=True)
        except OSError as error:
            yield Notice(name, _("%(cause)s. Check the path.") % {"cause": error.strerror or error}, is_error=True)

    def _file(self, path: Path, name: str) -> Iterator[Item]:
        if path.exists() and not path.is_file():
            raise _NotADataSet(_("It is not a plain file. Save the data to a file, and import that."))
        text = _start_of(path)
        if not text:
            raise InputError(_("The file is empty. Export or copy it again."))
        if text.startswith("PK"):
            yield from self._zip(path, name)
        else:
            try:
                yield from self._text(path, name, text)
            except (NotJson, _NotADataSet):
                # A file may have a record on each line, although it cannot be read as a whole.
                readers = (self._record_reader(keys, path) for keys in json_lines.first_keys(path, self._limits))
                if (read := next(filter(None, readers), None)) is None:
                    raise
                yield from json_lines.read_items(path, name, self._limits, read)

    def _record_reader(self, keys: set[str], path: Path) -> Callable[..., Iterator[Item]] | None:
        """For the formats in which a page is one record. It takes the record, its place, and whether it is alone."""
        if "segmentations" in keys:
            return lambda record, place, is_alone=False: webis_pages.read(record, path, place, is_alone, self._limits)
        if {"page", "seg"} <= keys or {"url", "blocks", "gran"} <= keys:
            read = mob_json.read if "seg" in keys else original_upload.read
            return lambda record, place, is_alone=False: read(record, place)
        return None

    def _text(self, path: Path, name: str, text: str) -> Iterator[Item]:
        if text.startswith(("{", "[")):
            yield from self._json(JsonFile(path), name)
        elif "<Document " in text and text.startswith(("<XML", "<?xml")):
            if 'Version="test"' in text:
                raise _NotADataSet(_("The original MoB's V-PRIMA holds no positions. Import its JSON export instead."))
            yield from vprima.read(folder.read_file(path, self._limits) or b"", name)
        elif block_table.recognises(text):
            yield from block_table.read_items(path, name)
        elif detections_yolo.recognises(text):
            raise InputError(_where_results_belong())
        else:
            raise _NotADataSet(_with_remedy(_("Its format is not one that MoB imports.")))

    def _zip(self, path: Path, name: str) -> Iterator[Item]:
        if self._is_in_zip:
            raise InputError(_("A zip file inside another is not opened. Import it by itself."))
        with unpacked(path) as temporary:
            walk = _Walk(temporary, self._limits, is_in_zip=True)
            yield from walk.folder(temporary, name)
            self.has_predictions |= walk.has_predictions

    def _json(self, file: JsonFile, name: str) -> Iterator[Item]:
        if {"format", "pages"} <= file.keys:
            yield from mob_json.read_items(file, name, self._limits)
        elif {"images", "annotations"} <= file.keys and not file.is_list:
            yield from coco.read_items(file, name, PictureFinder(file.path, name, self._root, self._limits))
        elif detections_coco.is_list_of_results(file):
            raise InputError(_where_results_belong())
        elif label_studio.recognises(file):
            yield from label_studio.read_items(file, name, PictureFinder(file.path, name, self._root, self._limits))
        elif read := self._record_reader(file.keys, file.path):
            records = file.records()
            first = list(itertools.islice(records, 2))
            is_alone = len(first) == 1
            for number, record in enumerate(itertools.chain(first, records), 1):
                place = name if is_alone else _("%(name)s, record %(number)s") % {"name": name, "number": number}
                yield from attempt(place, read, record, place, is_alone)
        else:
            raise _NotADataSet(_with_remedy(_("It is JSON, but not of a format that MoB imports.")))


def _is_document(path: Path) -> bool:
    """Excel gives its Unicode tables the ending of a README."""
    if path.suffix.lower() == ".txt":
        with suppress(OSError):
            return path.is_file() and block_table.recognises(_start_of(path))
    return path.name.lower().endswith(_DOCUMENT_ENDINGS) and path.name != "label-config.xml"


def _start_of(path: Path) -> str:
    with open_text(path) as file:
        return file.read(HEADER_SEARCH_BYTES).lstrip()


def _with_numbers_padded(name: str) -> str:
    """Sorts a page's tenth version after its second."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name)


def _is_page_folder(path: Path, entries: list[str]) -> bool:
    if any(name in entries for name in _PAGE_FILES):
        return True
    for name in set(webis_pages.FILES) & set(entries):
        # COCO and Label Studio files are often called annotations.json too. A broken file is reported by its reader.
        try:
            return "segmentations" in JsonFile(path / name).keys
        except InputError:
            return False
    return False


def _where_results_belong() -> str:
    return _(
        "It holds a detector's results, which are scored and not imported. Give it to `mob runs add`, or to "
        "“Score an algorithm” on the site."
    )


def _with_remedy(cause: str) -> str:
    remedy = _(
        "Give a Webis folder or file, COCO, a Label Studio JSON export, a file of the original MoB, or a MoB export."
    )
    return f"{cause} {remedy}"
