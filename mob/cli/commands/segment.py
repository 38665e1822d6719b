import json
from pathlib import Path

import click

from mob.cli.batch import progress
from mob.cli.page_batch import takes_pages
from mob.cli.render_batch import RenderBatch
from mob.cli.segmenter_flags import load_model, model_option
from mob.cli.terminal import print_line
from mob.cli.value_types import GRANULARITY
from pageseg.fetch import Guard
from pageseg.files.folder_walk import MHTML
from pageseg.formats import folder, webis_pages
from pageseg.formats.records import ALGORITHM, PageRecord, SegmentationRecord
from pageseg.segmenters import DEFAULT_GRANULARITY, algorithm_version, load_segmenter, segment, vips
from pageseg.segmenters.learned import model_file
from pageseg.snapshot import Snapshot
from pageseg.sources import CaptureOptions


@click.command()
@takes_pages("sources")
@click.option("--algorithm", default="mob", show_default=True, help="vips, bom, mob, or an installed segmenter.")
@click.option(
    "--granularity",
    default=DEFAULT_GRANULARITY,
    show_default=True,
    type=GRANULARITY,
    help="From 0, the finest, to 10, one block.",
)
@model_option
@click.option("--tree", is_flag=True, help='Add VIPS\'s block tree, with degrees of coherence, under "tree".')
def command(
    sources: tuple[str, ...], algorithm: str, granularity: int, model_path: Path | None, tree: bool, guard: Guard | None
) -> None:
    """Each page gives a line of Webis JSON, whose "mob" holds the blocks' labels."""
    if model_path and algorithm != "mob":
        raise click.UsageError("--model is for --algorithm mob. Leave one of them out.")
    if tree and algorithm != "vips":
        raise click.UsageError("--tree is for --algorithm vips. Add that, or leave --tree out.")
    segmenter = load_model(model_path) if model_path else load_segmenter(algorithm)
    version = model_file.version(model_path.read_bytes()) if model_path else algorithm_version(algorithm)
    with RenderBatch(CaptureOptions(layout_only=True, guard=guard)) as batch:
        for page, is_alone in progress(batch.every_page(sources), "page"):
            with batch.item(page.name):
                snapshot, layout = batch.laid_out(page)
                blocks = segment(layout, segmenter, granularity)
                bare = Snapshot(layout.width, layout.height, snapshot.url, snapshot.title)
                record = PageRecord(_page_id(page.file) if is_alone else page.url, bare)
                result = SegmentationRecord(ALGORITHM, algorithm, blocks, granularity, version)
                line = json.loads(webis_pages.write(record, result))
                if tree:
                    line["tree"] = vips.block_tree(layout, vips.permitted_coherence(granularity)).to_json()
                print_line(line)


def _page_id(source: str) -> str:
    """A folder's name, also for the page's file in it. Otherwise the file's stem, or the address."""
    if "://" in source or not Path(source).exists():
        return source
    path = Path(source).resolve()
    if path.is_dir():
        return path.name
    return path.parent.name if path.name in (MHTML, folder.WARC, folder.HTML) else path.stem
