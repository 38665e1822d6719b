from pathlib import Path

import click

from mob.cli.page_batch import takes_pages
from mob.cli.render_batch import RenderBatch
from mob.cli.segmenter_flags import (
    blocks_to_use,
    label_names,
    level_option,
    load_model,
    model_option,
    page_option,
    write_page,
)
from mob.cli.terminal import say
from pageseg.fetch import Guard
from pageseg.sources import CaptureOptions
from pageseg.uses.block_hide import hide


@click.command()
@takes_pages("source", many=False)
@click.argument("more_labels", nargs=-1, metavar="")
@click.option(
    "--label", "labels", multiple=True, required=True, metavar="L...", help="The labels to hide, such as ad nav."
)
@click.option("--blank", is_flag=True, help="Leave an empty space where each block was.")
@page_option
@level_option
@model_option
def command(
    source: str,
    more_labels: tuple[str, ...],
    labels: tuple[str, ...],
    blank: bool,
    out: Path | None,
    granularity: int | None,
    model_path: Path | None,
    guard: Guard | None,
) -> None:
    """The result is one HTML file that holds its styles and pictures, and makes no request."""
    if more_labels and _is_source(more_labels[-1]) and not _is_source(source):
        # In `--label ad nav page.html`, the second label stands where the source would.
        source, more_labels = more_labels[-1], (source, *more_labels[:-1])
    known = load_model(model_path).labels
    names = label_names((*labels, *more_labels), known)
    with RenderBatch(CaptureOptions(guard=guard)) as batch:
        snapshot, layout = batch.laid_out(batch.one_page(source))
    page = hide(snapshot, blocks_to_use(layout, granularity, model_path), names, blank, known=known)
    write_page(page.html, out)
    say(f"Blocks hidden: {len(page.blocks)}.")


def _is_source(word: str) -> bool:
    return word == "-" or "://" in word or Path(word).exists()
