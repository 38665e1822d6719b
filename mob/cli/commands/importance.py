from pathlib import Path

import click

from mob.cli.batch import progress
from mob.cli.page_batch import place_of, takes_pages
from mob.cli.render_batch import RenderBatch
from mob.cli.segmenter_flags import blocks_to_use, model_option
from mob.cli.terminal import print_line
from mob.cli.value_types import GRANULARITY
from pageseg.fetch import Guard
from pageseg.sources import CaptureOptions
from pageseg.uses.importance import rank_blocks


@click.command()
@takes_pages("sources")
@click.option("--granularity", default=3, show_default=True, type=GRANULARITY, help="From 0, the finest, to 10.")
@model_option
def command(sources: tuple[str, ...], granularity: int, model_path: Path | None, guard: Guard | None) -> None:
    """Each page gives a line of JSON."""
    with RenderBatch(CaptureOptions(layout_only=True, guard=guard)) as batch:
        for page, is_alone in progress(batch.every_page(sources), "page"):
            with batch.item(page.name):
                layout = batch.laid_out(page)[1]
                ranked = rank_blocks(layout, blocks_to_use(layout, granularity, model_path))
                place = place_of(page.file, "" if is_alone else page.url)
                print_line({**place, "blocks": [entry.to_json() for entry in ranked]})
