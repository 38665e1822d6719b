import hashlib
import os
import re
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import Any

import click

from mob.cli.batch import progress
from mob.cli.capture_flags import view_options
from mob.cli.page_batch import takes_pages, tell
from mob.cli.render_batch import RenderBatch
from mob.cli.terminal import print_line, say
from mob.cli.value_types import FILE
from pageseg.capture.login import Login
from pageseg.files.page_read import FilePage
from pageseg.formats.folder import write_capture
from pageseg.formats.records import file_stem
from pageseg.sources import CaptureOptions
from pageseg.view import Device

_SUFFIXES = re.compile(r"\.(x?html?|mht(ml)?|w?arc|wacz)(\.gz|\.zst)?$", re.IGNORECASE)


@click.command()
@takes_pages("source")
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder to write.")
@view_options
@click.option("--width", type=int, help="The window's width in pixels.  [default: the device's, 1366 on a desktop]")
@click.option(
    "--timeout",
    default=30.0,
    show_default=True,
    type=click.FloatRange(1, 600),
    help="Seconds for the server to answer. Loading and scrolling each get half as long.",
)
@click.option("--hide", multiple=True, metavar="SELECTOR", help="Hide the elements that match. May be repeated.")
@click.option("--keep-cookie-dialogs", is_flag=True, help="Leave cookie dialogs in the capture.")
@click.option("--login", type=FILE, help="A saved login, as Playwright's storage state. It is never archived.")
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
        if (folder := out / _folder_name(page, is_alone, batch.options)) in folders:
            tell(page.name, ["It is given twice, and is captured once."])
            continue
        with batch.item(page.name):
            snapshot = batch.snapshot(page)
            write_capture(snapshot, folder)
            folders.add(folder)
            facts = {"url": snapshot.url, "width": snapshot.width, "height": snapshot.height}
            print_line({"file": page.file, "folder": str(folder), **facts, "notes": list(snapshot.notes)})
    say(f"Captured {len(folders):,} of {len(folders) + batch.failures:,} pages in {out}")


def _folder_name(page: FilePage, is_alone: bool, options: CaptureOptions) -> str:
    """It depends on no other source, so a later run into the same place renews the same pages and spares the rest."""
    is_file = os.path.exists(page.file)  # noqa: PTH110
    place = str(Path(page.file).resolve()) if is_file else page.file.strip()
    # A query or a password may be a secret, and stays out of the name.
    address = re.sub(r"^\w+://([^/]*@)?|[?#].*", "", place if is_alone else page.url)
    name = Path(place).name if is_file and is_alone else address
    # A crawl may hold several versions of an address.
    within = b"" if is_alone else page.url.encode(errors="replace") + page.data
    digest = hashlib.sha256(place.encode(errors="backslashreplace") + within).hexdigest()[:8]
    view = [options.device] * (options.device != "desktop") + ["dark"] * options.dark
    return "-".join([file_stem(_SUFFIXES.sub("", name)), digest, *view])
