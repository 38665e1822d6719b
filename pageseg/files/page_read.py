"""The one reader of pages: from files, folders, standard input and addresses, with no browser.

A new form of file gets its signature in `kinds.py`, and a branch in `_pages_in`.
"""

import dataclasses
import io
import re
import sys
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import filterfalse
from pathlib import Path
from typing import IO
from urllib.parse import urlsplit
from urllib.request import url2pathname

from pageseg.addresses import web_address
from pageseg.database import NO_ROOM
from pageseg.errors import InputError
from pageseg.fetch.guard import Guard
from pageseg.fetch.polite import Fetcher
from pageseg.files import folder_walk, mhtml, wacz
from pageseg.files.archive import HTML_TYPES, UTF8_HTML
from pageseg.files.compression import DAMAGE, Allowance, joined, peeked, pieces_of, stream_of, unpacked
from pageseg.files.crawl import Crawl, no_page
from pageseg.files.file_page import FilePage, Form
from pageseg.files.folder_walk import is_page_file, unreadable, walk_folder
from pageseg.files.html_text import is_xhtml
from pageseg.files.kinds import HTML_SUFFIXES, SNIFFED, NotAPage, Notice, OnSkip, PassedOver, kind_of, suffix_of
from pageseg.files.warc_records import damaged
from pageseg.limits import DEFAULT_LIMITS, Limits
from pageseg.translation import gettext as _
from pageseg.translation import grouped

__all__ = [
    "FilePage",
    "Notice",
    "OnSkip",
    "first_page",
    "is_address",
    "path_of",
    "read_page",
    "read_pages",
    "read_stream",
]

_OWNERS_GUARD = Guard(is_owners=True)
_URL = re.compile(r"\s*[a-z][a-z0-9+.-]+://|www\.", re.IGNORECASE)
_NAMED_OTHERS = 5


def read_pages(
    sources: str | Path | Iterable[str | Path],
    on_skip: OnSkip,
    *,
    limits: Limits = DEFAULT_LIMITS,
    guard: Guard | None = _OWNERS_GUARD,
    fetch: bool = True,
    delay: float = 1.0,
    is_read: Callable[[str], bool] = lambda name: False,
) -> Iterator[FilePage]:
    """Each page in order, one in memory at a time. What is not read goes to `on_skip`, and the rest goes on.

    No `guard` refuses addresses. Without `fetch`, a page's address is passed on with no data, for a browser to load.
    `delay` is the seconds between two requests. `is_read` is asked in turn of each source, and of each file or capture
    folder below one. What it says was read before is not opened.
    """
    fetcher = Fetcher(delay=delay)
    for source in filterfalse(is_read, map(str, [sources] if isinstance(sources, str | Path) else sources)):
        with _reported(source, on_skip):
            if source == "-":
                yield from _pages_in(sys.stdin.buffer, source, on_skip, limits)
            elif is_address(source):
                yield from _pages_at(source, on_skip, limits, guard, fetcher if fetch or _is_archive(source) else None)
            elif (path := path_of(source)).is_dir():
                yield from _pages_below(path, on_skip, limits, is_read)
            else:
                yield from _pages_of_file(path, source, on_skip, limits)


def read_stream(
    stream: IO[bytes], name: str, on_skip: OnSkip, *, limits: Limits = DEFAULT_LIMITS
) -> Iterator[FilePage]:
    """The pages of an upload or a stored file. It reads no other file, and nothing from the network."""
    with _reported(name, on_skip):
        yield from _pages_in(stream, name, on_skip, limits)


def read_page(data: bytes, name: str, *, limits: Limits = DEFAULT_LIMITS) -> FilePage:
    """As `first_page`, of a file's content."""
    skips: list[tuple[str, str]] = []
    return first_page(read_stream(io.BytesIO(data), name, lambda *skip: skips.append(skip), limits=limits), skips)


def first_page(pages: Iterator[FilePage], skips: list[tuple[str, str]]) -> FilePage:
    """For those who take one page: the first that MoB captured, else the first. Its notes name the others.

    `skips` is where `pages` reports. Its failures become notes, or the error where there is no page.
    """
    chosen, count = None, 0
    names: list[str] = []
    for count, page in enumerate(pages, 1):  # noqa: B007
        other: FilePage | None = page
        if chosen is None or (page.form == "capture" and chosen.form != "capture"):
            chosen, other = page, chosen
        if other and len(names) <= _NAMED_OTHERS:
            names.append(other.url or other.file if len(names) < _NAMED_OTHERS else "…")
    failures = [(name, reason) for name, reason in skips if not isinstance(reason, Notice)]
    notes = [f"{name}: {reason}" for name, reason in failures[:_NAMED_OTHERS]]
    if chosen is None:
        raise InputError(failures[0][1] if len(failures) == 1 else notes[0])
    if names:
        note = _("Of its %(count)s pages, only %(page)s was taken. The others are %(others)s.")
        notes.insert(0, note % {"count": grouped(count), "page": chosen.url or chosen.file, "others": ", ".join(names)})
    return dataclasses.replace(chosen, notes=(*chosen.notes, *notes))


def is_address(source: str) -> bool:
    return (
        bool(_URL.match(source)) and not source.startswith("file://") and ("://" in source or not Path(source).exists())
    )


def path_of(source: str) -> Path:
    return Path(url2pathname(urlsplit(source).path) if source.startswith("file://") else source)


@contextmanager
def _reported(name: str, on_skip: OnSkip) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        on_skip(name, str(error))
    except (*DAMAGE, zipfile.BadZipFile):
        on_skip(name, str(damaged()))
    except OSError as error:
        # A full disk is no fault of this file, and would cost every later one too.
        if error.errno in NO_ROOM:
            raise
        on_skip(name, unreadable(error))


