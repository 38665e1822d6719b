"""`mob html5`."""

from pathlib import Path

import click

from mob.cli.capture_flags import offline_option
from mob.cli.segmenting import blocks_to_use, level_option, load_page, model_option, page_option, write_page


@click.command()
@click.argument("source")
@page_option
@level_option
@model_option
@offline_option
def command(source: str, out: Path | None, granularity: int | None, model_path: Path | None, offline: bool) -> None:
    """Give a page header, nav, main, article, aside and footer elements, with its look unchanged.

    SOURCE is a URL, an HTML, MHTML or WARC file, or a capture folder. The result is one HTML file that holds its
    styles and pictures.
    """
    from collections import Counter
    from functools import partial

    from pageseg.sources import Browser
    from pageseg.uses.comparing import renders_alike
    from pageseg.uses.html5 import migrate

    with Browser() as browser:
        snapshot, layout = load_page(source, offline, browser, layout_only=False)
        blocks = blocks_to_use(layout, granularity, model_path)
        migration = migrate(snapshot, blocks, partial(renders_alike, browser, layout.width))
    write_page(migration.html, out)
    made = Counter(step.tag for step in migration.steps if step.outcome in ("renamed", "wrapped"))
    click.echo(f"New elements: {', '.join(f'{count} {tag}' for tag, count in made.items()) or 'none'}.", err=True)
    if left := sum(step.outcome == "left" for step in migration.steps):
        click.echo(f"Note: blocks left as they were, where no element fits or the look would change: {left}.", err=True)
    if not migration.has_new_doctype:
        click.echo("Note: the page is laid out differently under the HTML5 doctype, so it keeps its own.", err=True)
