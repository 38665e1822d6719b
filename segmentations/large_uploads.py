"""SQLite has one writer, and those who wait for it only poll. Large uploads in a row would keep them all out."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

_MOST_QUICK_BLOCKS = 500
# SQLite tries again every 100 ms.
_GAP_SECONDS = 0.12
_turn = threading.Lock()


@contextmanager
def leaving_a_gap(blocks: int) -> Iterator[None]:
    """Goes round an upload's transaction. Large ones take turns, and let every other writer in between."""
    if blocks <= _MOST_QUICK_BLOCKS or connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    with _turn:
        yield
        time.sleep(_GAP_SECONDS)
