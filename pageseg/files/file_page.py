"""A page as it was read from a file, whatever its form."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from pageseg.errors import InputError
from pageseg.fetch.guard import Guard
from pageseg.files.archive import FILE_ORIGIN, UTF8_HTML, Archive, Resource
from pageseg.files.frames import page_with_frames, with_frames
from pageseg.files.html_text import decode_html, xhtml_as_html
from pageseg.translation import gettext as _

Form = Literal["html", "mhtml", "crawl", "capture", "folder", "address"]
"""`capture` is a page of one of MoB's own WARCs, and `folder` a capture folder."""

_FRAME = re.compile(rb"<i?frame\s", re.IGNORECASE)


@dataclass(frozen=True)
class FilePage:
    file: str
    """The source as it was given, or the path below the folder that was given."""
    data: bytes
    url: str = ""
    """Known for addresses, and for the pages of crawls and MHTML files."""
    content_type: str = ""
    notes: tuple[str, ...] = ()
    form: Form = "html"
    folder: Path | None = None
    """The capture folder, or where an HTML file's styles and pictures lie."""
    load_archive: Callable[[], Archive] | None = field(default=None, repr=False, compare=False)
    guard: Guard | None = None
    """The one that fetched it. What it refers to passes the same: asked again, its host may have another address."""

    @property
    def name(self) -> str:
        return f"{self.file} ({self.url})" if self.url not in ("", self.file) else self.file

    def text(self) -> str:
        """The HTML to read."""
        return self.whole()._decoded()

    def whole(self) -> "FilePage":
        """With all of its text in `data`, that of its same-origin frames too."""
        if self.load_archive is None or not _FRAME.search(self.data):
            return self
        # MHTML names its frames by content ids, which the archive has made addresses.
        if self.form == "mhtml":
            html = page_with_frames(self.load_archive())
        else:
            html = with_frames(self._decoded(), self.url, self.load_archive)
        return replace(self, data=html.encode(errors="replace"), content_type=UTF8_HTML, load_archive=None)

    def _decoded(self) -> str:
        html = decode_html(self.data, self.content_type)
        if not html.strip():
            raise InputError(_("Its HTML is empty or missing. Save the page again."))
        return xhtml_as_html(html) if "xhtml" in self.content_type.lower() else html

    def archive(self) -> Archive:
        """The page with the styles, pictures and frames that its file holds for it."""
        if self.load_archive:
            return self.load_archive()
        url = self.url or f"{FILE_ORIGIN}/page.html"
        return Archive(url, (Resource(url, self.text().encode(errors="replace"), UTF8_HTML),))

    def __getstate__(self) -> dict[str, Any]:
        # A worker process gets the page alone. The rest of its crawl stays with the reader.
        return {**self.__dict__, "load_archive": None}
