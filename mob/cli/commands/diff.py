import shutil
from dataclasses import replace
from pathlib import Path

import click

from mob.cli.page_batch import takes_pages
from mob.cli.render_batch import RenderBatch
from mob.cli.segmenter_flags import blocks_to_use, label_names, level_option, load_model, model_option
from mob.cli.terminal import print_line, print_text, say
from mob.cli.value_types import NumberRange
from pageseg.capture.options import MIN_WIDTH
from pageseg.errors import InputError
from pageseg.fetch import Guard
from pageseg.files.page_read import FilePage
from pageseg.formats.folder import is_page_folder
from pageseg.layout import Layout
from pageseg.sources import CaptureOptions
from pageseg.uses.block_marks import Mark, MarkFinder
from pageseg.uses.diff import KEEP_FROM
from pageseg.uses.diff_columns import in_columns
from pageseg.uses.diff_focus import Focus, focused_diff


@click.command()
@takes_pages("old", "new", many=False)
@click.option("--threshold", type=NumberRange(0, 1), help="The least importance that is worth keeping.  [default: 0.3]")
@click.option("--side-by-side", is_flag=True, help="Print the changed blocks in two columns, in place of JSON.")
@click.option(
    "--watch", multiple=True, metavar="L,...", help="Heed only blocks with these labels. Any change in them matters."
)
@click.option("--ignore", multiple=True, metavar="L,...", help="Leave out blocks with these labels, such as ad,nav.")
@level_option
@model_option
def command(
    old: str,
    new: str,
    threshold: float | None,
    side_by_side: bool,
    watch: tuple[str, ...],
    ignore: tuple[str, ...],
    granularity: int | None,
    model_path: Path | None,
    guard: Guard | None,
) -> None:
    """OLD and NEW are each a source. The answer has the importance, from 0 to 1, and the inserted, deleted, updated
    and moved blocks. A page that is compared with a capture folder is shown in the folder's view.
    """
    focus = Focus(_marks(watch, model_path), _marks(ignore, model_path))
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
    finders = MarkFinder(layouts[0], old_blocks), MarkFinder(layouts[1], new_blocks)
    if absent := [mark.label for mark in focus.watched if not any(finder.nodes_of(mark) for finder in finders)]:
        if len(absent) == len(focus.watched):
            present = ", ".join(sorted({block.label for block in (*old_blocks, *new_blocks) if block.label}))
            raise InputError(f"Neither version has a block to watch. Their labels are: {present or 'none'}.")
        say(f"Note: neither version has a block with the label {' or '.join(map(str, absent))}.")
    result = focused_diff(layouts[0], old_blocks, layouts[1], new_blocks, focus)
    threshold = KEEP_FROM if threshold is None else threshold
    if side_by_side:
        print_text(in_columns(result, threshold, shutil.get_terminal_size().columns))
    else:
        print_line(result.to_json(threshold))


def _marks(given: tuple[str, ...], model_path: Path | None) -> tuple[Mark, ...]:
    return tuple(map(Mark, dict.fromkeys(label_names(given, load_model(model_path).labels)))) if given else ()


def _is_stored(page: FilePage) -> bool:
    return page.form == "folder" and page.folder is not None and is_page_folder(page.folder)


def _view_in_words(layout: Layout) -> str:
    return f"a {'dark' if layout.view.dark else 'light'} {layout.view.device} window of {layout.width:,} px"
