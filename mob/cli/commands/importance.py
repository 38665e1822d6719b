from pathlib import Path

import click

from mob.cli.batch import Batch, progress
from mob.cli.capture_flags import network_options
from mob.cli.segmenter_flags import blocks_to_use, load_page, model_option
from mob.cli.terminal import print_line
from mob.cli.value_types import GRANULARITY
from pageseg.fetch import Guard
from pageseg.sources import Browser
from pageseg.uses.importance import rank_blocks


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@click.option("--granularity", default=3, show_default=True, type=GRANULARITY, help="From 0, the finest, to 10.")
@model_option
@network_options
def command(sources: tuple[str, ...], granularity: int, model_path: Path | None, guard: Guard | None) -> None:
    """SOURCE is a URL, an HTML, MHTML or WARC file, or a capture folder. Each gives a line of JSON."""
    batch = Batch()
    with Browser() as browser:
        for source in progress(sources, "page"):
            with batch.item(source):
                layout = load_page(source, guard, browser)[1]
                ranked = rank_blocks(layout, blocks_to_use(layout, granularity, model_path))
                print_line({"file": source, "blocks": [entry.to_json() for entry in ranked]})
    batch.finish()
