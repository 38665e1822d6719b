"""The time of a hover on a page of 20,000 nodes, and on one ten times as large."""

import random
import statistics
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from benchmarks.reporting import report
from pageseg.chromium import launch_options
from tests.support.editor import layout_of, open_core

WIDTH, HEIGHT = 1366, 20_000
HOVERS = 200
_NODES_IN_A_CARD = 10
_CARDS_IN_A_ROW = 10
_NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def generated_layout(nodes: int) -> dict[str, Any]:
    """Rows of cards, each a nest of elements."""
    rows = nodes // (_NODES_IN_A_CARD * _CARDS_IN_A_ROW)
    width, height = WIDTH // _CARDS_IN_A_ROW, HEIGHT // rows

    def card(x: int, y: int, depth: int) -> tuple[Any, ...]:
        inner = [card(x, y, depth + 1)] if depth + 1 < _NODES_IN_A_CARD else []
        return ("DIV", x + depth * 2, y, width - depth * 4, height, *inner)

    def row(y: int) -> tuple[Any, ...]:
        return ("SECTION", 0, y, WIDTH, height, *(card(column * width, y, 0) for column in range(_CARDS_IN_A_ROW)))

    return layout_of(WIDTH, HEIGHT, *(row(index * height) for index in range(rows)))


def hover_times(browser: Browser, nodes: int, screenshot: Path) -> list[float]:
    """The main thread's CPU time in ms, from each real mouse move to its painted frame, with 40 blocks drawn."""
    tab = browser.new_page(viewport={"width": 1366, "height": 768})
    blocks = [{"x": 0, "y": 1000 + row * 400, "width": WIDTH, "height": 400, "label": "nav"} for row in range(40)]
    capture = {"width": WIDTH, "height": HEIGHT, "layout": generated_layout(nodes)}
    editor = open_core(tab, capture, screenshot, blocks=blocks)
    tab.wait_for_function("document.querySelector('.mob-sheet img').complete")
    session = tab.context.new_cdp_session(tab)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    chance, times, highlights = random.Random(0), [], set()
    for _ in range(HOVERS):
        before = spent()
        tab.mouse.move(chance.uniform(20, 960), chance.uniform(20, 600))
        tab.evaluate(_NEXT_FRAME)
        times.append(spent() - before)
        highlights.add(editor.highlight)
    assert len(highlights) > HOVERS / 4, "the highlight did not follow the mouse"
    tab.close()
    return times


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        playwright.chromium.launch(**launch_options()) as browser,
    ):
        screenshot = Path(folder) / "screenshot.png"
        Image.linear_gradient("L").resize((WIDTH, HEIGHT)).save(screenshot)
        for nodes, target in ((20_000, 16), (200_000, None)):
            times = hover_times(browser, nodes, screenshot)
            report(f"Hover on {nodes:,} nodes, median", statistics.median(times), "ms", at_most=target)
            report(
                f"Hover on {nodes:,} nodes, 95th percentile",
                statistics.quantiles(times, n=20)[-1],
                "ms",
                at_most=target,
            )


if __name__ == "__main__":
    main()
