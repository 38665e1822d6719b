"""The full-text index, on Tantivy. It is a cache: it follows pages that are kept elsewhere."""

import errno
import json
import os
import shutil
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from math import inf, log
from pathlib import Path

import tantivy
from filelock import FileLock, Timeout
from tantivy import Document, Occur, Query

from pageseg.mining.search.analysis import terms
from pageseg.mining.search.passages import SearchPage

Load = Callable[[list[int]], Mapping[int, SearchPage]]
"""The pages with these keys. A page never changes under its key."""

_FORMAT = "2"
"""Raise it when the schema or the analysis changes, and every index is built anew."""
_MARK = "1"
"""Every document has it, so its frequency is the number that Tantivy scores by."""
_ERASURES = "~erasures"
"""Kept like the version of a scope."""
_UNFINISHED = "unfinished"
_LOAD_BATCH = 500
_WRITER_MEMORY = 64_000_000


@contextmanager
def _full_disk_as_os_error() -> Iterator[None]:
    """Tantivy reports every failure as a ValueError."""
    try:
        yield
    except ValueError as error:
        if os.strerror(errno.ENOSPC) in str(error):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from error
        raise


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_integer_field("key", indexed=True, fast=True)
    builder.add_text_field("mark", tokenizer_name="raw", index_option="basic")
    builder.add_text_field("scope", tokenizer_name="raw", index_option="basic")
    builder.add_text_field("version", stored=True, tokenizer_name="raw", index_option="basic")
    builder.add_text_field("version_of", stored=True, tokenizer_name="raw", index_option="basic")
    builder.add_text_field("content", tokenizer_name="whitespace", index_option="freq")
    builder.add_text_field("labelled", tokenizer_name="whitespace", index_option="freq")
    return builder.build()


_SCHEMA = _schema()


class IndexedPages:
    """The pages of some scopes, and their statistics. No score tells which words another scope holds."""

    def __init__(self, searcher: tantivy.Searcher, scopes: Collection[str]) -> None:
        self._searcher = searcher
        any_scope = [(Occur.Should, Query.term_query(_SCHEMA, "scope", scope, "basic")) for scope in scopes]
        self._in_scope = Query.const_score_query(Query.boolean_query(any_scope), 0)
        self._size = _count(searcher, self._in_scope)
        self._everything = searcher.doc_freq("mark", _MARK)
        self._frequencies: dict[str, int] = {}

    def __len__(self) -> int:
        return self._size

    def top(self, weights: Mapping[str, float], count: int, label: str = "") -> list[tuple[int, float]]:
        """The keys and BM25 scores of the best pages that hold any of the terms."""
        field, prefix = ("labelled", _prefix(label)) if label else ("content", "")
        # Tantivy weighs a term by its rarity in the whole index, deleted pages included. The boost undoes that.
        clauses = []
        for term, weight in weights.items():
            boost = (
                weight * self.rarity(term) / _rarity(self._searcher.doc_freq(field, prefix + term), self._everything)
            )
            clauses.append(
                (Occur.Should, Query.boost_query(Query.term_query(_SCHEMA, field, prefix + term, "freq"), boost))
            )
        query = Query.boolean_query([(Occur.Must, Query.boolean_query(clauses)), (Occur.Must, self._in_scope)])
        hits = self._searcher.search(query, count, count=False).hits
        keys = _keys(self._searcher, [address for _, address in hits])
        return [(key, score) for key, (score, _) in zip(keys, hits, strict=True)]

    def frequency(self, term: str) -> int:
        """How many pages hold the term."""
        if term not in self._frequencies:
            holders = Query.term_query(_SCHEMA, "content", term, "basic").and_must_match(self._in_scope)
            self._frequencies[term] = _count(self._searcher, holders)
        return self._frequencies[term]

    def least_frequency(self, term: str) -> int:
        """A bound on `frequency` that needs no counting."""
        return max(self._searcher.doc_freq("content", term) - (self._everything - self._size), 0)

    def rarity(self, term: str) -> float:
        return _rarity(self.frequency(term), len(self))


