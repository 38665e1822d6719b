"""Making any segmenter's output obey the rules for a segmentation."""

import math
from collections.abc import Iterable

from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.granularity import greatest_blocks
from pageseg.layout import Layout
from pageseg.limits import DEFAULT_LIMITS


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
    return blocks


def conform(blocks: Iterable[Block], layout: Layout, granularity: int) -> tuple[Block, ...]:
    """Clips the blocks to the page and keeps the largest that fit. With none, the page is the block."""
    clipped = dict.fromkeys(_clip(block, layout) for block in checked_blocks(blocks))
    kept = sorted((block for block in clipped if block.width > 0 and block.height > 0), key=lambda block: -block.area)
    kept = kept[: block_budget(granularity)] or [Block(0, 0, layout.width, layout.height)]
    return tuple(sorted(kept, key=lambda block: (block.y, block.x)))


def _clip(block: Block, layout: Layout) -> Block:
    if min(block.x, block.y, layout.width - block.right, layout.height - block.bottom) >= 0:
        return block
    if block.polygons:
        page = Block(0, 0, layout.width, layout.height)
        return Block.from_shape(block.to_shape().intersection(page.to_shape()), block.label)
    right, bottom = min(block.right, layout.width), min(block.bottom, layout.height)
    return Block.from_edges(max(block.x, 0), max(block.y, 0), right, bottom, block.label)
