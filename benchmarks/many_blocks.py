"""Five people's uploads of 500 and of 5,000 blocks to the embedded server, with all the work that they set off.

Each page is in a campaign, and has its majority, fusion, weighted vote, agreement and search entry kept current.
Name shapes as arguments to measure others than the usual three, or `all`.
"""

import contextlib
import random
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import requests

from benchmarks.many_block_pages import PEOPLE, SHAPES
from benchmarks.reporting import report
from benchmarks.site import Site, generated_blocks, upload
from tests.support.server import Api

_FEW, _MANY = 500, 5_000
_USUAL = (("grid", True), ("thin rows", False), ("disagreement", False))
_FUSIONS_AT_ONCE = 3
_METHODS = ("majority", "fusion", "weighted")

_UNFINISHED = """
    SELECT 1 FROM segmentations_best WHERE due_at IS NOT NULL
    UNION ALL SELECT 1 FROM evaluation_captureagreement WHERE due_at IS NOT NULL
    UNION ALL SELECT 1 FROM campaigns_learning WHERE counted < requested
    UNION ALL SELECT 1 FROM search_staleentry
    UNION ALL SELECT 1 FROM jobs_job WHERE state IN ('queued', 'running')
"""
# Agreement, search and learning wait for further changes, which would only make this benchmark long.
_END_WAITS = """
    UPDATE evaluation_captureagreement SET due_at = '2000-01-01' WHERE due_at > '2000-01-01';
    UPDATE jobs_job SET not_before = '2000-01-01' WHERE state = 'queued';
    UPDATE campaigns_learning SET rests_until = NULL WHERE rests_until IS NOT NULL;
"""


class Pages:
    def __init__(self, site: Site, database: sqlite3.Connection) -> None:
        self.site, self.database, self.tokens = site, database, site.tokens("person", PEOPLE)

    def send(self, capture: str, shape: str, count: int) -> None:
        for person, token in enumerate(self.tokens):
            blocks = [block.to_json() for block in SHAPES[shape](count, person)]
            body = {"capture": capture, "granularity": 0, "blocks": blocks}
            Api(self.site, token).post("segmentations", json=body, timeout=300).raise_for_status()

    def best(self, capture: str, method: str) -> requests.Response:
        return Api(self.site, self.tokens[0]).get(f"captures/{capture}/best?method={method}", timeout=300)

    def has(self, query: str) -> bool:
        return bool(self.database.execute(query).fetchall())

    def settle(self) -> None:
        while self.has(_UNFINISHED):
            if not self.has("SELECT 1 FROM segmentations_best WHERE due_at IS NOT NULL"):
                self.database.executescript(_END_WAITS)
            time.sleep(0.2)

    def cost(self, capture: str, shape: str, count: int) -> float:
        before = self.site.cpu_seconds()
        self.send(capture, shape, count)
        for method in _METHODS:
            self.best(capture, method).raise_for_status()
        self.settle()
        seconds = self.site.cpu_seconds() - before
        for method in _METHODS:
            best = self.best(capture, method).json()
            assert (best["contributors"], best["pending"], best.get("error")) == (PEOPLE, False, None), method
        return seconds

    def small_majority_waits(self) -> Iterator[tuple[float, float]]:
        """From an upload's start until its page's majority counts it: by the clock, and by the server's CPU."""
        chance, session = random.Random(1), requests.Session()
        while True:
            start, before = time.monotonic(), self.site.cpu_seconds()
            sent = upload(session, self.site, self.tokens[0], "https://small.example/", generated_blocks(chance))
            while self.best(sent.json()["capture"], "majority").json()["pending"]:
                time.sleep(0.05)
            yield time.monotonic() - start, self.site.cpu_seconds() - before
            time.sleep(0.2)


def measure_waiting(pages: Pages, captures: list[str]) -> None:
    def fuse(capture: str) -> None:
        pages.send(capture, "grid", _MANY)
        pages.best(capture, "fusion").raise_for_status()

    waits = []
    with ThreadPoolExecutor(len(captures)) as pool:
        senders = [pool.submit(fuse, capture) for capture in captures]
        for wait in pages.small_majority_waits():
            waits.append(wait)
            is_sent = all(sender.done() and not sender.result() for sender in senders)
            if is_sent and not pages.has("SELECT 1 FROM segmentations_best WHERE due_at IS NOT NULL"):
                break
    name = f"A small page's majority beside {len(captures)} such fusions"
    seconds, cpu_seconds = zip(*waits, strict=True)
    report(f"{name}: median of {len(waits)}", statistics.median(seconds), "s")
    report(f"{name}: longest", max(seconds), "s", at_most=2)
    report(f"{name}: longest, in server time", max(cpu_seconds), "CPU s")


def main(names: list[str]) -> None:
    chosen = [(shape, layout) for shape in (SHAPES if names == ["all"] else names) for layout in (False, True)]
    cases = chosen or _USUAL
    wanted = [
        ("grid", True, 50, True),
        *((shape, has_layout, count, True) for shape, has_layout in cases for count in (_FEW, _MANY)),
        *[("grid", False, _MANY, False)] * _FUSIONS_AT_ONCE,
    ]
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(folder) as site,
        contextlib.closing(sqlite3.connect(Path(folder, "data", "mob.sqlite3"), timeout=60)) as database,
    ):
        pages = Pages(site, database)
        captures = iter(site.call("site_contents.pages_of_many_blocks", wanted))
        # The first page pays for the imports.
        pages.cost(next(captures), "grid", 50)
        for shape, has_layout in cases:
            name = f"{shape}, {'with' if has_layout else 'without'} a layout"
            few, many = (pages.cost(next(captures), shape, count) for count in (_FEW, _MANY))
            report(f"{name}: {PEOPLE} × {_FEW:,} blocks", few, "CPU s")
            report(f"{name}: {PEOPLE} × {_MANY:,} blocks", many, "CPU s")
            report(f"{name}: ten times the blocks cost", many / few, "times", at_most=15)
        measure_waiting(pages, list(captures))


if __name__ == "__main__":
    main(sys.argv[1:])
