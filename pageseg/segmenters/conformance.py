"""Making any segmenter's output obey the rules for a segmentation."""

import math
from collections.abc import Iterable

from pageseg.block_clip import clipped
from pageseg.errors import InputError
from pageseg.geometry import Block, edges_of
from pageseg.granularity import greatest_blocks
from pageseg.layout import Layout
from pageseg.limits import DEFAULT_LIMITS
from pageseg.nesting import levels, lies_in, parents
from pageseg.rules import MOST_LEVELS
from pageseg.segmenters.labelled_tree import LabelledTree


def block_budget(granularity: int) -> int:
    return greatest_blocks(granularity) or DEFAULT_LIMITS.blocks


def checked_blocks(result: object) -> tuple[Block, ...]:
    """What somebody's segmenter returned, if it is blocks."""
    blocks = tuple(result) if isinstance(result, Iterable) else None
    if blocks is None or not all(isinstance(block, Block) for block in blocks):
        raise InputError(f"The segmenter gave {result!r:.80}. Make it return a list of pageseg.geometry.Block objects.")
    for block in blocks:
        if not all(map(math.isfinite, (block.x, block.y, block.width, block.height))):
            raise InputError(f"The segmenter gave {block!r:.120}. Make its coordinates finite numbers.")
        if block.confidence is not None and not 0 <= block.confidence <= 1:
            raise InputError(f"The segmenter gave a confidence of {block.confidence}. Make it a number from 0 to 1.")
    return blocks


def conform(blocks: Iterable[Block], layout: Layout, granularity: int) -> tuple[Block, ...]:
    """Clips the blocks to the page and keeps the largest that fit. With none, the page is the block."""
    on_page = dict.fromkeys(clipped(block, layout.width, layout.height) for block in checked_blocks(blocks))
    kept = sorted((block for block in on_page if block.width > 0 and block.height > 0), key=lambda block: -block.area)
    kept = kept[: block_budget(granularity)] or [Block(0, 0, layout.width, layout.height)]
    return tuple(sorted(kept, key=lambda block: (block.y, block.x)))


def conform_nested(
    tree: LabelledTree, layout: Layout, granularity: int, most: int = DEFAULT_LIMITS.blocks
) -> tuple[Block, ...]:
    """The granularity's cut, each block followed by those inside it. The deepest go where the rules allow no more."""
    cut = conform(tree.cut(granularity), layout, granularity)
    edges = edges_of(on_page := [clipped(node.block, layout.width, layout.height) for node in tree])
    in_cut, kept = set(cut), []
    holders: dict[int, int] = {}
    for position, (node, block) in enumerate(zip(tree, on_page, strict=True)):
        if node.parent in holders:
            holder = holders[node.parent]
            # Shapes alone tell how stored blocks nest, so one that fills its parent leaves its children to that one.
            is_inside = min(block.width, block.height) > 0 and lies_in(edges[position], edges[holder])
            holders[position] = position if is_inside else holder
        elif granularity in node.granularities and block in in_cut:
            holders[position] = position
        if holders.get(position) == position:
            kept.append(block)
    level_of = levels(parents(kept))
    allowed = sorted((level, index) for index, level in enumerate(level_of) if level <= MOST_LEVELS)[:most]
    return tuple(kept[index] for index in sorted(index for _level, index in allowed)) or cut
