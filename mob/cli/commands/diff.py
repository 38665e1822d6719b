import shutil
from dataclasses import replace
from pathlib import Path

import click

from mob.cli.page_batch import takes_pages
from mob.cli.render_batch import RenderBatch
from mob.cli.segmenter_flags import blocks_to_use, level_option, model_option
from mob.cli.terminal import print_line, print_text, say
from pageseg.capture.options import MIN_WIDTH
from pageseg.fetch import Guard
from pageseg.files.page_read import FilePage
from pageseg.formats.folder import is_page_folder
from pageseg.layout import Layout
from pageseg.sources import CaptureOptions
from pageseg.uses.diff import KEEP_FROM, diff
from pageseg.uses.diff_columns import in_columns


@click.command()
@takes_pages("old", "new", many=False)
@click.option(
    "--threshold", type=click.FloatRange(0, 1), help="The least importance that is worth keeping.  [default: 0.3]"
)
@click.option("--side-by-side", is_flag=True, help="Print the changed blocks in two columns, in place of JSON.")
@level_option
@model_option
def command(
    old: str,
    new: str,
    threshold: float | None,
    side_by_side: bool,
    granularity: int | None,
    model_path: Path | None,
    guard: Guard | None,
) -> None:
    """OLD and NEW are each a source. The answer has the importance, from 0 to 1, and the inserted, deleted, updated
    and moved blocks. A page that is compared with a capture folder is shown in the folder's view.
    """
    pages: dict[int, FilePage] = {}
    loaded: dict[int, Layout] = {}
    with RenderBatch(CaptureOptions(layout_only=True, guard=guard)) as batch:
        for place, source in enumerate((old, new)):
            with batch.item(source):
                pages[place] = batch.one_page(source)
        batch.finish()
        # A stored capture comes first, so that a page which is rendered now is shown in the same way.
        for place, page in sorted(pages.items(), key=lambda entry: not _is_stored(entry[1])):
            if loaded and not _is_stored(page) and (like := loaded[1 - place]).width >= MIN_WIDTH:
                batch.options = replace(batch.options, width=like.width, device=like.view.device, dark=like.view.dark)
            with batch.item(page.name):
                loaded[place] = batch.laid_out(page)[1]
    layouts = [loaded[0], loaded[1]]
    if (views := [_view_in_words(layout) for layout in layouts])[0] != views[1]:
        say(
            f"Note: these are different views, and not two versions: {old} is {views[0]}, and {new} is {views[1]}. "
            "What differs may be the view alone. Capture both with the same --device, --width and --dark."
        )
    old_blocks, new_blocks = (blocks_to_use(layout, granularity, model_path) for layout in layouts)
    result = diff(layouts[0], old_blocks, layouts[1], new_blocks)
    threshold = KEEP_FROM if threshold is None else threshold
    if side_by_side:
        print_text(in_columns(result, threshold, shutil.get_terminal_size().columns))
    else:
        print_line(result.to_json(threshold))


def _is_stored(page: FilePage) -> bool:
    return page.form == "folder" and page.folder is not None and is_page_folder(page.folder)


def _view_in_words(layout: Layout) -> str:
    return f"a {'dark' if layout.view.dark else 'light'} {layout.view.device} window of {layout.width:,} px"
