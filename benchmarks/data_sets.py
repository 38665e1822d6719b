"""Import and export stream: memory stays low, and time grows with the pages.

    python -m benchmarks.data_sets [PAGES]

Each command is a process of its own, on PAGES (10,000) generated pages and on a tenth as many.
"""

import io
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from benchmarks.reporting import ROOT, report
from pageseg.formats.records import MANUAL, DataSet, PageRecord, SegmentationRecord
from pageseg.formats.writing import write_data_set
from pageseg.geometry import Block
from pageseg.layout import TEXT, Layout, Node
from pageseg.snapshot import Snapshot

LABELS = ("header", "nav", "article", "aside", "footer")
BLOCKS = 10


def pages(count: int) -> Iterator[PageRecord]:
    """Each has its own screenshot and layout, and one person's ten blocks."""
    for number in range(count):
        picture = io.BytesIO()
        Image.new("RGB", (200, 200), (number % 256, number // 256 % 256, 0)).save(picture, "PNG")
        nodes = []
        for row in range(BLOCKS):
            path, text = f"/HTML/BODY[1]/P[{row + 1}]", f"Paragraph {row} of page {number}"
            nodes.append(Node(5, row * 20 + 5, 190, 10, "P", path, -1))
            nodes.append(Node(5, row * 20 + 5, 90, 10, TEXT, f"{path}/text()[1]", len(nodes) - 1, text, len(text)))
        blocks = tuple(Block(0, row * 20, 197, 20, LABELS[row % len(LABELS)]) for row in range(BLOCKS))
        work = (SegmentationRecord(MANUAL, f"generated-{number % 50}", blocks),)
        url, layout = f"https://example.org/{number}", Layout(200, 200, tuple(nodes))
        yield PageRecord(str(number), Snapshot(200, 200, url, f"Page {number}", picture.getvalue(), layout), work)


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


def measure(count: int) -> Iterator[tuple[str, float]]:
    """Reports each command, and gives its CPU seconds, net of what an import of one page takes."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        write_data_set(DataSet("one", pages(1)), "webis", folder / "one")
        write_data_set(DataSet("many", pages(count)), "webis", folder / "many")
        run(folder, "import", folder / "one", "--collection", "warm")
        start = run(folder, "import", folder / "one", "--collection", "one")[0]
        many = ("--collection", "many")
        commands = {
            "import Webis folders": ("import", folder / "many", *many),
            "export COCO": ("export", "many", "--format", "coco", "--out", folder / "coco.json"),
            "export MoB's zip": ("export", "many", "--format", "json", "--out", folder / "own.zip"),
            "import COCO again": ("import", folder / "coco.json", *many),
            "import MoB's zip again": ("import", folder / "own.zip", *many),
        }
        for name, arguments in commands.items():
            seconds, peak = run(folder, *arguments)
            report(f"{name}, {count:,} pages: peak memory", peak, "MiB", at_most=300)
            report(f"{name}, {count:,} pages: time", seconds - start, "CPU s")
            yield name, seconds - start


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    tenth = dict(measure(count // 10))
    for name, seconds in measure(count):
        report(f"{name}: times as long as a tenth of the pages", seconds / tenth[name], "×")


if __name__ == "__main__":
    main()
