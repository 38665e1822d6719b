"""A production site of a given size for the scale benchmark. It needs Linux, PostgreSQL and Redis."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from benchmarks.site import Site
from tests.support.services import Postgres, Redis


@dataclass(frozen=True)
class ScaleSite:
    captures: int
    web: Site
    database_url: str
    session_key: str
    parts: dict[str, int]
    """The id of each server's first process."""

    def cpu_by_process(self, *parts: str) -> dict[int, float]:
        seconds = {}
        for part in parts:
            parent = self.parts[part]
            for pid in (parent, *map(int, Path(f"/proc/{parent}/task/{parent}/children").read_text().split())):
                with suppress(OSError):
                    # The process's CPU clock, as clock_getcpuclockid(3) gives it. psutil counts in steps of 10 ms.
                    seconds[pid] = time.clock_gettime(~pid << 3 | 2)
        return seconds

    def cpu_since(self, before: dict[int, float], *parts: str) -> float:
        return sum(seconds - before.get(pid, 0) for pid, seconds in self.cpu_by_process(*parts).items())


@contextmanager
def scale_site(captures: int) -> Iterator[ScaleSite]:
    # The first two are those of compose.yaml.
    options = ("shared_buffers=512MB", "random_page_cost=1.1", "max_wal_size=8GB")
    with (
        Postgres(*(f"--{option}" for option in options)) as postgres,
        Redis() as redis,
        tempfile.TemporaryDirectory() as folder,
        Site(folder, DATABASE_URL=postgres.url, REDIS_URL=redis.url, MOB_LOG_LEVEL="warning") as web,
    ):
        session_key = web.call("scale_data.fill", captures)
        parts = {"web": web.process.pid, "postgres": postgres.process.pid, "redis": redis.process.pid}
        yield ScaleSite(captures, web, postgres.url, session_key, parts)
