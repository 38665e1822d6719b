"""Waiting for a site's work, with a bar."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from tqdm import tqdm

from pageseg.client.address import route
from pageseg.client.connection import Connection
from pageseg.client.errors import JobFailed, WaitTimeout
from pageseg.client.records import Job, read

_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 2


@dataclass(frozen=True)
class Waiter:
    connection: Connection
    shows_bars: bool | None
    """With None, in a terminal and in a notebook."""
    timeout: float | None

    def bar(self, title: str, items: Iterable[Any] | None = None, **options: Any) -> "tqdm[Any]":
        # The plain bar, because tqdm's own for notebooks warns where ipywidgets is missing.
        in_notebook = "ipykernel" in sys.modules
        shown = self.shows_bars if self.shows_bars is not None else in_notebook or None
        options = {"unit": " pages", "leave": in_notebook, **options}
        return tqdm(items, desc=title, disable=None if shown is None else not shown, **options)

    def polls(self, too_late: Callable[[str], WaitTimeout]) -> Iterator[None]:
        """Once at once, and then after growing pauses until the time is up."""
        began, pause = time.monotonic(), _FIRST_PAUSE
        while True:
            yield
            if self.timeout is not None:
                if (left := self.timeout - (time.monotonic() - began)) <= 0:
                    raise too_late(f"{self.timeout:g} s")
                pause = min(pause, left)
            time.sleep(pause)
            pause = min(pause * 1.5, _LONGEST_PAUSE)

    def finish(self, job_id: str, title: str) -> Job:
        def too_late(limit: str) -> WaitTimeout:
            cause = "No worker has taken it up" if job.state == "queued" else "It still runs"
            remedy = f'The site keeps the job: wait("{job_id}") waits again.'
            return WaitTimeout(f"{title} has not ended after {limit}. {cause}. {remedy}", job_id)

        with self.bar(title) as bar:
            for _ in self.polls(too_late):
                job = read(Job, self.connection.get(route("jobs", job_id)))
                bar.total = job.total or None
                bar.n = max(job.done, job.total) if job.state == "done" else job.done
                bar.refresh()
                if job.state in ("done", "failed"):
                    break
        if job.state == "failed":
            raise JobFailed(f"{title} failed. {job.error}", job.id)
        return job
