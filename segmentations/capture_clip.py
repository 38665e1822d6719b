"""Cutting blocks that were drawn on a page a little larger than its capture."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from pageseg.geometry import Block, edges_of
from pageseg.nesting import TOLERANCE, TOP, from_the_top, lies_in, parents
from pageseg.rules import Problem
from repository.models import Capture


def clip_to_capture(
    blocks: Sequence[Block], warnings: Sequence[Problem], capture: Capture, *, nested: bool
) -> tuple[list[Block], list[Problem]]:
    """The blocks that are stored, and their warnings with those about the cuts."""
    cut = [_clipped(block, capture) for block in blocks]
    lost = _out_of_place(blocks, cut) if nested else set()
    place_of = {index: place for place, index in enumerate(each for each in range(len(cut)) if each not in lost)}
    message = _("Block %(block)s is cut at the edge of the stored capture, which is a little smaller than your page.")
    cuts = (
        Problem("clipped", message % {"block": index + 1}, index)
        for index in place_of
        if cut[index] is not blocks[index]
    )
    told = [
        warning if warning.block is None else replace(warning, block=place_of[warning.block])
        for warning in (*warnings, *cuts)
        if warning.block not in lost
    ]
    left_out = _(
        "Block %(block)s is left out. The stored capture is a little smaller than your page, and ends before what "
        "sets this block apart."
    )
    told += [Problem("clipped", left_out % {"block": index + 1}) for index in sorted(lost)]
    return [cut[index] for index in place_of], told


def _clipped(block: Block, capture: Capture) -> Block:
    """At least a pixel of it stays."""
    if block.polygons or (block.right <= capture.width and block.bottom <= capture.height):
        return block
    left, top = min(block.x, capture.width - 1), min(block.y, capture.height - 1)
    return Block.from_edges(left, top, min(block.right, capture.width), min(block.bottom, capture.height), block.label)


def _out_of_place(blocks: Sequence[Block], cut: Sequence[Block]) -> set[int]:
    """Those that the cut makes their parent's box, or squeezes into a block that they did not lie in."""
    before, after, edges = parents(blocks), parents(cut), edges_of(cut)
    lost: set[int] = set()
    for index in from_the_top(before):
        parent = before[index]
        while parent in lost:
            parent = before[parent]
        is_squeezed = cut[index] is not blocks[index] and min(cut[index].width, cut[index].height) <= TOLERANCE
        has_moved = is_squeezed and after[index] not in (parent, TOP)
        if has_moved or (parent != TOP and not lies_in(edges[index], edges[parent])):
            lost.add(index)
    return lost
