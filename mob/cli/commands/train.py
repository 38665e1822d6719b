from pathlib import Path

import click

from mob.cli import import_after_django
from mob.cli.batch import progress
from mob.cli.capture_flags import always_offline_option
from mob.cli.out_file import ensure_replaceable, write_file
from mob.cli.page_batch import PageBatch
from mob.cli.render_batch import RenderBatch
from mob.cli.terminal import say
from mob.cli.text_train import text_model_of_collection, text_model_of_files
from mob.cli.value_types import FILE
from pageseg.mining.main_text.learned.labelled_blocks import CONTENT_LABELS
from pageseg.mining.main_text.learned.model_file import write_text_model
from pageseg.segmenters.learned import Model, model_file
from pageseg.segmenters.learned.data_sets import read_ground_truth
from pageseg.segmenters.learned.examples import training_page
from pageseg.segmenters.learned.landmark_train import MarkedPage, marked_page
from pageseg.segmenters.learned.model_train import train, with_landmarks
from pageseg.sources import CaptureOptions


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@click.option("--out", default="model.npz", show_default=True, type=FILE, help="The model to write.")
@click.option("--keep-labels", is_flag=True, help='Keep a data set\'s names, such as "LinkList", as they are.')
@click.option(
    "--landmarks",
    multiple=True,
    metavar="PAGES",
    help="Also learn from the header, nav, aside and footer elements of these pages: any file or folder of them.",
)
@click.option("--release", default="", help="For a collection: learn from this release's training pages alone.")
@click.option("--main-text", is_flag=True, help="Correct the model that finds main text, and not the segmenter.")
@click.option(
    "--content-labels",
    multiple=True,
    metavar="LABEL,...",
    help=f"With --main-text: the labels of the blocks that are content.  [default: {','.join(CONTENT_LABELS)}]",
)
@click.option("--anew", is_flag=True, help="With --main-text: learn from nothing. It needs many pages of every type.")
@always_offline_option
def command(
    sources: tuple[str, ...],
    out: Path,
    keep_labels: bool,
    landmarks: tuple[str, ...],
    release: str,
    main_text: bool,
    content_labels: tuple[str, ...],
    anew: bool,
) -> None:
    """SOURCE is a data set in any format that `mob import` reads, or the name of one collection. Use the model with
    `mob segment --model`. A collection also keeps it, for the site.

    With --main-text, SOURCE may also be a folder of pages, each with its text in NAME.txt or NAME.json. Use that model
    with `mob template strip --model`.
    """
    if not out.resolve().parent.is_dir():
        raise click.UsageError(f"There is no folder {out.parent}. Make it, or choose another --out.")
    ensure_replaceable(out, "a model")
    is_collection = len(sources) == 1 and "/" not in sources[0] and not Path(sources[0]).exists()
    if release and not is_collection:
        raise click.UsageError("--release is for a collection. Name one, or leave --release out.")
    if not main_text and (anew or content_labels):
        raise click.UsageError(f"{'--anew' if anew else '--content-labels'} needs --main-text.")
    if main_text and keep_labels:
        raise click.UsageError("--keep-labels is for the segmenter. Choose labels with --content-labels.")
    if landmarks and (main_text or keep_labels or is_collection):
        raise click.UsageError(
            "--landmarks is for the segmenter, trained on a data set with MoB's default labels. "
            "Export a collection first, and leave --main-text and --keep-labels out."
        )
    if anew and is_collection:
        raise click.UsageError(f"There is no folder {sources[0]}. --anew needs pages with their texts and types.")
    batch = PageBatch()
    if main_text:
        labels = [name for names in content_labels for name in map(str.strip, names.split(",")) if name]
        if is_collection:
            text_model = text_model_of_collection(sources[0], release, labels, batch)
        else:
            text_model = text_model_of_files(sources, labels, batch, anew=anew)
        data = write_text_model(text_model)
        facts = f"main text, {'learned from' if anew else 'corrected by'} {text_model.pages:,} pages"
    else:
        if is_collection:
            data = import_after_django("mob.cli.collection_train").train_on_collection(sources[0], release)
        else:
            model = _train_on_files(sources, keep_labels, batch)
            data = model_file.write(with_landmarks(model, _marked_pages(landmarks, batch)) if landmarks else model)
        model = model_file.read(data)
        levels = " and ".join(map(str, model.levels))
        facts = f"{model.pages:,} pages, granularity {levels}, {len(model.labels)} labels"
    write_file(out, data)
    say(f"Wrote {out}, version {model_file.version(data)}: {facts}.")
    batch.finish()


def _train_on_files(sources: tuple[str, ...], keep_labels: bool, batch: PageBatch) -> Model:
    pages = []
    for source in sources:
        with batch.item(source):
            truths = read_ground_truth(Path(source), batch.notice, keep_labels)
            pages += [training_page(*page) for page in progress(truths, "page")]
    say(f"Training on {len(pages):,} pages…")
    return train(pages)


def _marked_pages(sources: tuple[str, ...], batch: PageBatch) -> list[MarkedPage]:
    pages = []
    with RenderBatch(CaptureOptions(layout_only=True, guard=None)) as renderer:
        for page, _is_alone in progress(renderer.every_page(sources), "page"):
            with batch.item(page.name):
                pages.append(marked_page(renderer.laid_out(page)[1]))
    marked = list(filter(None, pages))
    say(f"Learning landmarks from the {len(marked):,} of {len(pages):,} pages that have any…")
    return marked
