import json
from pathlib import Path

import click

from mob.cli.batch import Batch, progress
from mob.cli.capture_flags import network_options
from mob.cli.segmenter_flags import load_model, load_page, model_option
from mob.cli.terminal import print_line
from mob.cli.value_types import GRANULARITY
from pageseg.fetch import Guard
from pageseg.files.folder_walk import MHTML
from pageseg.formats import folder, webis_pages
from pageseg.formats.records import ALGORITHM, PageRecord, SegmentationRecord
from pageseg.segmenters import DEFAULT_GRANULARITY, algorithm_version, load_segmenter, segment, vips
from pageseg.segmenters.learned import model_file
from pageseg.snapshot import Snapshot
from pageseg.sources import Browser


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@click.option("--algorithm", default="mob", show_default=True, help="vips, bom, mob, or an installed segmenter.")
@click.option(
    "--granularity",
    default=DEFAULT_GRANULARITY,
    show_default=True,
    type=GRANULARITY,
    help="From 0, the finest, to 10, one block.",
)
@model_option
@network_options
@click.option("--tree", is_flag=True, help='Add VIPS\'s block tree, with degrees of coherence, under "tree".')
def command(
    sources: tuple[str, ...], algorithm: str, granularity: int, model_path: Path | None, tree: bool, guard: Guard | None
) -> None:
    """SOURCE is a URL, an HTML, MHTML or WARC file, or a capture folder. Each gives a line of Webis JSON, with the
    blocks' labels under "mob".
    """
    if model_path and algorithm != "mob":
        raise click.UsageError("--model is for --algorithm mob. Leave one of them out.")
    if tree and algorithm != "vips":
        raise click.UsageError("--tree is for --algorithm vips. Add that, or leave --tree out.")
    segmenter = load_model(model_path) if model_path else load_segmenter(algorithm)
    version = model_file.version(model_path.read_bytes()) if model_path else algorithm_version(algorithm)
    batch = Batch()
    with Browser() as browser:
        for source in progress(sources, "page"):
            with batch.item(source):
                snapshot, layout = load_page(source, guard, browser)
                blocks = segment(layout, segmenter, granularity)
                page = PageRecord(_page_id(source), Snapshot(layout.width, layout.height, snapshot.url, snapshot.title))
                result = SegmentationRecord(ALGORITHM, algorithm, blocks, granularity, version)
                line = json.loads(webis_pages.write(page, result))
                if tree:
                    line["tree"] = vips.block_tree(layout, vips.permitted_coherence(granularity)).to_json()
                print_line(line)
    batch.finish()


def _page_id(source: str) -> str:
    """A folder's name, also for the page's file in it. Otherwise the file's stem, or the address."""
    if "://" in source or not Path(source).exists():
        return source
    path = Path(source).resolve()
    if path.is_dir():
        return path.name
    return path.parent.name if path.name in (MHTML, folder.WARC, folder.HTML) else path.stem
