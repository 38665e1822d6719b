import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from mob.cli.batch import progress
from mob.cli.capture_flags import view_options, width_option
from mob.cli.overlay_folder import OverlayFolder
from mob.cli.page_batch import takes_pages
from mob.cli.render_batch import RenderBatch
from mob.cli.segmenter_flags import load_model, model_option
from mob.cli.terminal import print_line
from mob.cli.value_types import GRANULARITY
from pageseg.errors import InputError
from pageseg.files.folder_walk import MHTML
from pageseg.formats import folder, webis_pages
from pageseg.formats.records import ALGORITHM, PageRecord, SegmentationRecord
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.segmenters import DEFAULT_GRANULARITY, OWN, Segmenter, algorithm_version, load_segmenter, segment, vips
from pageseg.segmenters.conformance import conform, conform_nested
from pageseg.segmenters.learned import Model, model_file
from pageseg.snapshot import Snapshot
from pageseg.sources import CaptureOptions
from pageseg.view import Device


@click.command()
@takes_pages("sources")
@click.option("--algorithm", default=OWN, show_default=True, help="vips, bom, mob, or an installed segmenter.")
@click.option(
    "--granularity",
    default=DEFAULT_GRANULARITY,
    show_default=True,
    type=GRANULARITY,
    help="From 0, the finest, to 10, one block.",
)
@model_option
@click.option("--tree", is_flag=True, help="Add the tree of blocks under \"tree\": MoB's labelled one, or VIPS's.")
@click.option(
    "--overlay",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Draw each page's blocks on its screenshot, as a PNG in this folder. With --tree, also those inside them.",
)
@view_options
@width_option
def command(
    sources: tuple[str, ...],
    algorithm: str,
    granularity: int,
    model_path: Path | None,
    tree: bool,
    overlay: Path | None,
    device: Device | None,
    **same: Any,
) -> None:
    """Each page gives a line of Webis JSON, whose "mob" holds the blocks' labels."""
    if model_path and algorithm != OWN:
        raise click.UsageError("--model is for --algorithm mob. Leave one of them out.")
    if tree and algorithm not in (OWN, "vips"):
        raise click.UsageError("--tree is for --algorithm mob or vips. Choose one of them, or leave --tree out.")
    segmenter = load_model(model_path) if algorithm == OWN else load_segmenter(algorithm)
    version = model_file.version(model_path.read_bytes()) if model_path else algorithm_version(algorithm)
    options = CaptureOptions(layout_only=overlay is None, device=device or "desktop", **same)
    settings = [algorithm, *[version] * bool(model_path), f"g{granularity}", *["tree"] * tree]
    pictures = OverlayFolder(overlay, options, settings) if overlay else None
    with RenderBatch(options) as batch:
        for page, is_alone in progress(batch.every_page(sources), "page"):
            with batch.item(page.name):
                snapshot, layout = batch.laid_out(page)
                if page.form == "folder" and page.folder and options.width not in (None, layout.width):
                    _refuse_if_frozen(page.folder, layout)
                blocks, inner, drawn, more = _segmented(layout, segmenter, granularity, tree)
                bare = Snapshot(layout.width, layout.height, snapshot.url, snapshot.title, snapshot.screenshot)
                record = PageRecord(_page_id(page.file) if is_alone else page.url, bare)
                result = SegmentationRecord(ALGORITHM, algorithm, blocks, granularity, version)
                if pictures:
                    more["overlay"] = str(pictures.draw(page, is_alone, record, replace(result, blocks=drawn)))
                is_tree = tree and algorithm == OWN
                line = webis_pages.write_cut(record, result, inner) if is_tree else webis_pages.write(record, result)
                print_line(json.loads(line) | more)


def _refuse_if_frozen(path: Path, layout: Layout) -> None:
    if folder.is_page_folder(path):
        raise InputError(f"It is frozen at {layout.width} px. For another --width, give its address, WARC or MHTML.")


def _segmented(
    layout: Layout, segmenter: Segmenter, granularity: int, with_tree: bool
) -> tuple[tuple[Block, ...], list[Block], tuple[Block, ...], dict[str, Any]]:
    """The granularity's blocks, those inside them, those to draw, and what the page's line gains."""
    if with_tree and isinstance(segmenter, Model):
        tree = segmenter.tree(layout)
        cut = conform(tree.cut(granularity), layout, granularity)
        in_cut = set(cut)
        inner = [block for block in conform_nested(tree, layout, granularity) if block not in in_cut]
        return cut, inner, tuple(tree.below(granularity)), {"tree": tree.to_json()}
    blocks = segment(layout, segmenter, granularity)
    if not with_tree:
        return blocks, [], blocks, {}
    page = vips.block_tree(layout, vips.permitted_coherence(granularity))
    drawn = tuple(Block.from_edges(*block.box) for block, _parent in page.walk())
    return blocks, [], drawn, {"tree": page.to_json()}


def _page_id(source: str) -> str:
    """A folder's name, also for the page's file in it. Otherwise the file's stem, or the address."""
    if "://" in source or not Path(source).exists():
        return source
    path = Path(source).resolve()
    if path.is_dir():
        return path.name
    return path.parent.name if path.name in (MHTML, folder.WARC, folder.HTML) else path.stem
