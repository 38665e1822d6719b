"""How a job visits a site: with the worker's one polite fetcher, and then its one browser."""

from functools import cache

from pageseg.capture.options import CaptureOptions
from pageseg.capture.origins import of_answer
from pageseg.fetch.polite import Fetcher
from pageseg.fetch.request import Fetched
from pageseg.snapshot import Snapshot
from repository.capturing.capture_make import browser, idle_timer

DELAY = 1.0
# Past it a job puts itself off, so that the queue stays free for what people wait for.
_PATIENCE = 2.0


@cache
def server_fetcher() -> Fetcher:
    return Fetcher(delay=DELAY, patience=_PATIENCE)


def render_answer(answer: Fetched, options: CaptureOptions) -> Snapshot:
    with idle_timer.in_use():
        return browser.capture(of_answer(answer, options.view), options)
