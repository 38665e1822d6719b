"""`mob diff`."""

from pathlib import Path

import click

from mob.cli.batch import Batch, print_line
from mob.cli.segmenting import blocks_to_use, level_option, load_page, model_option


@click.command()
@click.argument("old")
@click.argument("new")
@click.option(
    "--threshold", type=click.FloatRange(0, 1), help="The least importance that is worth keeping.  [default: 0.3]"
)
@click.option("--side-by-side", is_flag=True, help="Print the changed blocks in two columns, in place of JSON.")
@level_option
@model_option
def command(
    old: str, new: str, threshold: float | None, side_by_side: bool, granularity: int | None, model_path: Path | None
) -> None:
    """Compare two versions of a page, and advise on keeping the new one.

    OLD and NEW are each a URL, an HTML, MHTML or WARC file, or a capture folder. The answer has the importance, from
    0 to 1, and the inserted, deleted, updated and moved blocks.
    """
    import shutil

    from pageseg.sources import Browser
    from pageseg.uses.diff import KEEP_FROM, diff
    from pageseg.uses.diff_columns import in_columns

    batch, layouts = Batch(), []
    with Browser() as browser:
        for source in (old, new):
            with batch.item(source):
                layouts.append(load_page(source, browser)[1])
    batch.finish()
    old_blocks, new_blocks = (blocks_to_use(layout, granularity, model_path) for layout in layouts)
    result = diff(layouts[0], old_blocks, layouts[1], new_blocks)
    threshold = KEEP_FROM if threshold is None else threshold
    if side_by_side:
        click.echo(in_columns(result, threshold, shutil.get_terminal_size().columns).encode(errors="replace"))
    else:
        print_line(result.to_json(threshold))
