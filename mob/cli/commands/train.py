"""`mob train`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from mob.cli.batch import Batch, progress
from mob.cli.capture_flags import always_offline_option

if TYPE_CHECKING:
    from pageseg.formats.records import Notice


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@click.option(
    "--out",
    default="model.npz",
    show_default=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The model to write.",
)
@click.option("--keep-labels", is_flag=True, help='Keep a data set\'s names, such as "LinkList", as they are.')
@click.option("--release", default="", help="For a collection: learn from this release's training pages alone.")
@always_offline_option
def command(sources: tuple[str, ...], out: Path, keep_labels: bool, release: str) -> None:
    """Train MoB's segmenter on ground truth.

    SOURCE is a data set in any format that `mob import` reads, or the name of one collection. Use the model with
    `mob segment --model`. A collection also keeps it, for the site.
    """
    from pageseg.segmenters.learned import model_file

    if not out.resolve().parent.is_dir():
        raise click.UsageError(f"There is no folder {out.parent}. Make it, or choose another --out.")
    batch = Batch()
    if len(sources) == 1 and "/" not in sources[0] and not Path(sources[0]).exists():
        data = _train_on_collection(sources[0], release)
    elif release:
        raise click.UsageError("--release is for a collection. Name one, or leave --release out.")
    else:
        data = _train_on_files(sources, keep_labels, batch)
    out.write_bytes(data)
    model = model_file.read(data)
    levels = " and ".join(map(str, model.levels))
    facts = f"{model.pages:,} pages, granularity {levels}, {len(model.labels)} labels"
    click.echo(f"Wrote {out}, version {model_file.version(data)}: {facts}.", err=True)
    batch.finish()


def _train_on_files(sources: tuple[str, ...], keep_labels: bool, batch: Batch) -> bytes:
    from pageseg.segmenters.learned import model_file
    from pageseg.segmenters.learned.data_sets import read_ground_truth
    from pageseg.segmenters.learned.examples import training_page
    from pageseg.segmenters.learned.model_train import train

    def tell(notice: Notice) -> None:
        if notice.is_error:
            batch.fail(notice.place, notice.message)
        else:
            click.echo(f"Note: {notice}", err=True)

    pages = []
    for source in sources:
        with batch.item(source):
            truths = read_ground_truth(Path(source), tell, keep_labels)
            pages += [training_page(*page) for page in progress(truths, "page")]
    click.echo(f"Training on {len(pages):,} pages…", err=True)
    return model_file.write(train(pages))


def _train_on_collection(name: str, release: str) -> bytes:
    from mob.startup import start_django

    start_django()
    from evaluation.automatic.model_train import start_training
    from mob.cli.stored_work import collection_named, finish_job
    from repository import files

    collection = collection_named(name)
    job = start_training(None, collection, release)
    finish_job(job, "step")
    return files.read(collection.trained_models.get(pk=job.result["model"]).file)
