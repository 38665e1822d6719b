"""Pointing at blocks: those that a version offers, and storing what was chosen."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.db import transaction

from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.segmenters import segment_tree
from pageseg.segmenters.learned import shipped_model
from pageseg.uses.block_marks import Mark, MarkFinder
from pageseg.uses.diff_focus import Focus
from pageseg.uses.mark_json import write_mark
from pageseg.uses.regions import page_regions
from repository.captures import load_layout
from repository.models import Capture
from repository.page_work import PageWork
from watches.models import Watch
from watches.watch_lifecycle import change_watch, locked_watch
from watches.watch_settings import focus_of
from watches.watchers import note_visit

# Each is a field of a form, of which Django takes 1,000.
MOST_OFFERED = 600
_LONGEST_FIGURE = 40


@PageWork
def offered_blocks(capture: Capture, focus: dict[str, Any], finer: bool) -> dict[str, Any]:
    """The `blocks`, each with its `mark`, and whether they are `all`. The focus's marks are there if they are found.

    The blocks are the segmenter's, as in a check, and so tell nothing of people's work.
    """
    layout = load_layout(capture)
    assert layout is not None
    blocks, chosen = page_regions(layout), Focus.from_json(focus)
    finder = MarkFinder(layout, blocks)
    if finer:
        parts = (node.block for node in segment_tree(layout, shipped_model()).nodes[1:])
        blocks = tuple(dict.fromkeys((*blocks, *_figures(layout), *parts)))
    marked = ((frozenset(finder.nodes_of(mark)), mark) for mark in choices_in(chosen) if mark.parts)
    offered = [(nodes, finder.block_around(nodes, mark.label), mark) for nodes, mark in marked if nodes]
    # By their nodes, so that a marked block is not offered again although its words have changed.
    known = {frozenset[int](), *(nodes for nodes, _block, _mark in offered)}
    for block in blocks[:MOST_OFFERED]:
        with suppress(InputError):
            mark = finder.mark(block)
            if (nodes := frozenset(finder.nodes_of(mark))) not in known:
                known.add(nodes)
                offered.append((nodes, block, mark))
    entries = [
        {"block": block.to_json(), "mark": write_mark(mark), "text": finder.excerpt(nodes)}
        for nodes, block, mark in sorted(offered, key=lambda entry: (min(entry[0]), -len(entry[0])))
    ]
    return {"blocks": entries, "all": len(blocks) <= MOST_OFFERED}


def _figures(layout: Layout) -> list[Block]:
    """A price or a clock is often too small to be a block, and is what people come to point at."""
    short = (node for node in layout.nodes if len(node.text) <= _LONGEST_FIGURE and node.area)
    return [Block(node.x, node.y, node.width, node.height) for node in short if any(map(str.isdigit, node.text))]


@transaction.atomic
def change_marks(watch: Watch, choices: Mapping[Mark, str], origin: str = "") -> Watch:
    """Each becomes "watched", "ignored" or "neither". Others stay, so that two open forms do not undo each other."""
    note_visit(watch.owner, origin)
    merged = choices_in(focus_of(locked_watch(watch) or watch)) | dict(choices)
    watched, ignored = (tuple(mark for mark in merged if merged[mark] == name) for name in ("watched", "ignored"))
    return change_watch(watch, origin=origin, focus=Focus(watched, ignored))


def choices_in(focus: Focus) -> dict[Mark, str]:
    return dict.fromkeys(focus.watched, "watched") | dict.fromkeys(focus.ignored, "ignored")
