"""Grouping more records than fit in memory."""

import json
import sqlite3
from collections.abc import Iterator
from typing import Any, Self


class Spool:
    """JSON values by key, in a temporary file."""

    def __init__(self) -> None:
        # An empty name gives a database that spills to disk and is deleted on closing.
        self._database = sqlite3.connect("")
        self._database.executescript("CREATE TABLE spool (key, value); CREATE INDEX by_key ON spool (key);")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._database.close()

    def add(self, key: Any, value: Any) -> None:
        self._database.execute("INSERT INTO spool VALUES (?, ?)", (json.dumps(key), json.dumps(value)))

    def get(self, key: Any) -> list[Any]:
        return self._values(json.dumps(key))

    def pop(self, key: Any) -> list[Any]:
        values = self.get(key)
        self._database.execute("DELETE FROM spool WHERE key = ?", (json.dumps(key),))
        return values

    def groups(self) -> Iterator[list[Any]]:
        """The values of each key, in the order in which they were added."""
        for (key,) in self._database.execute("SELECT key FROM spool GROUP BY key ORDER BY min(rowid)"):
            yield self._values(key)

    def _values(self, key: str) -> list[Any]:
        rows = self._database.execute("SELECT value FROM spool WHERE key = ? ORDER BY rowid", (key,))
        return [json.loads(value) for (value,) in rows]
