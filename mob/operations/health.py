"""Whether the things that MoB depends on answer."""

from django.conf import settings
from django.core.cache import caches
from django.db import DatabaseError, InterfaceError, connection

from jobs.attendance import is_attended
from jobs.kinds import Queue
from repository.files import file_store


def states() -> dict[str, str]:
    """Each is `ok`, or a word for what is wrong."""
    found = {"database": _database_state(), "files": file_store().state()}
    if not settings.MOB_EMBEDDED_WORKER:
        is_up = caches["default"].is_reachable()  # type: ignore[attr-defined]
        found["redis"] = "ok" if is_up else "down"
        found["workers"] = ("ok" if all(map(is_attended, Queue)) else "missing") if is_up else "unknown"
    return found


def _database_state() -> str:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except (DatabaseError, InterfaceError):
        return "down"
    return "ok"
