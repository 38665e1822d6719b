"""Finding the pictures that a COCO or Label Studio file names. Nothing is fetched, or read outside the data set."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote

from pageseg.formats import fields
from pageseg.formats.folder import read_file
from pageseg.formats.images import as_png, fitting
from pageseg.formats.picture_names import PICTURE_ENDINGS, first_names, page_name, path_parts
from pageseg.formats.records import Item, Notice, Picture, SegmentationRecord
from pageseg.limits import Limits
from pageseg.translation import gettext as _
from pageseg.translation import grouped

# Label Studio puts eight hex digits before the name of an upload.
_UPLOAD_PREFIX = re.compile(r"^[0-9a-f]{8}-")
_DEEPEST_PATH = 32
_MOST_NAMED = 5


class PictureFinder:
    """For one document, called `name` in notices. `root` is the folder that was given, or that of the file that was."""

    def __init__(self, document: Path, name: str, root: Path, limits: Limits) -> None:
        self._name, self._limits = name, limits
        self._missing: list[str] = []
        self._missing_count = 0
        own, root = document.parent.resolve(), root.resolve()
        # CVAT and COCO keep the pictures of `annotations/instances_train.json` in `images/train/` or `train/`.
        words = document.stem.split("_")
        subsets = [subset for start in range(1, len(words)) if (subset := "_".join(words[start:])).strip(".")]
        inner = [*(f"images/{subset}" for subset in subsets), "images", *subsets]
        folders = [own, *(own / each for each in inner)]
        self._bounds = [root, own]
        is_coco_layout = own.name.lower() == "annotations"
        if is_coco_layout or own.parent.is_relative_to(root):
            beside = [own.parent / each for each in inner]
            folders += [*beside, own.parent]
            self._bounds += beside if is_coco_layout else []
        self._folders = [folder for folder in folders if folder.is_dir()]

    def find(self, reference: str) -> bytes | None:
        """As PNG."""
        for candidate in dict.fromkeys(_candidates(reference)):
            for folder in self._folders:
                if self._is_readable(path := folder / candidate):
                    return as_png(read_file(path, self._limits) or b"", path.name)
        self._missing_count += 1
        if len(self._missing) < _MOST_NAMED:
            self._missing.append(page_name(reference)[:150])
        return None

    def page(
        self, facts: dict[str, Any], work: list[SegmentationRecord], place: str, png: bytes | None, namesake: str | None
    ) -> Iterator[Item]:
        """With the picture that was found. `namesake` is the picture's reference, where the page is named after it."""
        screenshot = fitting(png, fields.number(facts, "width"), fields.number(facts, "height"))
        page = fields.page(facts, work, place, screenshot=screenshot)
        yield page if namesake is None else replace(page, picture=Picture(self._name, first_names(namesake)))
        if png and not screenshot:
            yield Notice(place, _("Its picture has another size than the file states, and is left out."))

    def notices(self) -> Iterator[Notice]:
        """One for the whole document, which would otherwise drown the other notes where it comes with no picture."""
        if self._missing:
            names = ", ".join(self._missing) + ("…" if self._missing_count > _MOST_NAMED else "")
            message = _(
                "Pictures that were not found: %(count)s (%(names)s). To add them as screenshots, put them beside this "
                "file or in images/, and import the folder or a zip file of it."
            )
            yield Notice(self._name, message % {"count": grouped(self._missing_count), "names": names})

    def _is_readable(self, path: Path) -> bool:
        try:
            return path.is_file() and any(map(path.resolve().is_relative_to, self._bounds))
        except OSError:
            return False


def size_unknown(place: str) -> Notice:
    return Notice(place, _("It has no regions and its picture is missing, so its size is unknown. It is left out."))


def _candidates(reference: str) -> Iterator[str]:
    """Paths inside a folder. The longest comes first, since the last part alone may be another page's too."""
    name = page_name(reference)
    path, _mark, query = name.partition("?")
    in_query = [value for _key, value in parse_qsl(query) if value.lower().endswith(PICTURE_ENDINGS)]
    for spelling in (reference, name, *in_query, path, unquote(path), "/".join(path_parts(name))):
        parts = [part for part in re.split(r"[/\\]", spelling) if part not in ("", ".", "..")][-_DEEPEST_PATH:]
        yield from ("/".join(parts[start:]) for start in range(len(parts)))
        yield from (_UPLOAD_PREFIX.sub("", last) for last in parts[-1:])
