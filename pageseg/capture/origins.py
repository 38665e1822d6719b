"""Where a page and its resources come from: the web, an archive, or an HTML file."""

import mimetypes
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from pageseg.capture.overlays import html_without_overlay
from pageseg.errors import InputError
from pageseg.files.archive import FILE_ORIGIN, UTF8_HTML, Archive, Resource, ascii_address
from pageseg.files.html_text import decode_html, xhtml_as_html
from pageseg.translation import gettext as _

_ASSET_TYPES = ("text/css", "text/javascript", "application/javascript", "image/", "font/", "video/", "audio/")
_CLIMB = re.compile(r"[\"'(=\s]((?:\.\./){1,8})")


@dataclass(frozen=True, slots=True)
class Origin:
    url: str
    serve: Callable[[str], Resource | None] | None = None
    """Answers in place of the network."""
    served: str = "**"
    """A glob of the addresses that `serve` answers for."""
    archive: Archive | None = None
    """Set for a replay, which stays off the network and keeps these resources."""


def of_archive(archive: Archive) -> Origin:
    page, address = archive.page(), ascii_address(archive.url)
    return Origin(address, lambda url: page if ascii_address(url) == address else archive.find(url), archive=archive)


def of_html(data: bytes, name: str, folder: Path | None = None) -> Origin:
    """With a `folder`, the page also gets the styles, scripts, pictures and frames that lie around it."""
    html = decode_html(data)
    html = html_without_overlay(xhtml_as_html(html) if name.lower().endswith(".xhtml") else html)
    if "<" not in html:
        raise InputError(_("The file holds no HTML. Give an HTML, MHTML or WARC file."))
    # The address shows only as much of the path as the page's own `../` needs.
    climb = max((len(steps) // 3 for steps in _CLIMB.findall(html)), default=0)
    folder = folder and folder.resolve()
    root = folder and [folder, *folder.parents][: climb + 1][-1]
    path = (folder / name).relative_to(root).as_posix() if folder and root else name
    page = Resource(f"{FILE_ORIGIN}/{quote(path, errors='replace')}", html.encode(errors="replace"), UTF8_HTML)

    def serve(url: str) -> Resource | None:
        if unquote(url) == unquote(page.url):
            return page
        return _neighbour(url, root, folder) if folder and root else None

    return Origin(page.url, serve, f"{FILE_ORIGIN}/**")


def _neighbour(url: str, root: Path, folder: Path) -> Resource | None:
    """Only what a page shows: a saved page's script must not read the documents that lie beside it."""
    try:
        file = (root / unquote(urlsplit(url).path).lstrip("/")).resolve()
        media_type = mimetypes.guess_type(file.name)[0] or ""
        # Chromium saves scripts as NAME.js.download.
        media_type = "text/javascript" if file.name.endswith(".js.download") else media_type
        is_frame = media_type == "text/html" and file.is_relative_to(folder)
        if not file.is_relative_to(root) or not (
            is_frame or media_type.startswith(_ASSET_TYPES) or "woff" in file.suffix
        ):
            return None
        return Resource(url, file.read_bytes(), media_type) if file.is_file() else None
    except (OSError, ValueError):
        return None
