from pathlib import Path

import click

from mob.cli import import_after_django
from mob.cli.batch import Batch, progress
from mob.cli.capture_flags import always_offline_option
from mob.cli.terminal import say
from mob.cli.value_types import FILE
from pageseg.formats.records import Notice
from pageseg.segmenters.learned import model_file
from pageseg.segmenters.learned.data_sets import read_ground_truth
from pageseg.segmenters.learned.examples import training_page
from pageseg.segmenters.learned.model_train import train


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@click.option("--out", default="model.npz", show_default=True, type=FILE, help="The model to write.")
@click.option("--keep-labels", is_flag=True, help='Keep a data set\'s names, such as "LinkList", as they are.')
@click.option("--release", default="", help="For a collection: learn from this release's training pages alone.")
@always_offline_option
def command(sources: tuple[str, ...], out: Path, keep_labels: bool, release: str) -> None:
    """SOURCE is a data set in any format that `mob import` reads, or the name of one collection. Use the model with
    `mob segment --model`. A collection also keeps it, for the site.
    """
    if not out.resolve().parent.is_dir():
        raise click.UsageError(f"There is no folder {out.parent}. Make it, or choose another --out.")
    batch = Batch()
    if len(sources) == 1 and "/" not in sources[0] and not Path(sources[0]).exists():
        data = import_after_django("mob.cli.collection_train").train_on_collection(sources[0], release)
    elif release:
        raise click.UsageError("--release is for a collection. Name one, or leave --release out.")
    else:
        data = _train_on_files(sources, keep_labels, batch)
    out.write_bytes(data)
    model = model_file.read(data)
    levels = " and ".join(map(str, model.levels))
    facts = f"{model.pages:,} pages, granularity {levels}, {len(model.labels)} labels"
    say(f"Wrote {out}, version {model_file.version(data)}: {facts}.")
    batch.finish()


def _train_on_files(sources: tuple[str, ...], keep_labels: bool, batch: Batch) -> bytes:
    def tell(notice: Notice) -> None:
        if notice.is_error:
            batch.fail(notice.place, notice.message)
        else:
            say(f"Note: {notice}")

    pages = []
    for source in sources:
        with batch.item(source):
            truths = read_ground_truth(Path(source), tell, keep_labels)
            pages += [training_page(*page) for page in progress(truths, "page")]
    say(f"Training on {len(pages):,} pages…")
    return model_file.write(train(pages))
