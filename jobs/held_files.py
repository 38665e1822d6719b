"""The files that a request, job or command has stored, and holds until it ends."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import DatabaseError, InterfaceError

logger = logging.getLogger(__name__)

Release = Callable[[Iterable[str]], None]

_held: ContextVar[dict[Release, set[str]] | None] = ContextVar("held_files", default=None)


def release_at_end(names: Iterable[str], release: Release) -> None:
    if (held := _held.get()) is not None:
        held[release].update(names)


@contextmanager
def holding_files() -> Iterator[None]:
    """Around a request, job or command. What it stores waits for its end, and then goes unless a row names it."""
    held: dict[Release, set[str]] = defaultdict(set)
    token = _held.set(held)
    try:
        yield
    finally:
        _held.reset(token)
        try:
            for release, names in held.items():
                release(names)
        except (DatabaseError, InterfaceError) as error:
            logger.warning("Unused files stay for some hours, as the database refuses (%s).", str(error).strip())
