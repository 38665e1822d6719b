"""Import and export stream: memory stays low, and time grows with the pages.

    python -m benchmarks.data_sets [PAGES] [--folders]

Each command is a process of its own, on PAGES (10,000) generated pages and on a tenth as many. The data set is one file
of Webis lines with a reference for each page. With --folders it is Webis folders, each with a screenshot, a layout and
a person's work, whose best segmentation the import computes too.
"""

import argparse
import io
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from benchmarks.reporting import ROOT, report
from pageseg.formats.records import MANUAL, REFERENCE, DataSet, PageRecord, SegmentationRecord
from pageseg.formats.writing import write_data_set
from pageseg.geometry import Block
from pageseg.layout import TEXT, Layout, Node
from pageseg.snapshot import Snapshot

LABELS = ("header", "nav", "article", "aside", "footer")
BLOCKS = 10


def bare_pages(count: int) -> Iterator[PageRecord]:
    work = (SegmentationRecord(REFERENCE, "generated", _blocks()),)
    for number in range(count):
        yield PageRecord(str(number), Snapshot(200, 200, f"https://example.org/{number}", f"Page {number}"), work)


def captured_pages(count: int) -> Iterator[PageRecord]:
    for number in range(count):
        picture = io.BytesIO()
        Image.new("RGB", (200, 200), (number % 256, number // 256 % 256, 0)).save(picture, "PNG")
        nodes = []
        for row in range(BLOCKS):
            path, text = f"/HTML/BODY[1]/P[{row + 1}]", f"Paragraph {row} of page {number}"
            nodes.append(Node(5, row * 20 + 5, 190, 10, "P", path, -1))
            nodes.append(Node(5, row * 20 + 5, 90, 10, TEXT, f"{path}/text()[1]", len(nodes) - 1, text, len(text)))
        work = (SegmentationRecord(MANUAL, f"generated-{number % 50}", _blocks()),)
        url, layout = f"https://example.org/{number}", Layout(200, 200, tuple(nodes))
        yield PageRecord(str(number), Snapshot(200, 200, url, f"Page {number}", picture.getvalue(), layout), work)


def _blocks() -> tuple[Block, ...]:
    return tuple(Block(0, row * 20, 197, 20, LABELS[row % len(LABELS)]) for row in range(BLOCKS))


def run(folder: Path, *arguments: object) -> tuple[float, float]:
    """The command's CPU seconds and peak MiB."""
    environment = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
    command = [sys.executable, "-m", "mob", *map(str, arguments)]
    environment["MOB_DATA"] = str(folder / "data")
    process = subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def measure(count: int, as_folders: bool) -> Iterator[tuple[str, float]]:
    """Reports each command, and gives its CPU seconds, net of what an import or export of one page takes."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        pages, ending = (captured_pages, "") if as_folders else (bare_pages, ".jsonl")
        one, data_set = folder / f"one{ending}", folder / f"many{ending}"
        write_data_set(DataSet("one", pages(1)), "webis", one)
        write_data_set(DataSet("many", pages(count)), "webis", data_set)
        run(folder, "import", one, "--collection", "warm")
        starts = {
            "import": run(folder, "import", one, "--collection", "one")[0],
            "export": run(folder, "export", "one", "--out", folder / "one.zip")[0],
        }
        many = ("--collection", "many")
        commands = {
            "import Webis": ("import", data_set, *many),
            "export COCO": ("export", "many", "--format", "coco", "--out", folder / "coco.json"),
            "export MoB's zip": ("export", "many", "--format", "json", "--out", folder / "own.zip"),
            "import COCO again": ("import", folder / "coco.json", *many),
        }
        for name, arguments in commands.items():
            seconds, peak = run(folder, *arguments)
            start = starts[str(arguments[0])]
            report(f"{name}, {count:,} pages: peak memory", peak, "MiB", at_most=300)
            report(f"{name}, {count:,} pages: time", seconds - start, "CPU s")
            yield name, seconds - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=int, nargs="?", default=10_000)
    parser.add_argument("--folders", action="store_true")
    asked = parser.parse_args()
    tenth = dict(measure(asked.pages // 10, asked.folders))
    for name, seconds in measure(asked.pages, asked.folders):
        report(f"{name}: times as long as a tenth of the pages", seconds / tenth[name], "×")


if __name__ == "__main__":
    main()
