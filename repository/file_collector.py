"""Deleting the files that no row names. Rows are the only truth, and notices only say where to look."""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError, InterfaceError, close_old_connections, connection, transaction
from django.db.models import Count, Exists, OuterRef, Subquery
from django.utils import timezone
from filelock import FileLock, Timeout

from repository.file_names import all_names
from repository.file_notices import lock_unheld
from repository.files import derived_from, file_store
from repository.models import FileNotice
from repository.stray_files import notice_strays

logger = logging.getLogger(__name__)

DELETION_LOCK = 0x4D6F44
"""Of PostgreSQL. Whoever has it is the only one who may delete files."""

_MOST_NAMES = 100_000
_BATCH = 100
_PAUSE_SECONDS = 10
_FIRST_FULL_PASS_SECONDS, _FULL_PASS_SECONDS = 5 * 60, 6 * 3600

Seen = tuple[int, int]
"""The id of a file's newest notice, and the number of its notices."""


def deletion_file_lock() -> FileLock:
    """What `DELETION_LOCK` is on SQLite. A backup by root may be what makes it, and the server must still open it."""
    return FileLock(settings.MOB_DATA / "deletion.lock", mode=0o666)


def collect_files(ahead: timedelta = timedelta(0)) -> int:
    """Looks at the files that are due within `ahead`, and gives the number deleted. Beside a backup it deletes none."""
    deleted = 0
    # A store that does not answer would keep the locks, and so the writers, waiting.
    while (due := _due(ahead)) and file_store().state() != "down":
        with _sole_deleter() as is_sole:
            if not is_sole:
                break
        named = {name for name in all_names() if name in due}
        # Those that go come first, since somebody may be waiting for that.
        names, settled = sorted(due, key=named.__contains__), 0
        for start in range(0, len(names), _BATCH):
            began = time.monotonic()
            done = _settle({name: due[name] for name in names[start : start + _BATCH]}, named)
            settled, deleted = settled + len(done), deleted + len(done - named)
            if start + _BATCH < len(names):
                # Writers and backups poll for these locks, and would never find them free.
                time.sleep((time.monotonic() - began) / 2)
        if len(due) < _MOST_NAMES or not settled:
            break
    return deleted


def empty_write_ahead_log() -> None:
    """SQLite overwrites deleted rows, but its log keeps their earlier pages until it is emptied."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    with connection.cursor() as cursor:
        (patience,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        # Writers wait for as long as this does. Beside a long reader it gives up, until the next time.
        cursor.execute("PRAGMA busy_timeout = 50")
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {patience}")


def start_collecting() -> None:
    """In threads of their own, so that files wait for no job, and nothing waits for them."""

    def collect_forever() -> None:
        while True:
            with _surviving_failures():
                collect_files()
                empty_write_ahead_log()
            time.sleep(_PAUSE_SECONDS)

    def find_strays_forever() -> None:
        time.sleep(_FIRST_FULL_PASS_SECONDS)
        while True:
            with _surviving_failures():
                notice_strays()
            connection.close()
            time.sleep(_FULL_PASS_SECONDS)

    threading.Thread(target=collect_forever, name="files", daemon=True).start()
    threading.Thread(target=find_strays_forever, name="strays", daemon=True).start()


def _due(ahead: timedelta) -> dict[str, Seen]:
    same_file = FileNotice.objects.filter(name=OuterRef("name"))
    newest = FileNotice.objects.filter(
        ~Exists(same_file.filter(pk__gt=OuterRef("pk"))), due_at__lte=timezone.now() + ahead
    ).annotate(notices=Subquery(same_file.values("name").annotate(count=Count("pk")).values("count")))
    return {name: (pk, count) for name, pk, count in newest.values_list("name", "pk", "notices")[:_MOST_NAMES]}


def _settle(due: dict[str, Seen], named: set[str]) -> set[str]:
    """Gives the names that it is done with.

    A row that came after the search for names brought a notice, and one that is coming holds the file's lock.
    """
    with _sole_deleter() as is_sole:
        if not is_sole:
            return set()
        notices = defaultdict(list)
        for name, pk in FileNotice.objects.filter(name__in=lock_unheld(due)).values_list("name", "pk"):
            notices[name].append(pk)
        done = {name for name, ids in notices.items() if (max(ids), len(ids)) == due[name]}
        if unnamed := done - named:
            # In this order, because whoever keeps a thumbnail then looks whether its source is still there.
            file_store().delete_all(unnamed)
            file_store().delete_all(filter(None, map(derived_from, unnamed)))
        FileNotice.objects.filter(pk__in=[pk for name in done for pk in notices[name]]).delete()
        return done


@contextmanager
def _sole_deleter() -> Iterator[bool]:
    """A transaction, and whether no backup or other collector is at work. The lock ends with its process."""
    with ExitStack() as stack:
        is_sole = False
        if connection.vendor == "postgresql":
            stack.enter_context(transaction.atomic())
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [DELETION_LOCK])
                (is_sole,) = cursor.fetchone()
        else:
            with suppress(Timeout):
                stack.enter_context(deletion_file_lock().acquire(blocking=False))
                stack.enter_context(transaction.atomic())
                is_sole = True
        yield is_sole


@contextmanager
def _surviving_failures() -> Iterator[None]:
    try:
        close_old_connections()
        yield
    except (DatabaseError, InterfaceError, OSError) as error:
        logger.warning("Unused files cannot be deleted just now (%s). MoB will try again.", str(error).strip())
    except Exception:
        logger.exception("Deleting unused files failed")
