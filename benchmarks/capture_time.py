"""A capture's time against Playwright's bare load and full-page screenshot, page by page in one run.

The real pages are served from their archives on loopback, so that no network delay hides the capture's own cost.
"""

import statistics
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, unquote

from playwright.sync_api import sync_playwright

from benchmarks.reporting import data_folder, report
from pageseg.capture import mhtml
from pageseg.capture.archive import Archive, Resource
from pageseg.capture.rewriting import rewrite
from pageseg.chromium import launch_options
from pageseg.sources import Browser, load_source

EVERY_NTH_PAGE = int(sys.argv[1]) if len(sys.argv) > 1 else 3
# The data's pages have no scripts. With one, a page is scrolled through as pages in the wild are.
SCRIPT = b"<script>addEventListener('scroll', () => document.title = scrollY)</script>"


@contextmanager
def served(archive: Archive, suffix: bytes) -> Iterator[str]:
    def local(resource: Resource) -> Resource:
        return rewrite(resource, archive, lambda url: f"/{quote(url, safe='')}")

    ready = {resource.url: local(resource) for resource in archive.resources}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            found = archive.find(unquote(self.path[1:]))
            self.send_response(200 if found else 404)
            self.send_header("Content-Type", ready[found.url].content_type if found else "text/plain")
            self.end_headers()
            if found:
                self.wfile.write(ready[found.url].body + (suffix if found.url == archive.url else b""))

        def log_message(self, *_: object) -> None:
            pass

    ThreadingHTTPServer.request_queue_size = 64
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{quote(archive.url, safe='')}"
        server.shutdown()


def seconds(work: Callable[[str], object], url: str) -> float:
    start = time.perf_counter()
    work(url)
    return time.perf_counter() - start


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
        times: dict[str, list[tuple[float, float]]] = {"URL": [], "URL with a script": [], "MHTML file": []}
        for file in files:
            archive = mhtml.read(file.read_bytes())
            for kind, suffix in (("URL", b""), ("URL with a script", SCRIPT)):
                with served(archive, suffix) as url:
                    times[kind].append((seconds(bare, url), seconds(capture, url)))
            times["MHTML file"].append((seconds(bare, file.as_uri()), seconds(capture, file.as_uri())))
        chromium.close()
    for kind, pairs in times.items():
        report(f"{kind}: bare Playwright, median of {len(pairs)}", statistics.median(a for a, _ in pairs), "s")
        report(f"{kind}: capture, median", statistics.median(b for _, b in pairs), "s")
        report(f"{kind}: capture / bare, median", statistics.median(b / a for a, b in pairs), "×", at_most=2)


if __name__ == "__main__":
    main()
