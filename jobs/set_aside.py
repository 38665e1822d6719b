"""Going on past an item that fails, so that it does not hold up the rest of a job."""

import errno
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import InterfaceError, OperationalError

from accounts.full_disk import is_disk_full

logger = logging.getLogger(__name__)

_failed: ContextVar[set[str] | None] = ContextVar("failed_items", default=None)


@contextmanager
def collecting_failures(items: set[str]) -> Iterator[None]:
    token = _failed.set(items)
    try:
        yield
    finally:
        _failed.reset(token)


@contextmanager
def set_aside_on_failure(item: object) -> Iterator[None]:
    """Around the work on one item, outside transactions. Where nobody collects failures, they are raised."""
    try:
        yield
    except Exception as error:
        if (failed := _failed.get()) is None or _is_outage(error):
            raise
        logger.exception("%s is set aside", item)
        failed.add(str(item))


def _is_outage(error: Exception) -> bool:
    """No fault of the item's. A file store that cannot be reached gives EIO."""
    is_store_down = isinstance(error, OSError) and error.errno == errno.EIO
    return is_store_down or is_disk_full(error) or isinstance(error, OperationalError | InterfaceError)
