from collections import Counter
from functools import partial
from pathlib import Path

import click

from mob.cli.page_batch import takes_pages
from mob.cli.render_batch import RenderBatch
from mob.cli.segmenter_flags import blocks_to_use, level_option, model_option, page_option, write_page
from mob.cli.terminal import say
from pageseg.fetch import Guard
from pageseg.sources import CaptureOptions
from pageseg.uses.html5 import migrate
from pageseg.uses.render_compare import renders_alike


@click.command()
@takes_pages("source", many=False)
@page_option
@level_option
@model_option
def command(
    source: str, out: Path | None, granularity: int | None, model_path: Path | None, guard: Guard | None
) -> None:
    """The result is one HTML file that holds its styles and pictures, and makes no request."""
    with RenderBatch(CaptureOptions(guard=guard)) as batch:
        snapshot, layout = batch.laid_out(batch.one_page(source))
        blocks = blocks_to_use(layout, granularity, model_path)
        migration = migrate(snapshot, blocks, partial(renders_alike, batch.browser, layout.width))
    write_page(migration.html, out)
    made = Counter(step.tag for step in migration.steps if step.outcome in ("renamed", "wrapped"))
    say(f"New elements: {', '.join(f'{count} {tag}' for tag, count in made.items()) or 'none'}.")
    if left := sum(step.outcome == "left" for step in migration.steps):
        say(f"Note: blocks left as they were, where no element fits or the look would change: {left}.")
    if not migration.has_new_doctype:
        say("Note: the page is laid out differently under the HTML5 doctype, so it keeps its own.")
