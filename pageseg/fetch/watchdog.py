"""Hanging up at a deadline. A socket's time-out restarts with each byte, so it never stops a server that drips them."""

import contextlib
import socket
import threading
import time
from collections.abc import Iterator


class Watchdog:
    """One timer serves request after request, since starting a thread takes longer than a quick answer."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._deadlines: dict[socket.socket, float] = {}
        self._timer: threading.Timer | None = None
        self._due = 0.0

    @contextlib.contextmanager
    def watching(self, connection: socket.socket, deadline: float) -> Iterator[None]:
        with self._lock:
            self._deadlines[connection] = deadline
            # A timer does not live through a fork.
            if self._timer is None or deadline < self._due or not self._timer.is_alive():
                self._set(deadline)
        try:
            yield
        finally:
            with self._lock:
                self._deadlines.pop(connection, None)

    def stop(self) -> None:
        if timer := self._timer:
            timer.cancel()

    def _set(self, due: float) -> None:
        self.stop()
        self._due, self._timer = due, threading.Timer(due - time.monotonic(), self._ring)
        self._timer.daemon = True
        self._timer.start()

    def _ring(self) -> None:
        with self._lock:
            for connection, deadline in list(self._deadlines.items()):
                if deadline <= time.monotonic():
                    del self._deadlines[connection]
                    with contextlib.suppress(OSError):
                        connection.shutdown(socket.SHUT_RDWR)
            self.stop()
            self._timer = None
            if self._deadlines:
                self._set(min(self._deadlines.values()))