class SearchIndex:
    """Pages in scopes, such as collections. Any number of processes may share the folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / _FORMAT
        self._folder.mkdir(parents=True, exist_ok=True)
        self._lock = FileLock(folder / "writing.lock")
        try:
            self._index = tantivy.Index.open(str(self._folder))
        except ValueError:
            self._index = self._create()
        self._searcher = self._index.searcher()

    @_full_disk_as_os_error()
    def _create(self) -> tantivy.Index:
        with self._lock:
            try:
                return tantivy.Index(_SCHEMA, str(self._folder))
            except ValueError:
                shutil.rmtree(self._folder)
                self._folder.mkdir()
                return tantivy.Index(_SCHEMA, str(self._folder))

    @_full_disk_as_os_error()
    def follow(
        self,
        versions: Mapping[str, str],
        keys_of: Callable[[str], Iterable[int]],
        load: Load,
        seconds: float = inf,
        erasures: str = "none",
    ) -> bool:
        """Catches up with each scope whose version is new, and drops the scopes not named. False if time ran out.

        With a new value of `erasures`, or a scope dropped, the words of dropped pages leave the files too.
        """
        if self._versions() == {**versions, _ERASURES: erasures}:
            return True
        deadline = time.monotonic() + seconds
        try:
            self._lock.acquire(timeout=-1 if seconds == inf else seconds)
        except Timeout:
            return False
        try:
            self._reload()
            is_whole = self._write_changes(versions, keys_of, load, deadline)
            self._reload()
            if self._versions().get(_ERASURES) != erasures and self._purge(erasures):
                self._reload()
                is_whole = self._write_changes(versions, keys_of, load, deadline)
            return is_whole
        finally:
            self._lock.release()
            self._reload()

    def within(self, scopes: Collection[str]) -> "IndexedPages":
        return IndexedPages(self._searcher, scopes)

    def _reload(self) -> None:
        self._index.reload()
        self._searcher = self._index.searcher()

    def _all(self, query: Query) -> list[tantivy.DocAddress]:
        count = _count(self._searcher, query)
        return [address for _, address in self._searcher.search(query, count).hits] if count else []

    def _versions(self) -> dict[str, str]:
        """Versions are documents of the index, so that they are committed together with the pages."""
        documents = map(self._searcher.doc, self._all(Query.regex_query(_SCHEMA, "version_of", ".*")))
        return {document["version_of"][0]: document["version"][0] for document in documents}

    def _write_changes(
        self, versions: Mapping[str, str], keys_of: Callable[[str], Iterable[int]], load: Load, deadline: float
    ) -> bool:
        held = self._versions()
        writer = self._index.writer(_WRITER_MEMORY, 1)
        is_complete = True
        try:
            for scope in held.keys() - versions.keys() - {_ERASURES}:
                writer.delete_documents_by_term("version_of", _ERASURES)
                writer.delete_documents_by_term("scope", scope)
                writer.delete_documents_by_term("version_of", scope)
            for scope, version in versions.items():
                if held.get(scope) != version:
                    is_whole = self._write_scope(writer, scope, set(keys_of(scope)), load, deadline)
                    _set_version(writer, scope, version if is_whole else _UNFINISHED)
                    is_complete &= is_whole
            writer.commit()
        finally:
            writer.wait_merging_threads()
        return is_complete

    def _purge(self, erasures: str) -> bool:
        """Tantivy only marks a page as deleted, until its segment is empty. So this empties each such segment.

        True if it took other pages out, which must be added again.
        """
        living: dict[int, list[tantivy.DocAddress]] = defaultdict(list)
        for address in self._all(Query.all_query()):
            living[address.segment_ord].append(address)
        segments = json.loads((self._folder / "meta.json").read_text())["segments"]
        marked = [address for number, own in living.items() if segments[number]["deletes"] for address in own]
        writer = self._index.writer(_WRITER_MEMORY, 1)
        try:
            if marked:
                writer.delete_documents_by_query(Query.term_set_query(_SCHEMA, "key", _keys(self._searcher, marked)))
                for scope in self._versions().keys() - {_ERASURES}:
                    _set_version(writer, scope, _UNFINISHED)
            _set_version(writer, _ERASURES, erasures)
            writer.commit()
            writer.garbage_collect_files()
        finally:
            writer.wait_merging_threads()
        return bool(marked)

    def _write_scope(
        self, writer: tantivy.IndexWriter, scope: str, keys: set[int], load: Load, deadline: float
    ) -> bool:
        in_scope = Query.term_query(_SCHEMA, "scope", scope, "basic")
        held = set(_keys(self._searcher, self._all(in_scope)))
        if gone := list(held - keys):
            writer.delete_documents_by_query(in_scope.and_must_match(Query.term_set_query(_SCHEMA, "key", gone)))
        missing = sorted(keys - held)
        for start in range(0, len(missing), _LOAD_BATCH):
            if start and time.monotonic() > deadline:
                return False
            for key, page in load(missing[start : start + _LOAD_BATCH]).items():
                writer.add_document(_document(key, scope, page))
        return True


def _set_version(writer: tantivy.IndexWriter, scope: str, version: str) -> None:
    writer.delete_documents_by_term("version_of", scope)
    writer.add_document(Document(mark=_MARK, version_of=scope, version=version))


def _rarity(holders: int, pages: int) -> float:
    """BM25's inverse document frequency."""
    return log(1 + (pages - holders + 0.5) / (holders + 0.5))


def _count(searcher: tantivy.Searcher, query: Query) -> int:
    return searcher.search(query, 1).count  # type: ignore[attr-defined]


def _keys(searcher: tantivy.Searcher, addresses: list[tantivy.DocAddress]) -> list[int]:
    return [int(key or 0) for key in searcher.fast_field_values("key", addresses)]


def _document(key: int, scope: str, page: SearchPage) -> Document:
    content, labelled = terms(page.title), []
    for passage in page.passages:
        own = terms(passage.text)
        if passage.is_content:
            content += own
        for prefix in map(_prefix, passage.labels):
            labelled += [prefix + term for term in own]
    document = Document(mark=_MARK, scope=scope, content=" ".join(content), labelled=" ".join(labelled))
    document.add_integer("key", key)
    return document


def _prefix(label: str) -> str:
    return "_".join(label.split()) + ":"
