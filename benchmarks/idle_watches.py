"""What 10,000 watched pages cost an embedded server between checks. The pages are generated, and never fetched."""

import tempfile
import time

import requests

from benchmarks import process_tree
from benchmarks.reporting import report
from benchmarks.site import Site

PAGES = 10_000
_SETTLING_SECONDS, _SECONDS = 10, 60
_CASES = {
    "watch_collection": "in one watch",
    "watch_pages": "each in a watch of its own",
    "hold_back": "on sites that ask for a pause",
}


def idle_percent(site: Site) -> float:
    """Of one core, for all its processes, with every sweep and poll."""
    requests.get(site.url, timeout=60).raise_for_status()
    time.sleep(_SETTLING_SECONDS)
    before, start = process_tree.cpu_seconds(site.process.pid), time.monotonic()
    time.sleep(_SECONDS)
    return 100 * (process_tree.cpu_seconds(site.process.pid) - before) / (time.monotonic() - start)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with Site(folder) as site:
            report("Idle, with nothing watched", idle_percent(site), "% CPU")
        for step, how in _CASES.items():
            if seconds := site.call(f"watched_pages.{step}", PAGES):
                report(f"Starting a watch of a collection of {PAGES:,} pages", seconds, "CPU s")
            with Site(folder) as site:
                report(f"Idle, with {PAGES:,} watched pages {how}", idle_percent(site), "% CPU", at_most=1)
            assert site.call("watched_pages.count_unchecked") == PAGES


if __name__ == "__main__":
    main()
