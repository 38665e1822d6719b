"""Letting go of something costly once it is no longer used."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class IdleTimer:
    def __init__(self, seconds: float, release: Callable[[], object]) -> None:
        self.seconds = seconds
        self._release = release
        self._timer: threading.Timer | None = None
        self._lock = threading.Lock()

    @contextmanager
    def in_use(self) -> Iterator[None]:
        self._replace(None)
        try:
            yield
        finally:
            self._replace(threading.Timer(self.seconds, self._release))

    def _replace(self, timer: threading.Timer | None) -> None:
        with self._lock:
            if self._timer:
                self._timer.cancel()
            self._timer = timer
            if timer:
                timer.daemon = True
                timer.start()
