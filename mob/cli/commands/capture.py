from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import Any

import click

from mob.cli.batch import progress
from mob.cli.capture_flags import view_options, width_option
from mob.cli.page_batch import takes_pages, tell
from mob.cli.page_name import page_name
from mob.cli.render_batch import RenderBatch
from mob.cli.terminal import print_line, say
from mob.cli.value_types import EXISTING_FILE, NumberRange
from pageseg.capture.login import Login
from pageseg.files.page_read import FilePage
from pageseg.formats.folder import write_capture
from pageseg.sources import CaptureOptions
from pageseg.view import Device


@click.command()
@takes_pages("source")
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder to write.")
@view_options
@width_option
@click.option(
    "--timeout",
    default=30.0,
    show_default=True,
    type=NumberRange(1, 600),
    help="Seconds for the server to answer. Loading and scrolling each get half as long.",
)
@click.option("--hide", multiple=True, metavar="SELECTOR", help="Hide the elements that match. May be repeated.")
@click.option("--keep-cookie-dialogs", is_flag=True, help="Leave cookie dialogs in the capture.")
@click.option("--login", type=EXISTING_FILE, help="A saved login, as Playwright's storage state. It is never archived.")
def command(
    source: tuple[str, ...],
    out: Path,
    device: Device | None,
    keep_cookie_dialogs: bool,
    login: Path | None,
    **same: Any,
) -> None:
    """The folder gets screenshot.png, dom.html, nodes.csv, nodes-texts.csv, layout.json and page.warc.gz. Several
    pages each get a folder in --out, and a line of JSON.
    """
    saved_login = Login.read(login) if login else None
    options = CaptureOptions(
        hide_cookie_dialogs=not keep_cookie_dialogs, device=device or "desktop", login=saved_login, **same
    )
    with RenderBatch(options) as batch:
        pages = batch.every_page(source)
        first = list(islice(pages, 2))
        if len(source) > 1 or len(first) > 1:
            _capture_all(chain(first, pages), batch, out)
        elif first:
            snapshot = batch.snapshot(first[0][0])
            write_capture(snapshot, out)
            say(f"Captured {snapshot.width:,} × {snapshot.height:,} px in {out}")


def _capture_all(pages: Iterable[tuple[FilePage, bool]], batch: RenderBatch, out: Path) -> None:
    folders = set()
    for page, is_alone in progress(pages, "page"):
        if (folder := out / page_name(page, is_alone, batch.options)) in folders:
            tell(page.name, ["It is given twice, and is captured once."])
            continue
        with batch.item(page.name):
            snapshot = batch.snapshot(page)
            write_capture(snapshot, folder)
            folders.add(folder)
            facts = {"url": snapshot.url, "width": snapshot.width, "height": snapshot.height}
            print_line({"file": page.file, "folder": str(folder), **facts, "notes": list(snapshot.notes)})
    say(f"Captured {len(folders):,} of {len(folders) + batch.failures:,} pages in {out}")
