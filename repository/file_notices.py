"""Telling the collector which files to look at, and when. Writers only add notices, so none waits for another."""

import zlib
from collections.abc import Collection, Iterable
from datetime import timedelta
from itertools import islice

from django.db import connection, transaction
from django.utils import timezone

from jobs.held_files import release_at_end
from repository.models import FileNotice

HOLD = timedelta(hours=6)
"""How long a stored file waits for its row, should its process die before letting it go."""

GRACE = timedelta(seconds=20)
"""Whoever read a row just before its erasure, or stored the same content, has this long to finish."""

_LOCK_CLASS = 0x4D6F46
# PostgreSQL has room for few locks, so files share them.
_LOCKS = 64


def hold(names: Collection[str]) -> None:
    """Keeps the collector off these files. Only afterwards is it worth asking whether they exist."""
    with transaction.atomic(savepoint=False):
        _lock("pg_advisory_xact_lock_shared", names)
        add_notices(names, HOLD)
    release_at_end(names, let_go)


def let_go(names: Iterable[str]) -> None:
    """These files go shortly, unless a row names them."""
    add_notices(names, GRACE)


def add_notices(names: Iterable[str], wait: timedelta) -> None:
    due_at, remaining = timezone.now() + wait, iter(names)
    while batch := list(islice(remaining, 400)):
        FileNotice.objects.bulk_create(FileNotice(name=name, due_at=due_at) for name in batch)


def lock_unheld(names: Collection[str]) -> list[str]:
    """Gives those that no open transaction holds, and keeps all others from holding them until this one ends.

    It never waits, so it has no place in the order of locks.
    """
    refused = _lock("pg_try_advisory_xact_lock", names)
    return [name for name in names if _lock_of(name) not in refused]


def _lock(function: str, names: Collection[str]) -> set[int]:
    """Gives the locks that were refused. A SQLite transaction already holds the whole database."""
    if connection.vendor != "postgresql":
        return set()
    with connection.cursor() as cursor:
        locks = sorted(set(map(_lock_of, names)))
        cursor.execute(f"SELECT lock, {function}(%s, lock) FROM unnest(%s::int[]) AS lock", [_LOCK_CLASS, locks])
        return {lock for lock, is_taken in cursor.fetchall() if is_taken is False}


def _lock_of(name: str) -> int:
    return zlib.crc32(name.encode()) % _LOCKS
