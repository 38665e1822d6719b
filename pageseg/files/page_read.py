"""The pages in HTML, MHTML and WARC files, and in folders of them, read with no browser."""

import gzip
import io
import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, cast

from pageseg.errors import InputError
from pageseg.files.html_text import decode_html, xhtml_as_html
from pageseg.limits import DEFAULT_LIMITS

MAX_PAGE_BYTES = DEFAULT_LIMITS.upload_bytes
_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml", ".mhtml", ".mht", ".warc")
_HTML_TYPES = ("text/html", "application/xhtml+xml")
_DAMAGED = "The file is cut short or damaged. Copy it again."

OnError = Callable[[str, str], None]
"""Takes the name of what could not be read, and the reason."""


@dataclass(frozen=True, slots=True)
class HtmlPage:
    file: str
    """The path as it was given, or below the folder that was given."""
    data: bytes
    url: str = ""
    """Known for the pages of WARC and MHTML files."""
    content_type: str | None = None

    @property
    def name(self) -> str:
        return f"{self.file} ({self.url})" if self.url else self.file

    def text(self) -> str:
        html = decode_html(self.data, self.content_type)
        if not html.strip():
            raise InputError("It is empty. Save the page again.")
        return xhtml_as_html(html) if "xhtml" in (self.content_type or Path(self.file).suffix).lower() else html


def read_pages(paths: Iterable[str | Path], on_error: OnError) -> Iterator[HtmlPage]:
    """Each page in order, one in memory at a time. What cannot be read goes to `on_error`, and the rest goes on."""
    for file in find_files(paths, on_error):
        try:
            yield from _read_file(file, on_error)
        except InputError as error:
            on_error(file, str(error))
        except (EOFError, zlib.error, gzip.BadGzipFile):
            on_error(file, _DAMAGED)
        except OSError as error:
            on_error(file, f"{error.strerror or error}. Check the path.")


def find_files(paths: Iterable[str | Path], on_error: OnError) -> Iterator[str]:
    """The files themselves, and the page files at any depth in the folders, by name."""
    for path in map(str, paths):
        if not Path(path).is_dir():
            yield path
        elif files := list(_files_below(path, on_error)):
            yield from files
        else:
            on_error(path, f"The folder holds no page. Name files, or a folder with {', '.join(_SUFFIXES)} files.")


def is_page_file(name: str) -> bool:
    return name.lower().removesuffix(".gz").endswith(_SUFFIXES)


def _files_below(root: str, on_error: OnError) -> Iterator[str]:
    for folder, subfolders, names in os.walk(
        root, onerror=lambda error: on_error(error.filename, f"{error.strerror}. Check the path.")
    ):
        # A browser saves a page's frames, which are no pages of their own, in a folder named after it.
        belongings = {f"{Path(name).stem}_files" for name in names if is_page_file(name)}
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(".") and name not in belongings)
        # A capture folder holds one page in several forms.
        is_capture = "dom.html" in names and ("nodes.csv" in names or "layout.json" in names)
        for name in ["dom.html"] if is_capture else sorted(names):
            if is_page_file(name) and not name.startswith("."):
                yield str(Path(folder, name))


class _Unzipped(gzip.GzipFile):
    """Gives all that comes before a cut, then reports the cut. warcio takes an EOFError for the proper end."""

    def read(self, size: int | None = -1) -> bytes:
        try:
            return self.read1(-1 if size is None else size)
        except EOFError as error:
            raise InputError(_DAMAGED) from error


def _read_file(file: str, on_error: OnError) -> Iterator[HtmlPage]:
    with Path(file).open("rb") as raw:
        stream = cast(io.BufferedReader, _Unzipped(fileobj=raw)) if raw.peek(2)[:2] == b"\x1f\x8b" else raw
        if stream.peek(5)[:5] == b"WARC/":
            yield from _read_warc(file, stream, on_error)
        elif file.lower().removesuffix(".gz").endswith((".mhtml", ".mht")):
            yield _read_mhtml(file, _read_bounded(stream))
        else:
            yield HtmlPage(file, _read_bounded(stream))


class _TooLarge(InputError):
    pass


def _read_bounded(stream: IO[bytes]) -> bytes:
    data = bytearray()
    while chunk := stream.read(1 << 18):
        data += chunk
        if len(data) > MAX_PAGE_BYTES:
            raise _TooLarge(f"The page is larger than {MAX_PAGE_BYTES >> 20} MB. Split it.")
    return bytes(data)


def _read_mhtml(file: str, data: bytes) -> HtmlPage:
    from pageseg.files import mhtml

    page = mhtml.read_page(data)
    return HtmlPage(file, page.body, page.url, page.content_type)


def _read_warc(file: str, stream: IO[bytes], on_error: OnError) -> Iterator[HtmlPage]:
    from warcio.archiveiterator import ArchiveIterator
    from warcio.exceptions import ArchiveLoadFailed

    found = has_original = False
    try:
        for record in ArchiveIterator(stream):
            has_original &= record.rec_type != "warcinfo"
            headers = record.http_headers
            content_type = (headers.get_header("Content-Type") if headers else record.content_type) or ""
            if record.rec_type not in ("response", "resource") or not content_type.lower().startswith(_HTML_TYPES):
                continue
            # MoB's own archives hold a page a second time, as it was rendered. Each archive begins with a warcinfo.
            is_repeat = has_original and record.rec_headers.get_header("MoB-Rendered")
            if is_repeat or (headers and headers.get_statuscode() != "200"):
                continue
            found = has_original = True
            url = record.rec_headers.get_header("WARC-Target-URI") or ""
            try:
                data = _read_bounded(record.content_stream())
            except _TooLarge as error:
                on_error(f"{file} ({url})", str(error))
                continue
            if not record.raw_stream.read(1) and getattr(record.raw_stream, "limit", 0) > 0:
                raise InputError(_DAMAGED)
            yield HtmlPage(file, data, url, content_type)
    # warcio raises AttributeError for a record that is cut inside its headers.
    except (ArchiveLoadFailed, AttributeError) as error:
        raise InputError(_DAMAGED) from error
    if not found:
        raise InputError("The WARC file holds no HTML page. Archive the pages again.")
