"""Whether a server, worker or command is using the site. Each sign of that ends with its process, however it ends."""

import itertools
import threading
import time
from pathlib import Path
from typing import Literal

from django.conf import settings
from django.core.cache import cache
from django.db import connection
from filelock import BaseFileLock, FileLock, Timeout

Kind = Literal["service", "command"]

_BEAT, _BEAT_SECONDS = "service-beat", 1
_MISSED_BEATS = 4

# A lock that nothing refers to is released.
_locks: list[BaseFileLock] = []


def enter(kind: Kind) -> None:
    """Until `leave`, or the end of the process."""
    _folder().mkdir(exist_ok=True)
    for number in itertools.count():
        if lock := _try_lock(_folder() / f"{kind}-{number}.lock"):
            _locks.append(lock)
            break
    if kind == "service" and connection.vendor == "postgresql":
        connection.mark_sessions()  # type: ignore[attr-defined]


def leave() -> None:
    while _locks:
        _locks.pop().release()


def start_beating() -> None:
    """In a service's forked process. It tells other machines, whom a pooler shows nothing of its sessions."""

    def beat_forever() -> None:
        while True:
            cache.set(_BEAT, 1, _BEAT_SECONDS * _MISSED_BEATS)
            time.sleep(_BEAT_SECONDS)

    threading.Thread(target=beat_forever, name="presence", daemon=True).start()


def is_present(kind: Kind) -> bool:
    """By the data folder, and for a service by the database too."""
    for path in _folder().glob(f"{kind}-*.lock"):
        if (lock := _try_lock(path)) is None:
            return True
        lock.release()
    return kind == "service" and connection.vendor == "postgresql" and connection.has_marked_sessions()  # type: ignore[attr-defined]


def is_beating() -> bool:
    """Waits for the last beat of a service that has just stopped to fade."""
    deadline = time.monotonic() + _BEAT_SECONDS * (_MISSED_BEATS + 1)
    while cache.get(_BEAT):
        if time.monotonic() > deadline:
            return True
        time.sleep(_BEAT_SECONDS / 5)
    return False


def _try_lock(path: Path) -> BaseFileLock | None:
    # Root may run one command, and the site's own user the next.
    lock = FileLock(path, mode=0o666)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    return lock


def _folder() -> Path:
    return settings.MOB_DATA / "running"
