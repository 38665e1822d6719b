"""The hidden folder beside an output file in which its run keeps its work, and the lock that one run holds on it."""

import os
import sqlite3
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Self

from pageseg.database import Database
from pageseg.errors import DamagedWork, InputError


class WorkFolder:
    """A context manager. The lock is SQLite's, which ends with its process and which no worker inherits."""

    def __init__(self, out: Path) -> None:
        self.path = out.with_name(f".{out.name}.work")
        self.draft = self.path / "draft"
        self._out, self._file = out, self.path / "work.sqlite3"

    def __enter__(self) -> Self:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.mkdir(mode=0o700, exist_ok=True)
        self._check_owner()
        self.database = Database(self._file)
        try:
            self._lock(self.database)
        except BaseException as error:
            self.__exit__(None, error, None)
            raise
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.database.close()
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            raise InputError(f"Another run is writing {self._out}. Wait for it, or give another --out.") from error
        if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
            raise InputError(f"{self.path} cannot be written ({error}). Check its permissions.") from error
        if isinstance(error, DamagedWork) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise InputError(
                f"The unfinished work in {self.path} is damaged ({error}). Delete that folder to start again."
            ) from error

    def remove(self) -> None:
        """Under the lock where the system allows it, so that no other run takes up what is about to go."""
        if os.name == "nt":
            self.database.close()
        for file in (self.draft, self._file, Path(f"{self._file}-journal")):
            file.unlink(missing_ok=True)
        with suppress(OSError):
            self.path.rmdir()

    def _check_owner(self) -> None:
        # A share may give its files another owner than the user.
        with tempfile.TemporaryFile(dir=self.path.parent) as own:
            owner = os.fstat(own.fileno()).st_uid
        if self.path.lstat().st_uid != owner or any(map(Path.is_symlink, [self.path, *self.path.iterdir()])):
            raise InputError(f"{self.path} is another user's, or leads elsewhere. Delete it, or give another --out.")

    def _lock(self, database: Database) -> None:
        database.execute("PRAGMA trusted_schema = OFF")
        # Two runs that start at once must not both keep a shared lock, and so both fail.
        database.execute("BEGIN EXCLUSIVE")
        database.execute("PRAGMA locking_mode = EXCLUSIVE")
        # SQLite would read a torn last block as if it ended in zeros.
        size = self._file.stat().st_size
        if size and size < database.value("PRAGMA page_count") * database.value("PRAGMA page_size"):
            raise DamagedWork("its end is missing")
        database.commit()
