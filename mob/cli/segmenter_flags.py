"""What the commands that segment a page share."""

from pathlib import Path

import click

from mob.cli.terminal import say
from mob.cli.value_types import EXISTING_FILE, FILE, GRANULARITY
from pageseg.errors import InputError
from pageseg.fetch import Guard
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.segmenters import segment
from pageseg.segmenters.learned import Model, model_file, shipped_model
from pageseg.snapshot import Snapshot
from pageseg.sources import Browser, CaptureOptions, snapshot_of
from pageseg.uses.regions import page_regions
from pageseg.view import View

model_option = click.option(
    "--model",
    "model_path",
    type=EXISTING_FILE,
    help="A model from `mob train`, in place of the shipped one.",
)
level_option = click.option(
    "--granularity",
    type=GRANULARITY,
    help="Use the blocks of this granularity alone, and not the coarse and fine ones.",
)
page_option = click.option(
    "--out",
    type=FILE,
    help="The HTML file to write, in place of standard output.",
)


def load_model(path: Path | None) -> Model:
    if path is None:
        return shipped_model()
    with path.open("rb") as file:
        return model_file.read(file.read(model_file.MAX_BYTES))


def load_page(
    source: str,
    guard: Guard | None,
    browser: Browser | None = None,
    layout_only: bool = True,
    like: Layout | None = None,
) -> tuple[Snapshot, Layout]:
    """With `like`, a page that must be rendered gets that layout's view and width."""
    view = like.view if like else View()
    width = like.width if like else None
    options = CaptureOptions(width, layout_only=layout_only, guard=guard, device=view.device, dark=view.dark)
    snapshot = snapshot_of(source, options, browser)
    for note in snapshot.notes:
        say(f"Note: {source}: {note}")
    if snapshot.layout is None:
        raise InputError("The page has no layout. Give a folder with layout.json, nodes.csv or page.mhtml.")
    return snapshot, snapshot.layout


def write_page(html: str, out: Path | None) -> None:
    data = html.encode(errors="replace")
    if out:
        out.write_bytes(data)
    else:
        click.echo(data)


def blocks_to_use(layout: Layout, granularity: int | None, model_path: Path | None) -> tuple[Block, ...]:
    model = load_model(model_path)
    return page_regions(layout, model) if granularity is None else segment(layout, model, granularity)
