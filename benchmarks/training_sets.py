"""Exports for training stream too: their memory hardly grows with the pages.

    python -m benchmarks.training_sets [PAGES]

Each export is a process of its own, on a tenth of PAGES (10,000) and then on all. One generated page, with a screenshot
of 1366 × 2400 px and about 100 kB, a layout and ten blocks, is imported and released. Its rows are then copied, with
ten pages to a site. The exports need 100 kB of disk a page.
"""

import argparse
import contextlib
import io
import multiprocessing
import os
import random
import resource
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

from PIL import Image

from benchmarks.data_sets import captured_pages
from benchmarks.reporting import report
from mob.cli import main as mob
from pageseg.formats.data_set_write import write_data_set
from pageseg.formats.records import REFERENCE, DataSet, PageRecord

WIDTH, HEIGHT = 1366, 2400
_TABLES = ("repository_page", "repository_capture", "segmentations_segmentation", "evaluation_releasepage")
EXPORTS = {
    "YOLO": ["--format", "yolo", "--out", "out"],
    "Hugging Face": ["--format", "huggingface", "--out", "out"],
    "a release as YOLO, zipped": ["--format", "yolo", "--release", "v1", "--out", "out/set.zip"],
    "a release as Hugging Face": ["--format", "huggingface", "--release", "v1", "--out", "out"],
}


def first_page() -> PageRecord:
    page, picture, png = next(captured_pages(1)), Image.new("RGB", (WIDTH, HEIGHT), "white"), io.BytesIO()
    picture.paste(Image.frombytes("RGB", (170, 170), random.Random(0).randbytes(170 * 170 * 3)))
    picture.save(png, "PNG")
    assert page.snapshot.layout is not None
    layout = replace(page.snapshot.layout, width=WIDTH, height=HEIGHT)
    snapshot = replace(page.snapshot, width=WIDTH, height=HEIGHT, screenshot=png.getvalue(), layout=layout)
    return replace(page, snapshot=snapshot, segmentations=(replace(page.segmentations[0], kind=REFERENCE),))


def run(folder: Path, command: list[str]) -> tuple[float, float]:
    """The CPU seconds and the peak MiB of this process."""
    os.environ.pop("DATABASE_URL", None)
    os.environ.pop("REDIS_URL", None)
    os.environ["MOB_DATA"] = str(folder / "data")
    with (
        contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO())),
        contextlib.redirect_stderr(io.StringIO()) as errors,
    ):
        if mob(command, standalone_mode=False):
            raise RuntimeError(errors.getvalue())
    return time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def copy_rows(database: sqlite3.Connection, count: int) -> None:
    """Until there are `count` pages."""
    first = {table: dict(database.execute(f"SELECT * FROM {table}").fetchone()) for table in _TABLES}
    for number in range(database.execute("SELECT COUNT(*) FROM repository_page").fetchone()[0], count):
        site, split = f"site-{number // 10}.example", "test" if number // 10 % 10 > 6 else "train"
        own = f"{number:032x}"
        changes: tuple[dict[str, object], ...] = (
            {"id": own, "url": f"https://{site}/{number}", "source_id": number, "key": own, "cover_id": own},
            {"id": own, "page_id": own},
            {"id": own, "capture_id": own},
            {"id": None, "capture_id": own, "folder": number, "site": site, "split": split},
        )
        for table, changed in zip(_TABLES, changes, strict=True):
            row = first[table] | changed
            database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", list(row.values()))


@contextlib.contextmanager
def opened(folder: Path) -> Iterator[sqlite3.Connection]:
    with contextlib.closing(sqlite3.connect(folder / "data" / "mob.sqlite3")) as database, database:
        database.row_factory = sqlite3.Row
        yield database


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=int, nargs="?", default=10_000)
    pages = parser.parse_args().pages
    fresh = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1)
    with tempfile.TemporaryDirectory() as temporary, fresh:
        folder = Path(temporary)
        write_data_set(DataSet("one", [first_page()]), "json", folder / "one.json")
        fresh.submit(run, folder, ["import", str(folder / "one.json"), "--collection", "pages"]).result()
        with opened(folder) as database:
            database.execute(
                "UPDATE repository_collection SET ground_truth = 'reference', reference_name = 'generated-0'"
            )
        fresh.submit(run, folder, ["releases", "add", "pages", "v1"]).result()
        for count in (pages // 10, pages):
            with opened(folder) as database:
                copy_rows(database, count)
            for name, (*options, out) in EXPORTS.items():
                seconds, peak = fresh.submit(run, folder, ["export", "pages", *options, str(folder / out)]).result()
                written = sum(path.stat().st_size for path in (folder / "out").rglob("*"))
                shutil.rmtree(folder / "out")
                report(f"export {name}, {count:,} pages: peak memory", peak, "MiB", at_most=300)
                report(f"export {name}, {count:,} pages: time", seconds, "CPU s")
                report(f"export {name}, {count:,} pages: size", written / 2**20, "MiB")


if __name__ == "__main__":
    main()
