"""The files and capture folders below a folder."""

import os
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from pageseg.files.kinds import PAGE_SUFFIXES, OnSkip, PassedOver, suffix_of
from pageseg.translation import gettext as _

SCREENSHOT = "screenshot.png"
HTML = "dom.html"
NODES = "nodes.csv"
LAYOUT = "layout.json"
WARC = "page.warc.gz"
MHTML = "page.mhtml"
_SAVED_WITH = ("_files", "_archivos", "_fichiers", "-Dateien")
# Any of these may state the page's size, address and title. The first to state one decides.
DESCRIPTIONS = ("page.json", "blocks.json", "annotations.json", "ground-truth.json", "segmentations.json")
_PARTS = {SCREENSHOT, HTML, NODES, LAYOUT, WARC, MHTML}


def is_page_file(name: str) -> bool:
    return suffix_of(name) in PAGE_SUFFIXES


def walk_folder(root: str, on_skip: OnSkip, passed: PassedOver) -> Iterator[Path]:
    """By name, at any depth. A capture folder holds one page in several forms, so it is given in place of its files."""
    for place, subfolders, names in os.walk(root, onerror=lambda error: on_skip(error.filename, unreadable(error))):
        folder = Path(place)
        # A browser saves a page's frames, which are no pages of their own, in a folder named after it.
        belongings = {name for name in chain(names, subfolders) if name.endswith(_SAVED_WITH)}
        stems = (Path(name).stem for name in names if belongings and is_page_file(name))
        belongings.intersection_update(stem + ending for stem in stems for ending in _SAVED_WITH)
        parts = len(_PARTS.intersection(names)) + any(name in names for name in DESCRIPTIONS)
        if parts > 1 or (place == root and (NODES in names or names == [LAYOUT])):
            yield folder
            belongings.update(names := [name for name in names if is_page_file(name) and name not in _PARTS])
        # One string takes a fraction of the memory of a large folder's list.
        listing, entered = "/".join(chain(sorted(names), sorted(subfolders))), []
        names.clear()
        for path in (folder / name[0] for name in re.finditer("[^/]+", listing)):
            if path.name.startswith(".") or path.name in belongings:
                passed.add("belonging" if path.name in belongings else "hidden", os.path.relpath(path, root))
            elif path.is_dir() and not path.is_symlink():
                entered.append(path.name)
            elif path.is_file() or (is_page_file(path.name) and not path.exists()):
                yield path
            else:
                passed.add("link", os.path.relpath(path, root))
        subfolders[:] = entered


def unreadable(error: OSError) -> str:
    return _("%(cause)s. Check the path.") % {"cause": error.strerror or error}
