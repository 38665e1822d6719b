"""`mob backup` and `mob restore` on generated embedded sites, of a usual size and of ten times that (Linux)."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.reporting import ROOT, report
from benchmarks.site import MOB

SIZES = (1_000, 10_000)

# Five people on each page. Random bytes stand for a screenshot, which is as hard to compress.
_FILL = """
import json, random
from django.db import transaction
from accounts.models import User
from benchmarks.site import PAGE_SIZE, generated_blocks
from repository.files import store
from repository.models import Capture, Collection, Page
from segmentations.models import Segmentation
chance, collection = random.Random(1), Collection.objects.get(slug="default")
ballots = [[block.to_json() for block in generated_blocks(chance)] for _ in range(50)]
def layout(page):
    return store(json.dumps([page.url, ballots[:8]]).encode(), ".json")
with transaction.atomic():
    people = User.objects.bulk_create(User(username=f"generated{{n}}") for n in range(5))
    pages = [Page(collection=collection, url=f"https://example.org/{{n}}", key=str(n)) for n in range({pages})]
    captures = Capture.objects.bulk_create(
        Capture(page=page, screenshot=store(chance.randbytes(50_000), ".png"), layout=layout(page),
                origin="import", **PAGE_SIZE)
        for page in Page.objects.bulk_create(pages)
    )
    Segmentation.objects.bulk_create(
        (Segmentation(capture=capture, author=person, granularity=5, blocks=chance.choice(ballots))
         for capture in captures for person in people),
        batch_size=500,
    )
"""


def run_mob(data: Path, *arguments: str) -> tuple[float, float]:
    """Gives the command's CPU seconds, and its peak memory in MiB."""
    inherited = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "MOB_S3_BUCKET")}
    environment = {**inherited, "PYTHONPATH": str(ROOT), "MOB_DATA": str(data)}
    with subprocess.Popen([*MOB, *arguments], env=environment) as command:
        _, status, usage = os.wait4(command.pid, 0)
    if status:
        sys.exit(f"mob {arguments[0]} failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def measure(pages: int, folder: Path) -> None:
    archive = folder / "site.zip"
    run_mob(folder / "old", "manage", "migrate", "--verbosity", "0")
    run_mob(folder / "old", "manage", "shell", "--no-imports", "--command", _FILL.format(pages=pages))
    for command, site in (("backup", "old"), ("restore", "new")):
        start = time.perf_counter()
        seconds, memory = run_mob(folder / site, command, str(archive))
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
