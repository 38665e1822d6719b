"""Cutting a block at the page's edge."""

from dataclasses import replace

from pageseg.geometry import Block


def clipped(block: Block, width: float, height: float) -> Block:
    """One that lies off the page comes back with a width or a height of 0 or less."""
    if min(block.x, block.y, width - block.right, height - block.bottom) >= 0:
        return block
    if block.polygons:
        cut = Block.from_shape(block.to_shape().intersection(Block(0, 0, width, height).to_shape()))
    else:
        cut = Block.from_edges(max(block.x, 0), max(block.y, 0), min(block.right, width), min(block.bottom, height))
    return replace(cut, label=block.label, confidence=block.confidence)
