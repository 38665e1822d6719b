"""All that a run over many pages has done so far, on disk. Each commit leaves a state from which it can go on."""

import json
import time
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from pageseg.database import Database
from pageseg.files.kinds import Notice
from pageseg.mining.clustering import PagePaths
from pageseg.mining.frequencies import Hashes
from pageseg.mining.main_text.template import Template
from pageseg.mining.site_templates.page_groups import Grouping
from pageseg.mining.site_templates.template_file import template_from_json, template_to_json
from pageseg.mining.site_templates.template_learn import sample
from pageseg.spool import Lookup

_TABLES = {
    "facts": "name PRIMARY KEY, value",
    "messages": "message",
    "pages": "page INTEGER PRIMARY KEY, input, is_cut, names, site, paths, terms",
    "parsed": "page INTEGER PRIMARY KEY, packed",
    "grouped": "page INTEGER PRIMARY KEY, cluster, original",
    "templates": "cluster INTEGER PRIMARY KEY, template",
    "rows": "page INTEGER PRIMARY KEY, line",
}
_MOST_UNSAVED_SECONDS = 1.0
_MOST_UNSAVED_STEPS = 256

Position = tuple[int, int]
"""The number of an input, and of a page or a message within it."""


class Message(NamedTuple):
    """What an `OnSkip` takes."""

    name: str
    reason: str


class ReadPage(NamedTuple):
    file: str
    url: str
    packed: bytes
    paths: PagePaths
    terms: Hashes
    is_cut: bool


