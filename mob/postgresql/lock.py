"""A lock among all processes of one database, which lasts over many transactions."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.db import DEFAULT_DB_ALIAS, connections

_RETRY_SECONDS = 0.1


@contextmanager
def advisory_lock(key: int) -> Iterator[None]:
    """An open transaction on a second connection holds it. A session's lock would stay behind in a pooler."""
    while True:
        with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as holder:
            holder.set_autocommit(False)
            with holder.cursor() as cursor:
                cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
                # Waiting in the server would use up the pool, of which the lock's owner needs one more connection.
                cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [key])
                (is_held,) = cursor.fetchone()
            try:
                if is_held:
                    yield
                    return
            finally:
                # A pooler would otherwise discard the session.
                holder.rollback()
        time.sleep(_RETRY_SECONDS)
