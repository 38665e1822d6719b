"""Telling, at little cost, whether a capture's parts are too large to work on during a request."""

import gzip
import zlib
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from django.conf import settings

from pageseg.dom.parser import parse_html
from pageseg.errors import InputError
from pageseg.files import warc
from pageseg.limits import max_nodes
from repository import files
from repository.models import Capture

# Each is one or two seconds of work.
LAYOUT_BYTES = 2_000_000
MARKUP_BYTES = 1_500_000
ELEMENTS = 10_000
ARCHIVE_BYTES = 20_000_000
_BLOCKS_PER_PASS = 200


def is_heavy(capture: Capture, parts: Iterable[str], blocks: int = 0) -> bool:
    """HTML that is plainly past the limit of elements is refused here, and waits for no job."""
    names = {part: name for part in parts if (name := getattr(capture, part))}
    if "html" in names and _is_heavy_html(names["html"], max_nodes()):
        return True
    most_bytes = {
        "layout": LAYOUT_BYTES / max(1, blocks / _BLOCKS_PER_PASS),
        "screenshot": ARCHIVE_BYTES,
        "source": MARKUP_BYTES,
    }
    if any(_size(name) > most_bytes[part] for part, name in names.items() if part in most_bytes):
        return True
    if "source" in names and _elements(files.read(names["source"])) > ELEMENTS:
        return True
    return "warc" in names and _is_heavy_archive(names["warc"])


@lru_cache(maxsize=1024)
def _size(name: str) -> int:
    with files.open_file(name) as file:
        return file.size


@lru_cache(maxsize=1024)
def _is_heavy_html(name: str, limit: int) -> bool:
    html = files.read(name)
    if _elements(html) > limit:
        parse_html(html.decode())
    return len(html) > MARKUP_BYTES or _elements(html) > ELEMENTS


@lru_cache(maxsize=1024)
def _is_heavy_archive(name: str) -> bool:
    try:
        with files.open_file(name) as file:
            data = gzip.GzipFile(fileobj=file, mode="rb").read(ARCHIVE_BYTES + 1)
        if len(data) > ARCHIVE_BYTES:
            return True
        archive = warc.read(data, replace(settings.MOB_LIMITS, upload_bytes=ARCHIVE_BYTES))
    except (gzip.BadGzipFile, zlib.error, EOFError, InputError):
        # The job will read it, or say why it cannot.
        return True
    pages = [resource.body for resource in archive.resources if resource.is_page]
    pages.append((archive.rendered or "").encode(errors="replace"))
    css = sum(len(resource.body) for resource in archive.resources if resource.media_type == "text/css")
    # It holds the page twice: as it was served, and as it was rendered.
    return css + sum(map(len, pages)) / 2 > MARKUP_BYTES or sum(map(_elements, pages)) > 2 * ELEMENTS


def _elements(html: bytes) -> int:
    """Roughly."""
    return html.count(b"<") - html.count(b"</")
