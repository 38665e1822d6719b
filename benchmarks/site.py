"""A real MoB server for a benchmark, and a generated crowd to upload to it."""

import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
import requests

from benchmarks.reporting import ROOT
from pageseg.geometry import Block

MOB = (sys.executable, "-m", "mob")
PAGE_SIZE = {"width": 1366, "height": 4000}
_LABELS = ("header", "nav", "article", "section", "aside", "footer")


@dataclass(frozen=True)
class Site:
    url: str
    process: psutil.Process
    environment: dict[str, str]

    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system

    def mob(self, *arguments: str) -> str:
        return subprocess.run(
            [*MOB, *arguments], env=self.environment, check=True, capture_output=True, text=True
        ).stdout

    def tokens(self, prefix: str, count: int) -> list[str]:
        return self.mob("user", "add", *(f"{prefix}{number}" for number in range(count))).split()[1::2]

    def settled_best(self, capture: str) -> dict[str, Any]:
        while (best := requests.get(f"{self.url}/api/v1/captures/{capture}/best", timeout=60).json())["pending"]:
            time.sleep(0.2)
        return best


@contextmanager
def running_site(data_folder: str, *arguments: str, **variables: str) -> Iterator[Site]:
    inherited = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
    environment = {**inherited, "PYTHONPATH": str(ROOT), "MOB_DATA": data_folder, **variables}
    with tempfile.NamedTemporaryFile("r") as log, Path(log.name).open("w") as output:
        server = subprocess.Popen([*MOB, "serve", "--port", "0", *arguments], env=environment, stdout=output)
        try:
            printed = ""
            while not (address := re.search(r"MoB is at (\S+)/ ", printed)):
                if server.poll() is not None:
                    sys.exit("The server did not start.")
                time.sleep(0.05)
                printed += log.read()
            yield Site(address[1], psutil.Process(server.pid), environment)
        finally:
            server.terminate()
            server.wait()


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
