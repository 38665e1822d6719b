import hashlib
import os
import re
from pathlib import Path

import click

from mob.cli.batch import Batch, progress
from mob.cli.capture_flags import network_options, view_options
from mob.cli.terminal import print_line, say
from mob.cli.value_types import FILE
from pageseg.capture.login import Login
from pageseg.capture.options import ChromiumMissing
from pageseg.fetch import Guard
from pageseg.formats.folder import write_capture
from pageseg.formats.records import file_stem
from pageseg.sources import Browser, CaptureOptions, snapshot_of
from pageseg.view import Device

_SUFFIXES = re.compile(r"\.(x?html?|mht(ml)?|warc)(\.gz)?$", re.IGNORECASE)


@click.command()
@click.argument("source", nargs=-1, required=True, metavar="SOURCE...")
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
@network_options
def command(
    source: tuple[str, ...],
    out: Path,
    device: Device | None,
    dark: bool,
    clicks: tuple[str, ...],
    wait_for: str,
    width: int | None,
    timeout: float,
    hide: tuple[str, ...],
    keep_cookie_dialogs: bool,
    login: Path | None,
    guard: Guard | None,
) -> None:
    """SOURCE is a URL, an HTML, MHTML or WARC file, or a capture folder. The folder gets screenshot.png, dom.html,
    nodes.csv, nodes-texts.csv, layout.json and page.warc.gz. Several sources each get a folder in --out, and a line
    of JSON.
    """
    options = CaptureOptions(
        width=width,
        guard=guard,
        hide_cookie_dialogs=not keep_cookie_dialogs,
        hide=hide,
        timeout=timeout,
        device=device or "desktop",
        dark=dark,
        click=clicks,
        wait_for=wait_for,
        login=Login.read(login) if login else None,
    )
    if len(source) > 1:
        _capture_all(source, options, out)
        return
    snapshot = snapshot_of(source[0], options)
    write_capture(snapshot, out)
    for note in snapshot.notes:
        say(f"Note: {note}")
    say(f"Captured {snapshot.width:,} × {snapshot.height:,} px in {out}")


def _capture_all(sources: tuple[str, ...], options: CaptureOptions, out: Path) -> None:
    folders = {out / _folder_name(source, options): source for source in sources}
    batch = Batch(fatal=(ChromiumMissing,))
    with Browser() as browser:
        for folder, source in progress(folders.items(), "page"):
            with batch.item(source):
                snapshot = snapshot_of(source, options, browser)
                write_capture(snapshot, folder)
                for note in snapshot.notes:
                    say(f"Note: {source}: {note}")
                facts = {"url": snapshot.url, "width": snapshot.width, "height": snapshot.height}
                print_line({"file": source, "folder": str(folder), **facts, "notes": list(snapshot.notes)})
    say(f"Captured {len(folders) - batch.failures:,} of {len(folders):,} pages in {out}")
    batch.finish()


def _folder_name(source: str, options: CaptureOptions) -> str:
    """It depends on no other source, so a later run into the same place renews the same pages and spares the rest."""
    is_file = os.path.exists(source)  # noqa: PTH110
    place = str(Path(source).resolve()) if is_file else source.strip()
    # A query or a password may be a secret, and stays out of the name.
    name = Path(place).name if is_file else re.sub(r"^\w+://([^/]*@)?|[?#].*", "", place)
    digest = hashlib.sha256(place.encode(errors="backslashreplace")).hexdigest()[:8]
    view = [options.device] * (options.device != "desktop") + ["dark"] * options.dark
    return "-".join([file_stem(_SUFFIXES.sub("", name)), digest, *view])
