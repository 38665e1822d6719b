import shutil
from pathlib import Path

import click

from mob.cli.batch import Batch
from mob.cli.capture_flags import network_options
from mob.cli.segmenter_flags import blocks_to_use, level_option, load_page, model_option
from mob.cli.terminal import print_line, print_text, say
from pageseg.capture.options import MIN_WIDTH
from pageseg.fetch import Guard
from pageseg.formats.folder import is_page_folder
from pageseg.layout import Layout
from pageseg.sources import Browser
from pageseg.uses.diff import KEEP_FROM, diff
from pageseg.uses.diff_columns import in_columns


@click.command()
@click.argument("old")
@click.argument("new")
@click.option(
    "--threshold", type=click.FloatRange(0, 1), help="The least importance that is worth keeping.  [default: 0.3]"
)
@click.option("--side-by-side", is_flag=True, help="Print the changed blocks in two columns, in place of JSON.")
@level_option
@model_option
@network_options
def command(
    old: str,
    new: str,
    threshold: float | None,
    side_by_side: bool,
    granularity: int | None,
    model_path: Path | None,
    guard: Guard | None,
) -> None:
    """OLD and NEW are each a URL, an HTML, MHTML or WARC file, or a capture folder. The answer has the importance, from
    0 to 1, and the inserted, deleted, updated and moved blocks. A page that is compared with a capture folder is
    shown in the folder's view.
    """
    batch, loaded = Batch(), {}
    # A stored capture comes first, so that a page which is rendered now is shown in the same way.
    order = sorted(enumerate((old, new)), key=lambda entry: not _is_stored(entry[1]))
    with Browser() as browser:
        like = None
        for place, source in order:
            with batch.item(source):
                loaded[place] = load_page(source, guard, browser, like=None if _is_stored(source) else like)[1]
                like = loaded[place] if loaded[place].width >= MIN_WIDTH else None
    batch.finish()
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


def _is_stored(source: str) -> bool:
    return "://" not in source and Path(source).is_dir() and is_page_folder(Path(source))


def _view_in_words(layout: Layout) -> str:
    return f"a {'dark' if layout.view.dark else 'light'} {layout.view.device} window of {layout.width:,} px"
