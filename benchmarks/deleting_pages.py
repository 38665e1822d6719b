"""Deleting many generated pages on the embedded server: `python -m benchmarks.deleting_pages [PAGES]`.

Each page has two files of its own, three people's segmentations and their best one.
"""

import sys
import tempfile
import time
from pathlib import Path

import requests

from benchmarks.reporting import report
from benchmarks.site import Site, running_site

_FILL = """
import random
from django.db import transaction
from accounts.users import add_user
from benchmarks.site import PAGE_SIZE, generated_blocks
from repository import files
from repository.captures import StoredSnapshot, add_capture
from repository.named_collections import get_or_add_collection
from repository.pages import get_or_add_page
blocks = [block.to_json() for block in generated_blocks(random.Random(1))]
collection, people = get_or_add_collection("large")[0], [add_user(name) for name in "abc"]
for number in range({pages}):
    with transaction.atomic():
        parts = dict(screenshot=files.store(b"%d" % number, ".png"), warc=files.store(b"%d" % number, ".warc.gz"))
        page = get_or_add_page(collection, url=f"https://example.org/{{number}}", title=f"Generated page {{number}}")
        stored = StoredSnapshot(**PAGE_SIZE, title="", parts=parts, layout_is_bare=False, notes=[])
        capture = add_capture(page, stored, "import", None)
        for person in people:
            capture.segmentations.create(author=person, granularity=5, blocks=blocks, score=20, support=20)
        capture.bests.create(granularity=5, method="majority", blocks=blocks, contributors=3, computed=1)
"""


def measure(site: Site, store: Path, pages: int) -> None:
    session = requests.Session()
    session.headers["Authorization"] = f"Bearer {site.mob('user', 'add', 'boss', '--role', 'admin').split()[-1]}"
    start, memory, seen = time.monotonic(), 0, set()
    job = session.delete(f"{site.url}/api/v1/collections/large?confirm=large").json()
    while job["state"] != "done":
        assert job["state"] != "failed", job
        time.sleep(0.1)
        memory = max(memory, site.process.memory_info().rss)
        job = session.get(f"{site.url}/api/v1/jobs/{job['id']}").json()
        seen.add(job["done"])
    ended = time.monotonic()
    while any(store.glob("??/*")):
        time.sleep(0.1)
        memory = max(memory, site.process.memory_info().rss)
    report(f"Deleting {pages:,} pages", ended - start, "s")
    report("Steps of progress seen", len(seen), at_least=10)
    report("From the job's end until the last file is gone", time.monotonic() - ended, "s", at_most=60)
    report("The server's peak memory", memory / 2**20, "MiB", at_most=300)


def main() -> None:
    pages = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    with tempfile.TemporaryDirectory() as folder:
        with running_site(folder) as site:
            pass
        site.mob("manage", "shell", "--no-imports", "--command", _FILL.format(pages=pages))
        store = Path(folder, "files")
        assert any(store.glob("??/*"))
        with running_site(folder) as site:
            measure(site, store, pages)


if __name__ == "__main__":
    main()
