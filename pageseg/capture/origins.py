"""Where a page and its resources come from: the web, an archive, or an HTML file."""

import mimetypes
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from pageseg.capture.overlays import archive_without_overlay, html_without_overlay
from pageseg.fetch.request import Fetched
from pageseg.files.archive import FILE_ORIGIN, UTF8_HTML, Archive, Resource, ascii_address
from pageseg.files.file_page import FilePage
from pageseg.view import View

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
    borrowed: Sequence[Resource] = ()
    """What the page's scripts have loaded so far from the rest of its crawl."""
    is_live: bool = False
    """`serve` answers only the first request, which is for the page itself. The network answers the rest."""


def of_page(page: FilePage) -> Origin:
    if page.form == "address":
        return Origin(page.url)
    if page.form == "html":
        return of_html(page.text(), Path(page.file).name, page.folder)
    return of_archive(archive_without_overlay(page.archive()) if page.form == "mhtml" else page.archive())


def of_answer(answer: Fetched, view: View) -> Origin:
    """A page that was just fetched, and is not asked for again. A phone or tablet may be sent another, so it asks."""
    if view.has_touch:
        return Origin(answer.url)
    page = Resource(answer.url, answer.body, answer.content_type, headers=tuple(answer.headers.items()))
    return Origin(answer.url, lambda _url: page, is_live=True)


def of_archive(archive: Archive) -> Origin:
    page, address = archive.page(), ascii_address(archive.url)
    own = {resource.url for resource in archive.resources}
    borrowed: list[Resource] = []

    def serve(url: str) -> Resource | None:
        if ascii_address(url) == address:
            return page
        if archive.elsewhere and (chain := archive.elsewhere(url)):
            borrowed.extend(resource for resource in chain if resource.url not in own)
            own.update(resource.url for resource in chain)
            return None if chain[-1].redirect else chain[-1]
        return archive.find(url)

    return Origin(address, serve, archive=archive, borrowed=borrowed)


def of_html(html: str, name: str, folder: Path | None = None) -> Origin:
    """With a `folder`, the page also gets the styles, scripts, pictures and frames that lie around it."""
    html = html_without_overlay(html)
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
