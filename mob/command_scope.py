"""What surrounds a command that uses the site."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError, InterfaceError

from jobs.held_files import holding_files
from mob import presence
from repository.file_collector import collect_files, empty_write_ahead_log
from repository.file_notices import GRACE

logger = logging.getLogger(__name__)


@contextmanager
def command_scope() -> Iterator[None]:
    """With no server, the last command to end deletes the files that no row names."""
    presence.enter("command")
    try:
        with holding_files():
            yield
    finally:
        presence.leave()
        try:
            if not presence.is_present("service") and not presence.is_present("command"):
                collect_files(ahead=GRACE)
                empty_write_ahead_log()
        except (DatabaseError, InterfaceError, OSError) as error:
            logger.info("Unused files stay until the next command or server: %s", error)
