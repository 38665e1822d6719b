"""A real MoB server for a benchmark, and a generated crowd to upload to it."""

import json
import random
import subprocess
import time
from collections.abc import Callable
from functools import cached_property
from typing import Any

import psutil
import requests

from pageseg.geometry import Block
from tests.support.server import Server

PAGE_SIZE = {"width": 1366, "height": 4000}
_LABELS = ("header", "nav", "article", "section", "aside", "footer")


class Site(Server):
    """It runs inside `with`. For another start, make another in the same folder."""

    start_seconds = 3600

    @cached_property
    def _usage(self) -> psutil.Process:
        return psutil.Process(self.process.pid)

    def cpu_seconds(self) -> float:
        return sum(self._usage.cpu_times()[:2])

    def mebibytes(self) -> float:
        return self._usage.memory_info().rss / 2**20

    def visit_milliseconds(self, path: str, visits: int, get: Callable[[str], requests.Response]) -> float:
        """The server's mean CPU time, after a first visit that does not count."""
        get(self.url + path).raise_for_status()
        before = self.cpu_seconds()
        for _ in range(visits):
            get(self.url + path).raise_for_status()
        return (self.cpu_seconds() - before) / visits * 1000

    def call(self, function: str, *arguments: object) -> Any:
        """Runs `module.function` of the benchmarks with Django set up, for however long it takes."""
        module, name = function.split(".")
        code = f"import json; from benchmarks.{module} import {name}; print(json.dumps({name}(*{arguments!r})))"
        shell = [*self.command, "manage", "shell", "--no-imports", "--command", code]
        return json.loads(subprocess.check_output(shell, env=self.environment))

    def tokens(self, prefix: str, count: int) -> list[str]:
        return self.mob("user", "add", *(f"{prefix}{number}" for number in range(count))).split()[1::2]

    def settled_best(self, capture: str) -> dict[str, Any]:
        while (best := requests.get(f"{self.url}/api/v1/captures/{capture}/best", timeout=60).json())["pending"]:
            time.sleep(0.2)
        return best


def generated_blocks(chance: random.Random, jitter: int = 8) -> list[Block]:
    """One person's 20 blocks of a page in two columns. Each edge is off by up to `jitter`, and one label in ten."""
    blocks = []
    for number in range(20):
        left, top = number % 2 * 683, number // 2 * 400
        a, b, c, d = (chance.randint(0, 2 * jitter) for _ in range(4))
        label = _LABELS[number % len(_LABELS)] if chance.random() < 0.9 else chance.choice(_LABELS)
        blocks.append(Block.from_edges(left + a, top + b, left + 683 - c, top + 400 - d, label))
    return blocks


def upload(session: requests.Session, site: Site, token: str, url: str, blocks: list[Block]) -> requests.Response:
    body = {"page": {"url": url, **PAGE_SIZE}, "granularity": 5, "blocks": [block.to_json() for block in blocks]}
    headers = {"Authorization": f"Bearer {token}"}
    return session.post(f"{site.url}/api/v1/segmentations", json=body, headers=headers, timeout=60)
