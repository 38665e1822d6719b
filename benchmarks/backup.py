"""`mob backup` and `mob restore` on generated embedded sites, of a usual size and of ten times that (Linux)."""

import tempfile
import time
from pathlib import Path

from benchmarks.process_tree import measure_mob
from benchmarks.reporting import report
from benchmarks.site import Site

SIZES = (1_000, 10_000)


def measure(pages: int, folder: Path) -> None:
    archive = folder / "site.zip"
    old, new = (Site(folder / name, MOB_S3_BUCKET="") for name in ("old", "new"))
    old.mob("manage", "migrate")
    old.call("site_contents.pages_to_back_up", pages)
    for command, site in (("backup", old), ("restore", new)):
        start = time.perf_counter()
        _, seconds, memory = measure_mob(command, str(archive), environment=site.environment)
        report(f"{pages:,} pages: {command}", seconds, "CPU s")
        report(f"{pages:,} pages: {command}, by the clock", time.perf_counter() - start, "s")
        report(f"{pages:,} pages: {command}, peak memory", memory, "MiB")
    report(f"{pages:,} pages: the file", archive.stat().st_size / 2**20, "MiB")


def main() -> None:
    for pages in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            measure(pages, Path(folder))


if __name__ == "__main__":
    main()
