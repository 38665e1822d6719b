"""`mob add`: saved pages and crawls into a collection."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import click

from mob.cli.batch import Batch, progress
from mob.cli.capture_flags import network_options, view_options
from mob.cli.collection_flags import collection_options
from mob.cli.terminal import print_line, say
from mob.operations.checks import ensure_may_start_chromium
from mob.startup import start_django
from pageseg.capture.options import ChromiumMissing
from pageseg.capture.origins import of_archive
from pageseg.fetch import Guard
from pageseg.files.archive import UTF8_HTML, Archive, Resource
from pageseg.files.page_read import FilePage, read_pages
from pageseg.formats import folder
from pageseg.snapshot import Snapshot
from pageseg.sources import Browser, CaptureOptions, snapshot_of
from pageseg.view import Device
from repository.capturing.controls import Controls
from repository.capturing.saved_pages import CONTENT_LENGTH, SavedPages
from repository.named_collections import audience_line, foreseen_collection


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="FILE...")
@collection_options
@view_options
@network_options
def command(
    paths: tuple[str, ...],
    collection: str,
    public: bool | None,
    device: Device | None,
    dark: bool,
    clicks: tuple[str, ...],
    wait_for: str,
    guard: Guard | None,
) -> None:
    """FILE is an HTML, MHTML or WARC file, or a folder of them. Each page gives a line of JSON. Repeating the command
    adds nothing. With another device, scheme, click or wait, it adds a capture to the same page. A new collection is
    for members only, unless --public is given.
    """
    ensure_may_start_chromium()
    start_django()
    target, batch = foreseen_collection(collection, public=public), Batch(fatal=(ChromiumMissing,))
    if target.pk:
        say(audience_line(target))
    saved = SavedPages(target, with_private_resources=guard is not None and guard.allow_private)
    options = replace(Controls(device=device, dark=dark, click=clicks, wait_for=wait_for).options(target), guard=guard)
    is_usual = options == replace(Controls().options(target), guard=guard)
    with Browser() as browser:
        for page, is_alone in progress(_pages(paths, batch), "page"):
            with batch.item(page.name):
                fingerprint = _fingerprint(page, None if is_usual else options)
                if (capture := saved.find(fingerprint)) is None:
                    snapshot = _capture(page, is_alone, browser, options)
                    capture = saved.add(snapshot, Path(page.file).name, fingerprint)
                    for note in snapshot.notes:
                        say(f"Note: {page.name}: {note}")
                address = {"url": page.url} if page.url else {}
                print_line({"file": page.file, **address, "capture": str(capture)})
    if target.pk is None and saved.collection.pk:
        say(audience_line(saved.collection))
    batch.finish()


def _fingerprint(page: FilePage, options: CaptureOptions | None) -> str:
    """Its start names a page that has no address, so it is the same in every view."""
    content = hashlib.sha256(page.url.encode(errors="replace") + page.data).hexdigest()
    if options is None:
        return content
    controls = json.dumps([options.device, options.window_width, options.dark, options.click, options.wait_for])
    return content[:CONTENT_LENGTH] + hashlib.sha256(controls.encode()).hexdigest()[:CONTENT_LENGTH]


def _pages(paths: tuple[str, ...], batch: Batch) -> Iterator[tuple[FilePage, bool]]:
    """Each page, and whether it is the only one of its file."""
    for file in paths:
        pages = read_pages([file], batch.fail)
        first = list(islice(pages, 2))
        yield from ((page, len(first) == 1) for page in chain(first, pages))


def _capture(page: FilePage, is_alone: bool, browser: Browser, options: CaptureOptions) -> Snapshot:
    """A crawl may be far too large to hold, so each of its pages is shown by itself."""
    if is_alone or page.form != "crawl":
        path = Path(page.file)
        is_capture = path.name == folder.HTML and folder.is_page_folder(path.parent)
        return snapshot_of(path.parent if is_capture else path, options, browser)
    html = Resource(page.url, page.text().encode(errors="replace"), UTF8_HTML)
    return browser.capture(of_archive(Archive(page.url, (html,))), options)
