"""The browser, for the operators that need a layout or a page's scripts."""

from typing import Self

from pageseg.capture.browser import Browser
from pageseg.capture.options import CaptureError, CaptureOptions, ChromiumMissing
from pageseg.capture.origins import Origin
from pageseg.files.archive import FILE_ORIGIN, UTF8_HTML, Resource, ascii_address
from pageseg.layout import Layout
from pageseg.mining.acquisition.document import Document
from pageseg.mining.acquisition.knowledge import OnNote
from pageseg.snapshot import Snapshot
from pageseg.translation import gettext as _


class Renderer:
    """Starts Chromium at the first need. Without it, it says once what is lost, and acquisition goes on."""

    def __init__(self, on_note: OnNote) -> None:
        self._on_note = on_note
        self._browser: Browser | None = None
        self._missing = ""
        self._noted: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._browser is not None:
            self._browser.close()

    def layout(self, document: Document) -> Layout | None:
        snapshot = self._capture(
            document, _("Visual relations are judged from the order of the markup, without styles.")
        )
        return snapshot.layout if snapshot else None

    def run_scripts(self, document: Document) -> Document:
        """The document as it is once its scripts have run."""
        snapshot = self._capture(document, _("Scripts are not run, so what they would write is missing."))
        if snapshot is None or snapshot.html is None:
            return document
        return Document(snapshot.html, name=document.name, url=document.url, layout=snapshot.layout)

    def _capture(self, document: Document, loss: str) -> Snapshot | None:
        # A page that was fetched loads its styles and scripts. A file or an archived page stays off the network.
        archive = document.load_archive and document.load_archive()
        url = ascii_address(document.url) if document.guard or archive else f"{FILE_ORIGIN}/page.html"
        page = Resource(url, document.html.encode(errors="replace"), UTF8_HTML)
        options = CaptureOptions(layout_only=True, guard=document.guard)
        try:
            if not self._missing:
                self._browser = self._browser or Browser()
                find = archive.find if archive else lambda _url: None
                origin = Origin(url, lambda asked: page if asked == url else find(asked), "**" if archive else url)
                snapshot = self._browser.capture(origin, options)
                for note in snapshot.notes if document.guard else ():
                    self._on_note(f"{document.name}: {note}")
                return snapshot
        except ChromiumMissing as error:
            self._missing = str(error)
        except CaptureError as error:
            self._on_note(
                _("%(name)s could not be rendered. %(loss)s %(error)s")
                % {"name": document.name, "loss": loss, "error": error}
            )
            return None
        if loss not in self._noted:
            self._noted.add(loss)
            self._on_note(f"{loss} {self._missing}")
        return None
