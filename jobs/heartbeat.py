"""Telling other workers that long work is still alive."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.db import DatabaseError, InterfaceError, connection


@contextmanager
def heartbeat(note_life: Callable[[], object], seconds: float) -> Iterator[None]:
    """Calls the function this often, from another thread, until the block ends."""
    ended = threading.Event()

    def beat() -> None:
        while not ended.wait(seconds):
            with suppress(DatabaseError, InterfaceError):
                note_life()
            connection.close()

    threading.Thread(target=beat, name="heartbeat", daemon=True).start()
    try:
        yield
    finally:
        ended.set()
