"""Finding a detector's results in a file, folder or zip file, by their content."""

import itertools
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path, PurePath, PureWindowsPath

from pageseg.errors import InputError
from pageseg.formats import detections_coco, detections_yolo
from pageseg.formats.detections import Detections
from pageseg.formats.image_ids import id_in_name
from pageseg.formats.json_stream import JsonFile, NotJson
from pageseg.formats.picture_names import PICTURE_ENDINGS
from pageseg.formats.records import unreadable
from pageseg.formats.zip_unpack import unpacked
from pageseg.text_files import open_text

_START_CHARACTERS = 1 << 16
_COCO_KEY = re.compile(r'"(image_id|images|annotations|categories|counts)"\s*:')
_EMPTY_LIST = re.compile(r"\[\s*\]\s*")
_JSON_ENDINGS = (".json", ".jsonl", ".ndjson")
_HIDDEN = (".", "__MACOSX")


def read_detections(path: Path, name: str, found: Detections) -> bool:
    """Whether the path holds a detector's results, be they empty. `name` is what messages call it."""
    try:
        if path.is_dir():
            return sum(_read_folder(path, name.rstrip("/"), found)) > 0 or _is_fruitless_prediction(path)
        if path.is_file() and _start_of(path).startswith("PK"):
            return _read_zip(path, name, found)
        return path.is_file() and (_read_json(path, name, found) or _read_other(path, name, found))
    except OSError as error:
        raise InputError(str(unreadable(name, error))) from error


def is_by_product(path: Path, name: str) -> bool:
    """What a pattern such as `labels/*` takes along with the predictions."""
    lower = PureWindowsPath(name).name.lower()
    return path.is_file() and (lower.endswith((*PICTURE_ENDINGS, ".yaml", ".cache")) or lower == "classes.txt")


def _is_fruitless_prediction(folder: Path) -> bool:
    """YOLO writes no file where it finds nothing, which leaves only its pictures and an empty `labels`."""
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    if (first := next(files, None)) is None:
        return "labels" in (folder.name, *(path.name for path in folder.rglob("*")))
    return all(map(_picture_id, itertools.chain([first], files)))


def _picture_id(file: PurePath) -> int | None:
    return id_in_name(file.name) if file.suffix.lower() in PICTURE_ENDINGS else None


def _read_zip(path: Path, name: str, found: Detections) -> bool:
    with ExitStack() as stack:
        try:
            folder = stack.enter_context(unpacked(path))
        except InputError as error:
            raise InputError(f"{name}: {error}") from error
        return read_detections(folder, name, found)


def _read_folder(root: Path, name: str, found: Detections) -> Iterator[bool]:
    visited = set()
    for folder, inner, files in os.walk(root, followlinks=True):
        # Links may lead in a circle.
        if (real := os.path.realpath(folder)) in visited:
            inner.clear()
            continue
        visited.add(real)
        inner[:] = sorted(each for each in inner if not each.startswith(_HIDDEN))
        for path in (Path(folder, file) for file in sorted(files) if not file.startswith(_HIDDEN)):
            shown = f"{name}/{path.relative_to(root).as_posix()}"
            if path.suffix.lower() not in _JSON_ENDINGS:
                yield path.is_file() and _read_other(path, shown, found)
            elif path.is_file() and _read_json(path, shown, found, is_named=False):
                # `yolo val` can save the same detections in both forms.
                if path.name == "predictions.json" and "labels" in inner:
                    inner.remove("labels")
                yield True


def _read_json(path: Path, name: str, found: Detections, is_named: bool = True) -> bool:
    start = _start_of(path)
    if _EMPTY_LIST.fullmatch(start):
        return is_named or path.name == "predictions.json"
    if not (start.startswith(("[", "{")) and _COCO_KEY.search(start)):
        return False
    try:
        file = JsonFile(path)
    except NotJson as error:
        if '"image_id"' not in start or '"images"' in start:
            return False
        raise InputError(f"{name}: {error}") from error
    if is_results := detections_coco.recognises(file):
        detections_coco.read(file, name, found)
    return is_results


def _read_other(path: Path, name: str, found: Detections) -> bool:
    """A picture beside the predictions shows that the detector has looked at it."""
    file = PureWindowsPath(name)
    if image_id := _picture_id(file):
        found.open(image_id, file.name)
    elif file.suffix.lower() == ".txt" and (id_in_name(file.name) or detections_yolo.recognises(_start_of(path))):
        detections_yolo.read(path, name, found)
        return True
    return False


def _start_of(path: Path) -> str:
    with open_text(path) as file:
        return file.read(_START_CHARACTERS).lstrip()
