"""`mob importance`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from mob.cli.batch import Batch, print_line, progress
from mob.cli.capture_flags import network_options
from mob.cli.segmenter_flags import GRANULARITY, blocks_to_use, load_page, model_option

if TYPE_CHECKING:
    from pageseg.fetch import Guard


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@click.option("--granularity", default=3, show_default=True, type=GRANULARITY, help="From 0, the finest, to 10.")
@model_option
@network_options
def command(sources: tuple[str, ...], granularity: int, model_path: Path | None, guard: Guard | None) -> None:
    """Rank a page's blocks by importance, with each one's share of the words and links.

    SOURCE is a URL, an HTML, MHTML or WARC file, or a capture folder. Each gives a line of JSON.
    """
    from pageseg.sources import Browser
    from pageseg.uses.importance import rank_blocks

    batch = Batch()
    with Browser() as browser:
        for source in progress(sources, "page"):
            with batch.item(source):
                layout = load_page(source, guard, browser)[1]
                ranked = rank_blocks(layout, blocks_to_use(layout, granularity, model_path))
                print_line({"file": source, "blocks": [entry.to_json() for entry in ranked]})
    batch.finish()
