"""What `mob crawl` says while it runs: a bar on a terminal, and elsewhere a line now and then."""

import sys
import time
from typing import Self

from tqdm import tqdm

from pageseg.addresses import origin_of
from pageseg.crawler.file_frontier import FileFrontier
from pageseg.crawler.step import Pause, Step

_SECONDS_BETWEEN_COUNTS = 0.5
_SECONDS_BETWEEN_LINES = 30


class CrawlProgress:
    """A context manager, and the onlooker of a crawl."""

    def __init__(self) -> None:
        self.pages = 0
        self._bar = tqdm(unit=" pages", disable=None, leave=False)
        self._counted_at = self._said_at = time.monotonic()
        self._last_reason = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.close()

    def began(self, frontier: FileFrontier, pages: int) -> None:
        self._frontier, self.pages = frontier, pages
        if pages:
            self._say(f"Resuming. {self._state()}")
            self._bar.n = self._bar.last_print_n = self._bar.initial = pages

    def stepped(self, step: Step, pages: int) -> None:
        self._bar.update(pages - self.pages)
        self.pages = pages
        for note in step.snapshot.notes if step.snapshot else ():
            self._say(f"Note: {step.address}: {note}")
        now = time.monotonic()
        if self._bar.disable and now - self._said_at >= _SECONDS_BETWEEN_LINES:
            self._say(self._state())
        elif not self._bar.disable and now - self._counted_at >= _SECONDS_BETWEEN_COUNTS:
            self._counted_at = now
            self._bar.set_postfix_str(f"{self._frontier.waiting():,} waiting")

    def paused(self, pause: Pause, reason: str) -> None:
        words = f"Pausing for {max(1, round(pause.seconds)):,} s: {origin_of(pause.url)} {reason}."
        self._bar.set_postfix_str(words)
        # A Crawl-delay pauses before every request.
        if reason != self._last_reason or time.monotonic() + pause.seconds - self._said_at >= _SECONDS_BETWEEN_LINES:
            self._say(f"{words} {self._state()}")
        self._last_reason = reason

    def stopped(self) -> None:
        if self.pages:
            self._say("Stopped. Run the same command again to go on.")

    def _state(self) -> str:
        return f"Pages: {self.pages:,}. Waiting: {self._frontier.waiting():,}."

    def _say(self, line: str) -> None:
        self._said_at = time.monotonic()
        self._bar.write(line, file=sys.stderr)
