"""The pages of a command that shows them in Chromium."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby, islice

from mob.cli.page_batch import PageBatch, tell
from pageseg.capture.options import ChromiumMissing
from pageseg.errors import InputError
from pageseg.files.page_read import FilePage, Notice, OnSkip, first_page, path_of, read_pages
from pageseg.layout import Layout
from pageseg.snapshot import Snapshot
from pageseg.sources import Browser, CaptureOptions, snapshot_of_page


class RenderBatch(PageBatch):
    """A context manager, which holds one browser for all the pages."""

    def __init__(self, options: CaptureOptions) -> None:
        super().__init__(fatal=(ChromiumMissing,))
        self.options = options
        self.browser = Browser()

    def __exit__(self, *details: object) -> None:
        self.browser.close()
        super().__exit__(*details)

    def every_page(self, sources: Iterable[str]) -> Iterator[tuple[FilePage, bool]]:
        """Each page, and whether it is the only one of its file."""
        for source in sources:
            for _file, pages in groupby(self._pages(source, self.skip), lambda page: page.file):
                first = list(islice(pages, 2))
                yield from ((page, len(first) == 1) for page in chain(first, pages))

    def one_page(self, source: str) -> FilePage:
        """Its notes name the other pages."""
        skips: list[tuple[str, str]] = []
        try:
            return first_page(self._pages(source, lambda *skip: skips.append(skip)), skips)
        finally:
            for name, reason in skips:
                tell(name, [reason] if isinstance(reason, Notice) else [])

    def snapshot(self, page: FilePage) -> Snapshot:
        snapshot = snapshot_of_page(page, self.options, self.browser)
        tell(page.name, snapshot.notes)
        return snapshot

    def laid_out(self, page: FilePage) -> tuple[Snapshot, Layout]:
        snapshot = self.snapshot(page)
        if snapshot.layout is None:
            raise InputError("The page has no layout. Give a folder with layout.json, nodes.csv or page.mhtml.")
        return snapshot, snapshot.layout

    def _pages(self, source: str, on_skip: OnSkip) -> Iterator[FilePage]:
        for page in read_pages([source], on_skip, limits=self.options.limits, guard=self.options.guard, fetch=False):
            if page.form == "folder":
                # It is shown as a whole, so it is not named by its dom.html.
                page = replace(page, file=source if page.folder == path_of(source) else str(page.folder))
            yield page
