"""The frontier of a crawl in SQLite, so that its size costs no memory."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any

from pageseg.crawler.frontier import Known
from pageseg.crawler.leads import Kind, Lead, State
from pageseg.database import Database

_FIELDS = [field.name for field in fields(Lead)]
_COLUMNS = ", ".join(_FIELDS)
_row_of = attrgetter(*_FIELDS, "rank")
_SAVE = f"""
    INSERT INTO leads ({_COLUMNS}, rank) VALUES ({"?, " * len(_FIELDS)}?)
    ON CONFLICT (key) DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in (*_FIELDS[1:], "rank"))}
"""
_TABLES = (
    f"CREATE TABLE IF NOT EXISTS leads (id INTEGER PRIMARY KEY, {_COLUMNS}, rank, UNIQUE (key))",
    f"CREATE INDEX IF NOT EXISTS waiting ON leads (rank, tries) WHERE state = '{State.WAITING}'",
    "CREATE TABLE IF NOT EXISTS notes (name PRIMARY KEY, value) WITHOUT ROWID",
)
_KEYS_AT_ONCE = 500
_MOST_REMEMBERED = 50_000
_STATES = {state.value: state for state in State}


class FileFrontier:
    """It never commits: the database's owner does, with what it keeps of a step. A rollback needs a new one."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # Most of a page's links were met before, and a query for them would cost more than the page's parse.
        self._recent: dict[str, Known] = {}
        for table in _TABLES:
            database.execute(table)

    def first_waiting(self) -> Lead | None:
        query = f"SELECT {_COLUMNS} FROM leads WHERE state = '{State.WAITING}' ORDER BY rank, tries, id LIMIT 1"
        row = self._database.execute(query).fetchone()
        return _lead_of(row) if row else None

    def known(self, keys: Collection[str]) -> Mapping[str, Known]:
        found = {key: self._recent[key] for key in keys if key in self._recent}
        asked = [key for key in keys if key not in found]
        for start in range(0, len(asked), _KEYS_AT_ONCE):
            some = asked[start : start + _KEYS_AT_ONCE]
            query = f"SELECT key, state, depth FROM leads WHERE key IN ({','.join('?' * len(some))})"
            for key, state, depth in self._database.execute(query, some):
                found[key] = self._remember(key, Known(_STATES[state], depth))
        return found

    def note(self, name: str) -> str | None:
        value: str | None = self._database.value("SELECT value FROM notes WHERE name = ?", name)
        return value

    def counts(self) -> Mapping[State, int]:
        rows = self._database.execute("SELECT state, count(*) FROM leads GROUP BY state")
        return {_STATES[state]: count for state, count in rows}

    def save(self, leads: Sequence[Lead], notes: Mapping[str, str]) -> None:
        for lead in leads:
            self._database.execute(_SAVE, _row_of(lead))
            self._remember(lead.key, Known(lead.state, lead.depth))
        for note in notes.items():
            self._database.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", note)

    def waiting(self) -> int:
        """As `counts` has it, but without reading every lead."""
        count: int = self._database.value(f"SELECT count(*) FROM leads WHERE state = '{State.WAITING}'")
        return count

    def clear(self) -> None:
        self._recent.clear()
        self._database.execute("DELETE FROM leads")
        self._database.execute("DELETE FROM notes")

    def leads(self, states: Collection[State]) -> Iterator[Lead]:
        """In the order in which they were met."""
        query = f"SELECT {_COLUMNS} FROM leads WHERE state IN ({','.join('?' * len(states))}) ORDER BY id"
        return map(_lead_of, self._database.execute(query, list(states)))

    def _remember(self, key: str, known: Known) -> Known:
        if len(self._recent) >= _MOST_REMEMBERED:
            self._recent.clear()
        self._recent[key] = known
        return known


def _lead_of(row: tuple[Any, ...]) -> Lead:
    key, url, kind, state, *rest = row
    return Lead(key, url, Kind(kind), _STATES[state], *rest)
