"""SQLite, for tables that are too large for memory."""

import errno
import os
import sqlite3
from pathlib import Path
from typing import Any

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_ERRNOS = {sqlite3.SQLITE_FULL: errno.ENOSPC, sqlite3.SQLITE_IOERR: errno.EIO}


class Database(sqlite3.Connection):
    """Without a path it is temporary, and goes when it is closed or forgotten. A failing disk raises `OSError`."""

    def __init__(self, path: Path | None = None) -> None:
        super().__init__(path or "", timeout=1, check_same_thread=False)
        self.path = path
        if path is None:
            self.execute("PRAGMA journal_mode = OFF")

    def __del__(self) -> None:
        self.close()

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        try:
            return super().execute(sql, parameters)
        except sqlite3.OperationalError as error:
            if code := _ERRNOS.get(error.sqlite_errorcode & 0xFF):
                raise OSError(code, os.strerror(code), str(self.path or "The folder of temporary files")) from error
            raise

    def commit(self) -> None:
        if self.in_transaction:
            self.execute("COMMIT")

    def value(self, sql: str, *parameters: Any) -> Any:
        """The first column of the first row, or None."""
        row = self.execute(sql, parameters).fetchone()
        return row[0] if row else None
