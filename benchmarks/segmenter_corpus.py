"""The annotated pages that the segmenters' benchmarks share."""

import json
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from benchmarks.reporting import data_folder
from pageseg.default_labels import default_label
from pageseg.formats import layout_json
from pageseg.formats.data_set_read import read_items
from pageseg.formats.records import PageRecord
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.metrics import bcubed
from pageseg.sources import Browser, load_source

GRANULARITY_OF = {"coarse": 8, "fine": 3}
HALVES = {"design": slice(0, None, 2), "held-out": slice(1, None, 2)}
"""Of either set's pages, by name. Choose a design on the first, and report the second."""


@dataclass(frozen=True)
class AnnotatedPage:
    boxes: Layout
    """As nodes.csv gives it."""
    rendered: Layout
    """The same nodes with their text, attributes and styles."""
    truths: dict[str, list[Block]]

    def f1(self, blocks: tuple[Block, ...], truth: str) -> float:
        """The mean over pixels, nodes and characters."""
        scores = bcubed(blocks, self.truths[truth], self.boxes)
        return sum(scores[name].f1 for name in ("pixels", "nodes", "chars")) / 3


@dataclass(frozen=True)
class LandmarkPage:
    layout: Layout
    texts: list[dict[str, Any]]
    """Each one's box and characters, and the labels of the landmarks that it stood in."""


def landmark_pages() -> list[LandmarkPage]:
    with Browser() as browser:
        return [
            LandmarkPage(_rendered(facts.with_suffix(".html"), browser), json.loads(facts.read_text())["texts"])
            for facts in sorted(data_folder("landmarks").glob("*.json"))
        ]


def _rendered(source: Path, browser: Browser) -> Layout:
    """Renderings are kept in the temporary folder, because they take most of the time."""
    file = Path(tempfile.gettempdir()) / "mob-benchmark-layouts" / f"{source.name}.json"
    if not file.exists():
        snapshot = load_source(source, offline=True, layout_only=True, browser=browser)
        if snapshot.layout is None or (snapshot.notes and source.is_dir()):
            sys.exit(f"{source}: {' '.join(snapshot.notes)}")
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(layout_json.write(snapshot.layout))
    return layout_json.read(file.read_bytes())


def annotated_pages() -> list[AnnotatedPage]:
    root, pages = data_folder("segmentation"), []
    with Browser() as browser:
        for folder in sorted(path for path in root.iterdir() if path.is_dir()):
            record = next(item for item in read_items(folder) if isinstance(item, PageRecord))
            truths = {
                item.name: [replace(block, label=default_label(block.label)) for block in item.blocks]
                for item in record.segmentations
            }
            rendered = _rendered(folder, browser)
            pages.append(AnnotatedPage(record.snapshot.layout or rendered, rendered, truths))
    return pages
