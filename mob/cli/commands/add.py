"""`mob add`: saved pages, crawls and addresses into a collection."""

import hashlib
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from mob.cli.batch import progress
from mob.cli.capture_flags import view_options
from mob.cli.collection_flags import collection_options
from mob.cli.page_batch import place_of, takes_pages
from mob.cli.render_batch import RenderBatch
from mob.cli.terminal import print_line, say
from mob.operations.checks import ensure_may_start_chromium
from mob.startup import start_django
from pageseg.fetch import Guard
from pageseg.files.page_read import FilePage
from pageseg.formats import folder
from pageseg.snapshot import Snapshot
from pageseg.sources import CaptureOptions
from repository.capturing.controls import Controls
from repository.capturing.saved_pages import CONTENT_LENGTH, SavedPages
from repository.named_collections import audience_line, foreseen_collection


@click.command()
@takes_pages("paths")
@collection_options
@click.option("--nested", is_flag=True, help="Allow nested blocks in the new collection. A flat one is refused.")
@view_options
def command(
    paths: tuple[str, ...], collection: str, public: bool | None, nested: bool, guard: Guard | None, **view: Any
) -> None:
    """Each page gives a line of JSON. Repeating the command adds nothing, but for an address whose page has changed.
    With another device, scheme, click or wait, it adds a capture to the same page. A new collection is for members
    only, unless --public is given.
    """
    ensure_may_start_chromium()
    start_django()
    target = foreseen_collection(collection, public=public, nested=nested)
    if target.pk:
        say(audience_line(target))
    saved = SavedPages(target, with_private_resources=guard is not None and guard.allow_private)
    options = replace(Controls(**view).options(target), guard=guard)
    is_usual = options == replace(Controls().options(target), guard=guard)
    with RenderBatch(options) as batch:
        for page, _is_alone in progress(batch.every_page(map(_whole_capture, paths)), "page"):
            with batch.item(page.name):
                # An address, or a capture folder with no HTML, is known only by what it shows.
                shown = None if page.data else batch.snapshot(page)
                fingerprint = _fingerprint(page, shown, None if is_usual else options)
                if (capture := saved.find(fingerprint)) is None:
                    capture = saved.add(shown or batch.snapshot(page), page, fingerprint)
                print_line({**place_of(page.file, page.url), "capture": str(capture)})
        if target.pk is None and saved.collection.pk:
            say(audience_line(saved.collection))


def _fingerprint(page: FilePage, shown: Snapshot | None, options: CaptureOptions | None) -> str:
    """Its start names a page that has no address, so it is the same in every view."""
    data = page.data
    if shown:
        data = (shown.html or "").encode(errors="replace") or b"".join(dict(folder.files(shown)).values())
    content = hashlib.sha256(page.url.encode(errors="replace") + data).hexdigest()
    if options is None:
        return content
    controls = json.dumps([options.device, options.window_width, options.dark, options.click, options.wait_for])
    return content[:CONTENT_LENGTH] + hashlib.sha256(controls.encode()).hexdigest()[:CONTENT_LENGTH]


def _whole_capture(source: str) -> str:
    """A capture folder's dom.html stands for the folder."""
    path = Path(source)
    return str(path.parent) if path.name == folder.HTML and folder.is_page_folder(path.parent) else source
