"""The real extension on a generated page of 5,000 px, with 3,000 nodes and 30 photographs.

Times are on the clock, from inside the browser, and in CPU time for a busy machine.
The arguments name the browsers: by default `chromium`, and `firefox` where MOB_GECKODRIVER is set.
"""

import contextlib
import io
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.reporting import report
from tests.support.extension.chromium import Chromium
from tests.support.extension.firefox import Firefox
from tests.support.extension.pages import COLOURS, KEYS, edge_error, news_page, painted_box
from tests.support.extension.stored import Stored
from tests.support.loopback_site import Site
from tests.support.server import Api, Server

RUNS = 3
_DRIVERS = ("node", "node-MainThread", "geckodriver")
# The popup closes itself once the editor is ready.
_PRESS_SEGMENT = """new Promise((resolve) => {
  const [pressed, close] = [performance.now(), window.close];
  window.close = () => { window.close = close; resolve(performance.now() - pressed); };
  document.querySelector(".primary.large").click();
})"""
_PRESS_AND_AWAIT_DIALOG = """new Promise((resolve) => {
  const pressed = performance.now();
  new MutationObserver((changes) => {
    if (changes.some(({addedNodes}) => addedNodes[0]?.localName === "dialog")) resolve(performance.now() - pressed);
  }).observe(document.querySelector(".mob-editor"), {childList: true});
  document.querySelector("%s").click();
})"""


def tall_page(site: Site, run: int) -> str:
    chance = np.random.default_rng(1)
    rows = []
    for number in range(30):
        photograph = io.BytesIO()
        grain = Image.fromarray(chance.integers(0, 200, (40, 80, 3), dtype=np.uint8))
        grain.resize((240, 120), Image.Resampling.BICUBIC).save(photograph, "JPEG")
        site.add(f"/{number}.jpg", photograph.getvalue(), "image/jpeg")
        links = " ".join(f"<a href='/{number}/{word}'>word{word}</a>" for word in range(48))
        rows.append(f"<section><img src='/{number}.jpg'><small>{links}</small></section>")
    style = "section { height: 150px; display: flex; gap: 9px; align-items: start } body { height: 5000px }"
    page = news_page(paragraphs=0, style=style + "header { position: sticky; top: 0 }")
    return site.add(f"/tall/{run}", page.replace("</article>", "".join(rows) + "</article>"))


@dataclass
class Run:
    ready_ms: float
    ready_cpu_ms: float
    sending_s: float
    sending_cpu_s: float
    error_px: float


def cpu_seconds() -> float:
    """Of the browser and the server, without the programs that drive them."""
    total = 0.0
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            total += sum(process.cpu_times()[:4]) if process.name() not in _DRIVERS else 0
    return total


def rest() -> None:
    """Waits until what came before has stopped using the CPU."""
    for _ in range(20):
        before = cpu_seconds()
        time.sleep(1)
        if cpu_seconds() - before < 0.025:
            return


def one_run(person: Any, api: Api, url: str) -> Run:
    person.visit(url)
    popup = person.click_toolbar()
    popup.shows("not in the repository yet")
    popup.shows("Segment this page")
    rest()
    before = cpu_seconds()
    ready = popup.evaluate(_PRESS_SEGMENT)
    ready_cpu = cpu_seconds() - before
    popup.evaluate("window.close()")
    person.settle_in()
    for tag, key in KEYS.items():
        person.pick(tag, key)
    rest()
    before = cpu_seconds()
    sending = 0.0
    for button in (".mob-send", "dialog .mob-primary"):
        sending += person.in_editor(_PRESS_AND_AWAIT_DIALOG % button) / 1000
    sending_cpu = cpu_seconds() - before
    stored = Stored(api, url)
    assert stored.capture["height"] == 5000, stored.capture
    painted = [painted_box(stored.pixels, COLOURS[tag]) for tag in KEYS]
    error = max(edge_error(block, box) for block, box in zip(stored.blocks, painted, strict=True))
    return Run(ready, ready_cpu * 1000, sending, sending_cpu, error)


def report_runs(name: str, runs: list[Run]) -> None:
    def median(field: str) -> float:
        return float(statistics.median(getattr(run, field) for run in runs))

    report(f"{name}: from the click to the editor", median("ready_ms"), "ms", at_most=300)
    report(f"{name}: the same", median("ready_cpu_ms"), "ms CPU")
    report(f"{name}: sending, without the time to confirm", median("sending_s"), "s", at_most=8)
    report(f"{name}: the same", median("sending_cpu_s"), "s CPU")
    report(f"{name}: a block's edge from its element's", max(run.error_px for run in runs), "px", at_most=1)


@contextlib.contextmanager
def launched(kind: str, scale: int, server: Server, folder: Path) -> Iterator[Any]:
    folder.mkdir()
    with sync_playwright() as playwright:
        if kind == "firefox":
            person: Any = Firefox(server, folder, 1366, 855, scale)
        else:
            person = Chromium(playwright, server, folder, 1366, 855, scale)
        try:
            yield person
        finally:
            person.quit()


def installed_browsers() -> list[str]:
    if os.environ.get("MOB_GECKODRIVER"):
        return ["chromium", "firefox"]
    print("Firefox is left out, because MOB_GECKODRIVER is not set. `source .ci/install` provides it.")
    return ["chromium"]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        (api,) = server.add_users("measurer")
        for kind in ("chromium", "firefox"):
            size = len(api.get(f"{server.url}/extension/{kind}.zip").content)
            report(f"{kind}.zip", size / 1000, "KB", at_most=300)
        for kind in sys.argv[1:] or installed_browsers():
            for scale in (1, 2):
                name = f"{kind} at scale {scale}"
                with contextlib.closing(Site()) as site, launched(kind, scale, server, Path(folder, name)) as person:
                    person.log_in("measurer")
                    runs = [one_run(person, api, tall_page(site, run)) for run in range(RUNS)]
                report_runs(name, runs)


if __name__ == "__main__":
    main()
