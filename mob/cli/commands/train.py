"""`mob train`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from mob.cli.batch import Batch, progress

if TYPE_CHECKING:
    from pageseg.formats.records import Notice


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The model to write.")
@click.option("--keep-labels", is_flag=True, help='Keep a data set\'s names, such as "LinkList", as they are.')
def command(sources: tuple[str, ...], out: Path, keep_labels: bool) -> None:
    """Train MoB's segmenter on ground truth.

    SOURCE is a data set in any format that `mob import` reads, or the name of a collection. Use the model with
    `mob segment --model`.
    """
    from pageseg.segmenters.learned import model_file
    from pageseg.segmenters.learned.data_sets import read_ground_truth
    from pageseg.segmenters.learned.examples import training_page
    from pageseg.segmenters.learned.training import train

    if not out.resolve().parent.is_dir():
        raise click.UsageError(f"There is no folder {out.parent}. Make it, or choose another --out.")
    batch = Batch()

    def tell(notice: Notice) -> None:
        if notice.is_error:
            batch.fail(notice.place, notice.message)
        else:
            click.echo(f"Note: {notice}", err=True)

    pages = []
    for source in sources:
        truths = read_ground_truth(Path(source), tell, keep_labels)
        pages += [training_page(*page) for page in progress(truths, "page")]
    click.echo(f"Training on {len(pages):,} pages…", err=True)
    model = train(pages)
    out.write_bytes(model_file.write(model))
    levels = " and ".join(map(str, model.levels))
    click.echo(f"Wrote {out}: {model.pages:,} pages, granularity {levels}, {len(model.labels)} labels.", err=True)
    batch.finish()
