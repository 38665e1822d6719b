"""Whether captures of real pages are true, offline: `python -m benchmarks.capture_truth [OFFSET]`.

It takes 100 pages of `main-content/`, evenly spread from the one at OFFSET, and every page of `landmarks/`.
"""

import gzip
import io
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Browser as PlainBrowser
from playwright.sync_api import Error, Route, sync_playwright

from benchmarks.reporting import data_folder, report
from pageseg import Block, Browser, InputError, Layout, load_source
from pageseg.chromium import launch_options
from pageseg.content import nodes_inside
from pageseg.files.archive import UTF8_HTML
from pageseg.files.html_text import decode_html
from pageseg.view import WINDOWS

WIDTH, HEIGHT = WINDOWS["desktop"]
PAGES = 100
ADDRESS = "http://plain.invalid/page.html"
# Two pictures are equal unless more than this share of their pixels differ by more than a smoothed edge does.
DIFFERENT_SHARE, EDGE_LEVELS = 0.001, 32


@dataclass(frozen=True)
class Result:
    is_first_screen_equal: bool
    is_replay_equal: bool
    texts: int
    lost_texts: int
    time_ratio: float


def different_share(first: bytes, second: bytes, height: int | None = None) -> float:
    Image.MAX_IMAGE_PIXELS = None
    one, other = (np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))[:height, :WIDTH] for png in (first, second))
    if one.shape != other.shape:
        return 1
    return float((np.maximum(one, other) - np.minimum(one, other) > EDGE_LEVELS).any(axis=2).mean())


def count_lost_texts(layout: Layout) -> int:
    """The texts that are not in the block with their element's box."""
    lost = 0
    for parent in {node.parent for node in layout.nodes if node.is_text} - {-1}:
        element = layout.nodes[parent]
        held = nodes_inside(layout, Block(element.x, element.y, element.width, element.height))
        lost += np.isin([at for at in layout.children[parent] if layout.nodes[at].is_text], held, invert=True).sum()
    return int(lost)


def plain_chromium(chromium: PlainBrowser, html: str) -> tuple[bytes, float]:
    """The first screen, and the time to load the page and take Playwright's full-page screenshot."""

    def answer(route: Route) -> None:
        route.fulfill(body=html, content_type=UTF8_HTML) if route.request.url == ADDRESS else route.abort()

    start = time.perf_counter()
    page = chromium.new_page(viewport={"width": WIDTH, "height": HEIGHT}, offline=True)
    try:
        page.route("**", answer)
        page.goto(ADDRESS)
        loaded = time.perf_counter()
        # A field with `autofocus` scrolls the page.
        page.evaluate("scrollTo({top: 0, left: 0, behavior: 'instant'})")
        first_screen = page.screenshot(animations="disabled")
        not_counted = time.perf_counter() - loaded
        page.screenshot(full_page=True)
    finally:
        page.close()
    return first_screen, time.perf_counter() - start - not_counted


def measure(file: Path, chromium: PlainBrowser, browser: Browser, folder: Path) -> Result:
    data = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
    page, archive = folder / "page.html", folder / "page.warc.gz"
    page.write_bytes(data)
    first_screen, plain_seconds = plain_chromium(chromium, decode_html(data))
    start = time.perf_counter()
    captured = load_source(page, offline=True, browser=browser)
    seconds = time.perf_counter() - start
    assert captured.screenshot and captured.warc and captured.layout  # noqa: PT018
    archive.write_bytes(captured.warc)
    replayed = different_share(captured.screenshot, load_source(archive, browser=browser).screenshot or b"")
    first = different_share(first_screen, captured.screenshot, HEIGHT)
    if first > DIFFERENT_SHARE:
        with_dialogs = load_source(page, offline=True, keep_cookie_dialogs=True, browser=browser)
        first = different_share(first_screen, with_dialogs.screenshot or b"", HEIGHT)
    lost = count_lost_texts(captured.layout)
    if max(first, replayed) > DIFFERENT_SHARE or lost:
        print(
            f"  {file.name}: {first:.2%} of the first screen and {replayed:.2%} of the replay differ, {lost} texts lost"
        )
    texts = sum(node.is_text for node in captured.layout.nodes)
    return Result(first <= DIFFERENT_SHARE, replayed <= DIFFERENT_SHARE, texts, lost, seconds / plain_seconds)


def summarise(name: str, results: list[Result], pages: int) -> None:
    """A page that could not be measured counts as wrong."""
    first_screens = sum(result.is_first_screen_equal for result in results)
    report(f"{name}: first screens equal, of {pages}", 100 * first_screens / pages, "%", at_least=99)
    report(f"{name}: replays equal", 100 * sum(result.is_replay_equal for result in results) / pages, "%", at_least=99)
    texts, lost = sum(result.texts for result in results), sum(result.lost_texts for result in results)
    report(f"{name}: texts outside their element's block, of {texts:,}", lost, at_most=0)
    ratios = [result.time_ratio for result in results]
    report(f"{name}: time / bare Playwright's, median", statistics.median(ratios), "×", at_most=2)
    report(f"{name}: the same, 95th percentile", float(np.percentile(ratios, 95)), "×")


def main() -> None:
    offset = int(sys.argv[1]) if len(sys.argv) > 1 else 7
    current = sorted(data_folder("main-content").glob("*.html.gz"))
    samples = {
        "main-content": current[offset :: len(current) // PAGES][:PAGES],
        "landmarks": sorted(data_folder("landmarks").glob("*.html")),
    }
    with sync_playwright() as playwright, Browser() as browser, tempfile.TemporaryDirectory() as folder:
        options = launch_options()
        # Hints such as `preconnect` pass by the routes.
        options["args"].append("--host-resolver-rules=MAP * ~NOTFOUND")
        chromium = playwright.chromium.launch(**options)
        for name, files in samples.items():
            results = []
            for file in files:
                try:
                    results.append(measure(file, chromium, browser, Path(folder)))
                except (InputError, Error) as error:
                    print(f"  {file.name}: {error}")
            summarise(name, results, len(files))
        chromium.close()


if __name__ == "__main__":
    main()
