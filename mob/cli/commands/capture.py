"""`mob capture`."""

from pathlib import Path
from typing import Any

import click


@click.command()
@click.argument("source")
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder to write.")
@click.option("--width", default=1366, show_default=True, help="The window's width in pixels.")
@click.option(
    "--timeout",
    default=30.0,
    show_default=True,
    type=click.FloatRange(1, 600),
    help="Seconds for the server to answer. Loading and scrolling each get half as long.",
)
@click.option("--hide", multiple=True, metavar="SELECTOR", help="Hide the elements that match. May be repeated.")
@click.option("--keep-cookie-dialogs", is_flag=True, help="Leave cookie dialogs in the capture.")
@click.option("--offline", is_flag=True, help="Load nothing from the network for an HTML file.")
def command(source: str, out: Path, **options: Any) -> None:
    """Freeze a page as a capture folder.

    SOURCE is a URL, an HTML, MHTML or WARC file, or a capture folder. The folder gets screenshot.png, dom.html,
    nodes.csv, nodes-texts.csv, layout.json and page.warc.gz.
    """
    from pageseg.formats.folder import write_capture
    from pageseg.sources import load_source

    snapshot = load_source(source, **options)
    write_capture(snapshot, out)
    for note in snapshot.notes:
        click.echo(f"Note: {note}", err=True)
    click.echo(f"Captured {snapshot.width:,} × {snapshot.height:,} px in {out}", err=True)
