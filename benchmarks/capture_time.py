"""A capture's time against Playwright's bare load and full-page screenshot, page by page in one run.

The real pages are served from their archives on loopback, so that no network delay hides the capture's own cost.
"""

import os
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.server import ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import sync_playwright

from benchmarks.process_tree import cpu_seconds
from benchmarks.reporting import data_folder, report
from pageseg.capture.replay_addresses import rewrite
from pageseg.chromium import launch_options
from pageseg.files import mhtml
from pageseg.files.archive import Archive
from pageseg.sources import Browser, load_source
from tests.support.loopback_site import Site

EVERY_NTH_PAGE = int(sys.argv[1]) if len(sys.argv) > 1 else 10
# The data's pages have no scripts. With one, a page is scrolled through as pages in the wild are.
SCRIPT = b"<script>addEventListener('scroll', () => document.title = scrollY)</script>"


@contextmanager
def served(archive: Archive, suffix: bytes) -> Iterator[str]:
    addresses = set()

    def locate(url: str) -> str:
        addresses.add(url)
        return f"/{quote(url, safe='')}"

    start = locate(archive.url)
    ready = {resource.url: rewrite(resource, archive, locate) for resource in archive.resources}
    ThreadingHTTPServer.request_queue_size = 64
    with closing(Site()) as site:
        for url in addresses:
            if found := archive.find(url):
                local = ready[found.url]
                site.add(f"/{url}", local.body + (suffix if found.url == archive.url else b""), local.content_type)
        yield site.url(start)


def seconds(work: Callable[[str], object], url: str) -> tuple[float, float]:
    """On the clock, and of CPU in every process."""
    cpu, start = cpu_seconds(os.getpid()), time.perf_counter()
    work(url)
    return time.perf_counter() - start, cpu_seconds(os.getpid()) - cpu


@contextmanager
def address_of(file: Path, kind: str) -> Iterator[str]:
    if kind == "MHTML file":
        yield file.as_uri()
    else:
        with served(mhtml.read(file.read_bytes()), b"" if kind == "URL" else SCRIPT) as url:
            yield url


def compare(kind: str, bare: list[tuple[float, float]], captured: list[tuple[float, float]]) -> None:
    for at, (measure, target) in enumerate((("time", 2), ("CPU time", None))):
        ratios = [ours[at] / theirs[at] for ours, theirs in zip(captured, bare, strict=True)]
        report(f"{kind}: {measure} of a capture, median", statistics.median(ours[at] for ours in captured), "s")
        report(f"{kind}: {measure} / bare, median of {len(ratios)}", statistics.median(ratios), "×", at_most=target)


def main() -> None:
    files = sorted(data_folder("segmentation").glob("*/page.mhtml"))[::EVERY_NTH_PAGE]
    with sync_playwright() as playwright, Browser() as browser:
        chromium = playwright.chromium.launch(**launch_options())

        def bare(url: str) -> None:
            page = chromium.new_page(viewport={"width": 1366, "height": 768})
            page.goto(url)
            page.screenshot(full_page=True)
            page.close()

        def capture(url: str) -> None:
            load_source(url, browser=browser)

        for warm_up in (bare, capture):
            warm_up(files[0].as_uri())
        for kind in ("URL", "URL with a script", "MHTML file"):
            bare_times, capture_times = [], []
            for file in files:
                with address_of(file, kind) as url:
                    bare_times.append(seconds(bare, url))
                    capture_times.append(seconds(capture, url))
            compare(kind, bare_times, capture_times)
        chromium.close()


if __name__ == "__main__":
    main()
