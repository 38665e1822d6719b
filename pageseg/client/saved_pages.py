"""A page from a file, as one upload that holds all that it needs."""

from datetime import UTC, datetime
from pathlib import Path

from pageseg.capture.origins import of_html
from pageseg.files import warc
from pageseg.files.archive import MAX_RESOURCES, Archive, Resource, ascii_address
from pageseg.files.file_page import FilePage
from pageseg.files.page_read import path_of
from pageseg.files.references import frames_of, references_of


def as_upload(page: FilePage) -> tuple[str, bytes]:
    """A file's name and content, which stay the same while the page's file does."""
    path = path_of(page.file)
    archive = _with_neighbours(page, path) if page.form == "html" else None
    if archive is None and page.form in ("html", "mhtml"):
        return path.name, path.read_bytes()
    saved_at = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    return path.name, warc.write(archive or page.archive(), saved_at)


def _with_neighbours(page: FilePage, path: Path) -> Archive | None:
    """With the styles and pictures that a browser saved beside it, which the site cannot read. None if it has none."""
    origin = of_html(page.text(), path.name, page.folder)
    resources: list[Resource] = []
    waiting, seen = [origin.url], {origin.url}
    while waiting and len(resources) < MAX_RESOURCES:
        url = waiting.pop()
        if origin.serve and url.startswith(origin.served.rstrip("*")) and (resource := origin.serve(url)):
            resources.append(resource)
            named = references_of(resource) if resource.is_page or resource.media_type == "text/css" else []
            named += frames_of(resource) if resource.is_page else []
            waiting += sorted(new := set(map(ascii_address, named)) - seen)
            seen |= new
    return Archive(origin.url, tuple(resources)) if len(resources) > 1 else None
