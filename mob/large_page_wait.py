"""Holding an API request until the job on its large page is done, so that a program needs no loop of its own."""

import threading
import time
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from repository.page_work import NotReady

_PAUSE_SECONDS = 0.5
# Each holds one of the process's few threads.
_waiting = threading.Semaphore(2)


def answer_when_ready(request: HttpRequest) -> HttpResponse | None:
    """None where it cannot wait, or has waited too long."""
    if not (match := request.resolver_match) or request.method != "GET" or not _waiting.acquire(blocking=False):
        return None
    try:
        deadline = time.monotonic() + settings.MOB_LARGE_PAGE_WAIT
        while time.monotonic() < deadline:
            time.sleep(_PAUSE_SECONDS)
            with suppress(NotReady):
                return match.func(request, *match.args, **match.kwargs)
        return None
    finally:
        _waiting.release()
