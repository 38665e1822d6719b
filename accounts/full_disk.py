"""Recognising a full disk, so that a reader is not refused for a write that can wait."""

import errno
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError

logger = logging.getLogger(__name__)

# SQLite reports a shared memory file that cannot grow as an I/O error.
_SQLITE_DISK_FULL = ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")
_POSTGRESQL_DISK_FULL = "53100"


def is_disk_full(error: BaseException) -> bool:
    cause = error.__cause__ or error
    return (
        (isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT))
        or getattr(cause, "sqlite_errorname", "") in _SQLITE_DISK_FULL
        or getattr(cause, "pgcode", "") == _POSTGRESQL_DISK_FULL
    )


@contextmanager
def unless_disk_full() -> Iterator[None]:
    """Gives up the block if there is no room. Use it outside transactions, which such a failure ends."""
    try:
        yield
    except (OSError, DatabaseError) as error:
        if not is_disk_full(error):
            raise
        logger.warning("The disk is full, so a write that can wait was left out.")
