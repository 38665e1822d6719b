"""Import and export stream: memory stays low, and time grows with the pages.

    python -m benchmarks.data_sets [PAGES] [--folders]

Each command is a process of its own, on PAGES (10,000) generated pages and on a tenth as many. The process first runs
the command on one page, and then times itself, so that starting is no part of the time. The tenth is timed before and
after the whole, and its exports five times each, because a machine's speed drifts.

The data set is one file of Webis lines with a reference for each page. With --folders it is Webis folders, each with a
screenshot, a layout and a person's work, whose best segmentation the import computes too.
"""

import argparse
import contextlib
import io
import multiprocessing
import os
import resource
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import mean

from PIL import Image

from benchmarks.reporting import report
from mob.cli import main as mob
from pageseg.formats.data_set_write import write_data_set
from pageseg.formats.records import MANUAL, REFERENCE, DataSet, PageRecord, SegmentationRecord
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


def commands(folder: Path, collection: str, as_folders: bool) -> dict[str, list[str]]:
    data_set, coco = folder / f"{collection}{'' if as_folders else '.jsonl'}", folder / f"{collection}.json"
    return {
        "import Webis": ["import", str(data_set), "--collection", collection],
        "export COCO": ["export", collection, "--format", "coco", "--out", str(coco)],
        "export MoB's zip": ["export", collection, "--format", "json", "--out", str(coco.with_suffix(".zip"))],
        "import COCO again": ["import", str(coco), "--collection", collection],
    }


def timed(data: Path, warming: list[str], command: list[str], repeat: int) -> tuple[float, float]:
    """The command's mean CPU seconds, and the peak MiB of this process."""
    os.environ.pop("DATABASE_URL", None)
    os.environ.pop("REDIS_URL", None)
    os.environ["MOB_DATA"] = str(data)
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()) as errors:
        codes = [mob(warming, standalone_mode=False)]
        start = time.process_time()
        codes += [mob(command, standalone_mode=False) for _ in range(repeat)]
        seconds = (time.process_time() - start) / repeat
    if any(codes):
        raise RuntimeError(f"mob {' '.join(command)} failed: {errors.getvalue()}")
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def measure(count: int, as_folders: bool, exports: int) -> dict[str, float]:
    """Reports each command on a new database, and gives its CPU seconds."""
    times = {}
    fresh = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1)
    with tempfile.TemporaryDirectory() as temporary, fresh:
        folder, pages = Path(temporary), captured_pages if as_folders else bare_pages
        one, many = commands(folder, "one", as_folders), commands(folder, "many", as_folders)
        write_data_set(DataSet("one", pages(1)), "webis", one["import Webis"][1])
        write_data_set(DataSet("many", pages(count)), "webis", many["import Webis"][1])
        for name, command in many.items():
            repeat = exports if command[0] == "export" else 1
            times[name], peak = fresh.submit(timed, folder / "data", one[name], command, repeat).result()
            report(f"{name}, {count:,} pages: peak memory", peak, "MiB", at_most=300)
            report(f"{name}, {count:,} pages: time", times[name], "CPU s")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=int, nargs="?", default=10_000)
    parser.add_argument("--folders", action="store_true")
    asked = parser.parse_args()
    before = measure(asked.pages // 10, asked.folders, exports=5)
    whole = measure(asked.pages, asked.folders, exports=1)
    after = measure(asked.pages // 10, asked.folders, exports=5)
    for name, seconds in whole.items():
        report(f"{name}: times as long as a tenth of the pages", seconds / mean((before[name], after[name])), "×")


if __name__ == "__main__":
    main()
