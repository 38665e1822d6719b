from collections import Counter
from functools import partial
from pathlib import Path

import click

from mob.cli.capture_flags import network_options
from mob.cli.segmenter_flags import blocks_to_use, level_option, load_page, model_option, page_option, write_page
from mob.cli.terminal import say
from pageseg.fetch import Guard
from pageseg.sources import Browser
from pageseg.uses.html5 import migrate
from pageseg.uses.render_compare import renders_alike


@click.command()
@click.argument("source")
@page_option
@level_option
@model_option
@network_options
def command(
    source: str, out: Path | None, granularity: int | None, model_path: Path | None, guard: Guard | None
) -> None:
    """SOURCE is a URL, an HTML, MHTML or WARC file, or a capture folder. The result is one HTML file that holds its
    styles and pictures.
    """
    with Browser() as browser:
        snapshot, layout = load_page(source, guard, browser, layout_only=False)
        blocks = blocks_to_use(layout, granularity, model_path)
        migration = migrate(snapshot, blocks, partial(renders_alike, browser, layout.width))
    write_page(migration.html, out)
    made = Counter(step.tag for step in migration.steps if step.outcome in ("renamed", "wrapped"))
    say(f"New elements: {', '.join(f'{count} {tag}' for tag, count in made.items()) or 'none'}.")
    if left := sum(step.outcome == "left" for step in migration.steps):
        say(f"Note: blocks left as they were, where no element fits or the look would change: {left}.")
    if not migration.has_new_doctype:
        say("Note: the page is laid out differently under the HTML5 doctype, so it keeps its own.")
