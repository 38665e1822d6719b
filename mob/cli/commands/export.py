from pathlib import Path
from typing import Any

import click

from mob.cli.batch import progress
from mob.cli.stored_work import collection_named
from mob.cli.terminal import say
from mob.cli.value_types import GRANULARITY, one_of
from mob.startup import start_django
from pageseg.formats.data_set_write import format_name
from pageseg.splits import DEFAULT_TEST_PERCENT, TEST, TRAIN
from segmentations.exchange.collection_export import ExportOptions, export_collection, export_formats
from segmentations.exchange.split_rule import PAGE, SITE


@click.command()
@click.argument("collection")
@click.option(
    "--format",
    "format_",
    default="json",
    show_default=True,
    help="json, webis, coco, label-studio, label-studio-snapshot, label-studio-min, csv, original-mob, vprima, html, "
    "svg or png. To train on the ground truth: yolo or huggingface. For each page's main text: text, markdown or "
    "chunks.",
)
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    help="A new folder, a .zip file, or one .json, .jsonl or .csv file.",
)
@click.option(
    "--kind",
    "kinds",
    multiple=True,
    type=one_of("manual", "algorithm", "reference", "best", "truth"),
    help="Only segmentations of this kind. truth is each page's ground truth. May be repeated.",
)
@click.option("--granularity", type=GRANULARITY, help="Only segmentations of this granularity.")
@click.option("--blocks-only", is_flag=True, help="Leave out screenshots, archives and the blocks' content.")
@click.option("--release", default="", metavar="NAME", help="Write this release's frozen ground truth and splits.")
@click.option(
    "--split-by",
    type=one_of(SITE, PAGE),
    help="What stays on one side, training or test.  [default: as in the newest release, or else site]",
)
@click.option(
    "--test-percent",
    type=click.IntRange(0, 100),
    help=f"The share of test pages.  [default: as in the newest release, or else {DEFAULT_TEST_PERCENT}]",
)
@click.option(
    "--tile-height", type=int, metavar="PX", help="For coco, yolo and huggingface: cut taller pages into tiles."
)
@click.option(
    "--chunks",
    type=int,
    metavar="MAX_CHARACTERS",
    help="Also cut the main text into chunks.  [default: 2000, for --format chunks]",
)
def command(collection: str, format_: str, out: Path, split_by: str | None, **same: Any) -> None:
    chosen = format_name(format_, export_formats())
    start_django()
    found = collection_named(collection)
    options = ExportOptions(format=chosen, split_by=split_by or "", **same)
    written = export_collection(found, None, options, out, lambda pages, total: progress(pages, "capture", total))
    count = written.captures
    say(f"Wrote {count:,} capture{'' if count == 1 else 's'} of {found.slug} to {out}.")
    if written.rule:
        train, test = (written.splits[split]["pages"] for split in (TRAIN, TEST))
        say(f"Split by {written.rule.split_by}: {train:,} for training and {test:,} for tests.")
    for notice in written.notices:
        say(notice)
