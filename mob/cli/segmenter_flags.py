"""What the commands that segment a page share."""

from collections.abc import Iterable
from pathlib import Path

import click

from mob.cli.out_file import write_file
from mob.cli.terminal import print_text
from mob.cli.value_types import EXISTING_FILE, FILE, GRANULARITY
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.segmenters import segment
from pageseg.segmenters.learned import Model, own_model, shipped_model
from pageseg.uses.block_hide import check_labels
from pageseg.uses.regions import page_regions

model_option = click.option(
    "--model", "model_path", type=EXISTING_FILE, help="A model from `mob train`, in place of the shipped one."
)
level_option = click.option(
    "--granularity",
    type=GRANULARITY,
    help="Use the blocks of this granularity alone, and not those of all levels.",
)
page_option = click.option("--out", type=FILE, help="The HTML file to write, in place of standard output.")


def load_model(path: Path | None) -> Model:
    return own_model.load_model(path) if path else shipped_model()


def write_page(html: str, out: Path | None) -> None:
    if out:
        write_file(out, html.encode(errors="replace"))
    else:
        print_text(html)


def label_names(given: Iterable[str], known: Iterable[str]) -> list[str]:
    """Each may be several, with commas between them."""
    names = [name.strip() for each in given for name in each.split(",") if name.strip()]
    check_labels(names or [""], known)
    return names


def blocks_to_use(layout: Layout, granularity: int | None, model_path: Path | None) -> tuple[Block, ...]:
    model = load_model(model_path)
    return page_regions(layout, model) if granularity is None else segment(layout, model, granularity)