class PageStore:
    """Names are stored as JSON, since those of files need not be UTF-8."""

    def __init__(self, database: Database) -> None:
        self._database = database
        for table, columns in _TABLES.items():
            database.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")
        database.execute("CREATE INDEX IF NOT EXISTS by_input ON pages (input)")
        self._position: Position | None = None
        self._unsaved, self._saved_at = 0, time.monotonic()

    def fact(self, name: str) -> Any:
        return json.loads(self._database.value("SELECT value FROM facts WHERE name = ?", name) or "null")

    def record(self, name: str, value: Any = True) -> None:
        """Commits it, and all before it."""
        self._database.execute("REPLACE INTO facts VALUES (?, ?)", (name, json.dumps(value)))
        self._database.commit()
        self._unsaved, self._saved_at = 0, time.monotonic()

    def clear(self) -> None:
        for table in _TABLES:
            self._database.execute(f"DELETE FROM {table}")

    def position(self) -> Position:
        """That of the last page or message that is saved."""
        number, place = self.fact("position") or (-1, 0)
        return number, place

    def add(self, position: Position, entry: ReadPage | Message) -> None:
        if isinstance(entry, Message):
            self._add_message(entry)
        else:
            names, site = json.dumps(entry[:2]), json.dumps([entry.paths.domain, entry.paths.title_ends])
            row = (position[0], entry.is_cut, names, site, entry.paths.paths.tobytes(), entry.terms.tobytes())
            page = self.page_count()
            self._database.execute("INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?, ?)", (page, *row))
            self._database.execute("INSERT INTO parsed VALUES (?, ?)", (page, entry.packed))
        self._position = position
        self._end_step()

    def messages(self) -> Iterator[Message]:
        for (message,) in self._database.execute("SELECT message FROM messages ORDER BY rowid"):
            name, reason, is_notice = json.loads(message)
            yield Message(name, Notice(reason) if is_notice else reason)

    def page_count(self) -> int:
        return self._database.value("SELECT coalesce(max(page) + 1, 0) FROM pages")

    def has_pages_of(self, number: int) -> bool:
        return bool(self._database.value("SELECT 1 FROM pages WHERE input = ?", number))

    def names(self, page: int) -> tuple[str, str]:
        """Its file and its address."""
        file, url = json.loads(self._database.value("SELECT names FROM pages WHERE page = ?", page))
        return file, url

    def packed(self, page: int) -> bytes:
        return self._database.value("SELECT packed FROM parsed WHERE page = ?", page)

    def paths(self) -> Sequence[PagePaths]:
        def find(page: int) -> PagePaths:
            site, paths = self._database.execute("SELECT site, paths FROM pages WHERE page = ?", (page,)).fetchone()
            domain, title_ends = json.loads(site)
            return PagePaths(np.frombuffer(paths, dtype=np.uint32), domain, tuple(title_ends))

        return Lookup(find, range(self.page_count()))

    def terms(self) -> Sequence[Hashes]:
        def find(page: int) -> Hashes:
            return np.frombuffer(self._database.value("SELECT terms FROM pages WHERE page = ?", page), dtype=np.uint32)

        return Lookup(find, range(self.page_count()))

    def set_grouping(self, grouping: Grouping) -> None:
        for row in zip(range(self.page_count()), grouping.clusters, grouping.originals, strict=True):
            self._database.execute("INSERT INTO grouped VALUES (?, ?, ?)", row)
        self.record("grouped")

    def group_of(self, page: int) -> tuple[int, int]:
        """Its cluster, and the first page that it duplicates or itself."""
        return self._database.execute("SELECT cluster, original FROM grouped WHERE page = ?", (page,)).fetchone()

    def samples_to_learn(self, first: int) -> Iterator[tuple[int, list[int]]]:
        """Each cluster from `first` on that needs a template and has none yet, with some of its pages."""
        first = max(first, self._database.value("SELECT coalesce(max(cluster) + 1, 0) FROM templates"))
        # All that a cut copy of a page has in common with the whole one would pass for their template.
        rows = self._database.execute(
            "SELECT cluster, page FROM grouped JOIN pages USING (page)"
            " WHERE cluster >= ? AND original = page AND NOT is_cut ORDER BY cluster, page",
            (first,),
        )
        for cluster, group in groupby(rows, itemgetter(0)):
            if len(pages := np.fromiter(map(itemgetter(1), group), dtype=np.int32).data) > 1:
                yield cluster, sample(pages)

    def add_template(self, cluster: int, template: Template | Message) -> None:
        if isinstance(template, Message):
            self._add_message(template)
        stored = None if isinstance(template, Message) else json.dumps(template_to_json(template))
        self._database.execute("INSERT INTO templates VALUES (?, ?)", (cluster, stored))
        self._end_step()

    def template(self, cluster: int) -> Template | None:
        stored = self._database.value("SELECT template FROM templates WHERE cluster = ?", cluster)
        return template_from_json(json.loads(stored)) if stored else None

    def templated_clusters(self) -> Iterator[int]:
        query = "SELECT cluster FROM templates WHERE template NOT NULL ORDER BY cluster"
        return chain.from_iterable(self._database.execute(query))

    def pages_without_row(self) -> range:
        return range(self._database.value("SELECT coalesce(max(page) + 1, 0) FROM rows"), self.page_count())

    def add_row(self, page: int, line: bytes | Message) -> None:
        """The row takes the parsed page's room."""
        if isinstance(line, Message):
            self._add_message(line)
        self._database.execute("DELETE FROM parsed WHERE page = ?", (page,))
        self._database.execute("INSERT INTO rows VALUES (?, ?)", (page, None if isinstance(line, Message) else line))
        self._end_step()

    def row_count(self) -> int:
        return self._database.value("SELECT count(*) FROM rows WHERE line NOT NULL")

    def lines(self) -> Iterator[bytes]:
        return chain.from_iterable(self._database.execute("SELECT line FROM rows WHERE line NOT NULL ORDER BY page"))

    def _add_message(self, message: Message) -> None:
        stored = json.dumps([*message, isinstance(message.reason, Notice)])
        self._database.execute("INSERT INTO messages VALUES (?)", (stored,))

    def _end_step(self) -> None:
        self._unsaved += 1
        if self._unsaved >= _MOST_UNSAVED_STEPS or time.monotonic() - self._saved_at >= _MOST_UNSAVED_SECONDS:
            self.record("position", self._position or self.position())
