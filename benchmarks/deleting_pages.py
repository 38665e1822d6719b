"""Deleting many generated pages on the embedded server: `python -m benchmarks.deleting_pages [PAGES]`.

Each page has two files of its own, three people's segmentations and their best one.
"""

import sys
import tempfile
import time
from pathlib import Path

from benchmarks.reporting import report
from benchmarks.site import Site


def measure(site: Site, store: Path, pages: int) -> None:
    (api,) = site.add_users("boss", role="admin")
    start, memory, seen = time.monotonic(), 0.0, set()
    job = api.delete("collections/large?confirm=large").json()
    while job["state"] != "done":
        assert job["state"] != "failed", job
        time.sleep(0.1)
        memory = max(memory, site.mebibytes())
        job = api.get(f"jobs/{job['id']}").json()
        seen.add(job["done"])
    ended = time.monotonic()
    while any(store.glob("??/*")):
        time.sleep(0.1)
        memory = max(memory, site.mebibytes())
    report(f"Deleting {pages:,} pages", ended - start, "s")
    report("Steps of progress seen", len(seen), at_least=10)
    report("From the job's end until the last file is gone", time.monotonic() - ended, "s", at_most=60)
    report("The server's peak memory", memory, "MiB", at_most=300)


def main() -> None:
    pages = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    with tempfile.TemporaryDirectory() as folder:
        with Site(folder) as site:
            pass
        site.call("site_contents.pages_to_delete", pages)
        store = Path(folder, "data", "files")
        assert any(store.glob("??/*"))
        with Site(folder) as site:
            measure(site, store, pages)


if __name__ == "__main__":
    main()
