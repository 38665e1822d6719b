"""The database backend. Django looks for this module and class by name."""

from typing import Any

from django.db.backends.postgresql import base

_SERVICE_LOCK = 0x4D6F53


class DatabaseWrapper(base.DatabaseWrapper):
    _is_pooled = False
    _marks_sessions = False

    def init_connection_state(self) -> None:
        super().init_connection_state()
        with self.connection.cursor() as cursor:
            # Compiling a query takes PostgreSQL longer than any page may.
            cursor.execute("SELECT pg_backend_pid(), set_config('jit', 'off', false)")
            # A pooler greets each client with a process id of its own making.
            self._is_pooled = cursor.fetchone()[0] != self.connection.get_backend_pid()
            if self._marks_sessions and not self._is_pooled:
                cursor.execute("SELECT pg_advisory_lock_shared(%s)", [_SERVICE_LOCK])

    def mark_sessions(self) -> None:
        """Each later session of this process and its children shows that a service runs, unless it is a pooler's."""
        DatabaseWrapper._marks_sessions = True
        self.close()

    def has_marked_sessions(self) -> bool:
        with self.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database "
                "WHERE locktype = 'advisory' AND classid = 0 AND objid = %s AND datname = current_database()",
                [_SERVICE_LOCK],
            )
            return cursor.fetchone() is not None

    def chunked_cursor(self) -> Any:
        """A cursor on the server lives in one session, and only a transaction is sure to stay in that."""
        return self.cursor() if self._is_pooled and not self.in_atomic_block else super().chunked_cursor()

    def keep_jit_off_in_pool(self) -> None:
        """The pooler's later sessions are opened by no client, and so take their settings from the role."""
        with self.cursor() as cursor:
            if self._is_pooled:
                # The pooler may know the database by another name.
                cursor.execute("SELECT quote_ident(current_database())")
                cursor.execute(f"ALTER ROLE SESSION_USER IN DATABASE {cursor.fetchone()[0]} SET jit = off")
