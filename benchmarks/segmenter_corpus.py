"""The annotated pages that the segmenters' benchmarks share."""

import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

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


def annotated_pages() -> list[AnnotatedPage]:
    """Renderings are kept in the temporary folder, because they take most of the time."""
    root, kept = data_folder("segmentation"), Path(tempfile.gettempdir()) / "mob-benchmark-layouts"
    kept.mkdir(exist_ok=True)
    pages = []
    with Browser() as browser:
        for folder in sorted(path for path in root.iterdir() if path.is_dir()):
            record = next(item for item in read_items(folder) if isinstance(item, PageRecord))
            file = kept / f"{folder.name}.json"
            if not file.exists():
                snapshot = load_source(folder, layout_only=True, browser=browser)
                if snapshot.notes or snapshot.layout is None:
                    sys.exit(f"{folder}: {' '.join(snapshot.notes)}")
                file.write_bytes(layout_json.write(snapshot.layout))
            truths = {
                item.name: [replace(block, label=default_label(block.label)) for block in item.blocks]
                for item in record.segmentations
            }
            rendered = layout_json.read(file.read_bytes())
            pages.append(AnnotatedPage(record.snapshot.layout or rendered, rendered, truths))
    return pages
