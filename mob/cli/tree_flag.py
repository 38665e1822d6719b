"""Whether the commands that measure take the blocks of a Webis file as trees."""

from collections.abc import Iterable, Sequence

import click

from mob.cli.terminal import say
from pageseg import nesting
from pageseg.geometry import Block
from pageseg.metrics.page_files import PageFiles

nested_option = click.option(
    "--nested/--flat",
    default=None,
    help="Measure each level of a tree, or take blocks inside others as overlaps. By default, as the file says.",
)


def is_nested(wish: bool | None, files: PageFiles, segmentations: Iterable[Sequence[Block]]) -> bool:
    """The shapes cannot tell: in published data, a block inside another is an overlap."""
    if wish is not None:
        return wish
    if not files.page.nested_blocks and any(nesting.depth(blocks) > 1 for blocks in segmentations):
        say("Note: some blocks lie inside others, and count as overlaps. To measure each level, add --nested.")
    return files.page.nested_blocks
