"""The WARC file of a crawl while it grows. What lies past the length that was last committed does not count."""

import hashlib
import io
import os
import shutil
from pathlib import Path
from typing import Self

from pageseg.corpus.work_folder import WorkFolder
from pageseg.crawler.file_frontier import FileFrontier
from pageseg.crawler.step import Step
from pageseg.errors import DamagedWork
from pageseg.fetch.redirects import target_of
from pageseg.fetch.request import Fetched
from pageseg.files.archive import Resource
from pageseg.files.warc import RecordWriter

_MARKED_BYTES = 2**12


class ArchiveDraft:
    """A context manager, within which the draft is open. Its notes share the frontier's transactions."""

    def __init__(self, work: WorkFolder, frontier: FileFrontier, out: Path) -> None:
        self._path, self._database, self._frontier, self._out = work.draft, work.database, frontier, out
        self._database.execute("CREATE TABLE IF NOT EXISTS stored (name PRIMARY KEY, date) WITHOUT ROWID")
        self._unpacked: list[tuple[Fetched, str]] = []
        self._packed = io.BytesIO()
        self._writer = RecordWriter(self._packed, is_packed=out.suffix.lower() == ".gz")

    def __enter__(self) -> Self:
        length = int(self._frontier.note("archive length") or 0)
        if _size(self._path) < length:
            if not self.is_published() or _size(self._out) != length:
                raise DamagedWork("its archive is cut short")
            # A copy, so that the finished archive stays whole while the crawl goes on.
            shutil.copyfile(self._out, self._path)
        self._file = self._path.open("ab")
        self._file.truncate(length)
        self._file.seek(length)
        if not length:
            self._writer.add_info(self._out.name)
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def is_published(self) -> bool:
        """Whether the file at `out` is this crawl's own."""
        return self._out.exists() and _mark(self._out) in self._published_marks()

    def forget(self) -> None:
        self._database.execute("DELETE FROM stored")

    def add(self, step: Step) -> None:
        self._write()
        capture = step.snapshot and step.snapshot.warc
        for answer in step.answers:
            if step.page and not answer.location and answer.url == step.page.url:
                if not capture:
                    self._unpacked.append((answer, "page"))
            # Several addresses may lead through one redirect, or to one file.
            elif self._stored_at(answer.url, str(answer.status), "") is None:
                self._unpacked.append((answer, "part"))
        if capture:
            self.pack()
            self._writer.add_capture(capture, self._stored_at)

    def pack(self) -> None:
        """Makes the records of the last step, in memory. Done during the next request, it costs a crawl no time."""
        for answer, role in self._unpacked:
            self._writer.add_response(_resource_of(answer), role)
        self._unpacked.clear()

    def commit(self) -> None:
        """The records reach the disk before the frontier says that they are there."""
        self._write()
        self._file.flush()
        os.fsync(self._file.fileno())
        self._frontier.save([], {"archive length": str(self._file.tell())})
        self._database.commit()

    def publish(self) -> None:
        """Of a draft that is committed and closed. The mark comes first, for a stop right after the move."""
        self._frontier.save([], {"archive marks": " ".join([*self._published_marks(), _mark(self._path)])})
        self._database.commit()
        self._path.replace(self._out)

    def _write(self) -> None:
        self.pack()
        self._file.write(self._packed.getvalue())
        self._packed.seek(0)
        self._packed.truncate()

    def _published_marks(self) -> list[str]:
        return (self._frontier.note("archive marks") or "").split()

    def _stored_at(self, url: str, version: str, date: str) -> str | None:
        name = hashlib.blake2b(f"{version} {url}".encode(), digest_size=16).digest()
        earlier: str | None = self._database.value("SELECT date FROM stored WHERE name = ?", name)
        if earlier is None:
            self._database.execute("INSERT INTO stored VALUES (?, ?)", (name, date))
        return earlier


def _resource_of(answer: Fetched) -> Resource:
    # The bytes of a Location were read as Latin-1, and would be escaped as the wrong letters.
    headers = tuple(
        (name, target_of(answer) if value == answer.location and not value.isascii() else value)
        for name, value in answer.headers.items()
    )
    return Resource(answer.url, answer.body, answer.content_type, answer.status, headers)


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _mark(path: Path) -> str:
    """An archive starts with a record whose id is random, and from there on it only grows."""
    with path.open("rb") as file:
        return f"{_size(path)}:{hashlib.sha256(file.read(_MARKED_BYTES)).hexdigest()}"