def _is_archive(source: str) -> bool:
    """A browser would only download it."""
    path = urlsplit(web_address(source)).path
    return is_page_file(path) and not path.lower().endswith(HTML_SUFFIXES)


def _pages_at(
    source: str, on_skip: OnSkip, limits: Limits, guard: Guard | None, fetcher: Fetcher | None
) -> Iterator[FilePage]:
    if guard is None:
        raise InputError(_("An address cannot be read offline. Give a saved file, or allow the network."))
    url = web_address(source)
    if fetcher is None:
        yield FilePage(source, b"", url, form="address")
        return
    guard = guard.for_source(url)
    answer = fetcher.fetch(url, guard, max_bytes=limits.upload_bytes)
    suffix = ".html" if answer.content_type.lower().startswith(HTML_TYPES) else suffix_of(urlsplit(answer.url).path)
    for page in _pages_in(io.BytesIO(answer.body), source, on_skip, limits, suffix):
        fetched = dataclasses.replace(
            page, url=answer.url, content_type=answer.content_type, form="address", guard=guard
        )
        yield fetched if page.form == "html" else page


def _pages_below(root: Path, on_skip: OnSkip, limits: Limits, is_read: Callable[[str], bool]) -> Iterator[FilePage]:
    passed, has_pages = PassedOver(), False
    for path in walk_folder(str(root), on_skip, passed):
        if is_read(str(path)):
            has_pages = True
            continue
        with _reported(str(path), on_skip):
            try:
                read = _pages_of_capture if path.is_dir() else _pages_of_file
                for page in read(path, str(path), on_skip, limits):
                    has_pages = True
                    yield page
            except NotAPage as error:
                # What is named like a page was meant to be one.
                if is_page_file(path.name) or path.is_dir():
                    raise
                passed.add("belonging" if path.suffix in (".css", ".js") else error.kind, str(path.relative_to(root)))
    passed.tell(str(root), on_skip)
    if not has_pages:
        raise InputError(_("The folder holds no page. Give one with HTML, MHTML, WARC, ARC or WACZ files."))


def _pages_of_capture(folder: Path, name: str, on_skip: OnSkip, limits: Limits) -> Iterator[FilePage]:
    def page_in(path: Path) -> FilePage:
        with path.open("rb") as file:
            return read_page(joined(pieces_of(file), limits.upload_bytes), str(path), limits=limits)

    archive = next(filter(Path.is_file, (folder / folder_walk.WARC, folder / folder_walk.MHTML)), None)
    if (path := folder / folder_walk.HTML).is_file():
        # The DOM was serialised as UTF-8, whatever its own meta element says.
        with path.open("rb") as file:
            page = FilePage(str(path), joined(pieces_of(file), limits.upload_bytes), content_type=UTF8_HTML)
    else:
        page = page_in(archive) if archive else FilePage(name, b"")
    load_archive = (lambda: page_in(archive).archive()) if archive else None
    yield dataclasses.replace(page, form="folder", folder=folder, load_archive=load_archive)


def _pages_of_file(path: Path, name: str, on_skip: OnSkip, limits: Limits) -> Iterator[FilePage]:
    if not path.exists():
        raise InputError(
            _("There is no file or folder %(path)r. Check the path, or start an address with https://.")
            % {"path": str(path)}
        )
    with path.open("rb") as file:
        for page in _pages_in(file, name, on_skip, limits):
            yield dataclasses.replace(page, folder=path.parent) if page.form == "html" else page


def _pages_in(stream: IO[bytes], name: str, on_skip: OnSkip, limits: Limits, suffix: str = "") -> Iterator[FilePage]:
    allowance, suffix = Allowance(limits), suffix or suffix_of(name)
    packed_start, pieces = peeked(allowance.earning(pieces_of(stream)), 2)
    start, pieces = peeked(unpacked(pieces, allowance), SNIFFED)
    kind = kind_of(start, suffix)
    if kind in ("crawl", "zip"):
        crawl, failure = Crawl(name, on_skip, limits, allowance), None
        try:
            if kind == "crawl":
                crawl.read(stream_of(pieces))
            else:
                file = stream if packed_start == b"PK" else None
                wacz.read(file, pieces, crawl, allowance, lambda member: _reported(f"{name} ({member})", on_skip))
        except InputError as error:
            failure = error
        # The pages before a cut are whole.
        numbers = crawl.pages()
        yield from (_page_of_crawl(crawl, number, name) for number in numbers)
        if failure or not numbers:
            raise failure or no_page()
    elif kind == "mhtml":
        data = joined(pieces, limits.upload_bytes)
        page = mhtml.read_page(data)
        yield FilePage(name, page.body, page.url, page.content_type, (), "mhtml", None, partial(mhtml.read, data))
    elif kind == "html":
        content_type = HTML_TYPES[1] if suffix == ".xhtml" or is_xhtml(start) else ""
        yield FilePage(name, joined(pieces, limits.upload_bytes), content_type=content_type)
    else:
        raise NotAPage(kind)


def _page_of_crawl(crawl: Crawl, number: int, name: str) -> FilePage:
    page = crawl.resource(number)
    notes = () if crawl.is_whole(number) else (_("The page was cut short when it was archived. Its end is missing."),)
    form: Form = "capture" if crawl.is_captured(number) else "crawl"
    return FilePage(name, page.body, page.url, page.content_type, notes, form, None, partial(crawl.archive, number))
