"""What a block is to a reader, given the blocks around it."""

from collections.abc import Sequence

from pageseg.default_labels import default_label
from pageseg.geometry import Block
from pageseg.nesting import TOP, from_the_top

_BESIDE_THE_CONTENT = frozenset({"header", "nav", "aside", "footer", "comments", "form"})


def roles(blocks: Sequence[Block], parent_of: Sequence[int]) -> list[str | None]:
    """Each block's own label, or its parent's where that says more.

    That is so for a block with no label, for all in an advert, and for an item of a sidebar, a menu or the like.
    """
    found = [block.label for block in blocks]
    for index in from_the_top(parent_of):
        if (parent := parent_of[index]) != TOP:
            own, outer = default_label(found[index]), default_label(found[parent])
            if not own or outer == "ad" or (own == "item" and outer in _BESIDE_THE_CONTENT):
                found[index] = found[parent]
    return found


def outer_labels(blocks: Sequence[Block], parent_of: Sequence[int]) -> list[tuple[str, ...]]:
    """For each block, its own label and those around it, once each, from the inside. An advert is part of nothing."""
    found: list[tuple[str, ...]] = [()] * len(blocks)
    for index in from_the_top(parent_of):
        label, parent = blocks[index].label, parent_of[index]
        around = () if parent == TOP or default_label(label) == "ad" else found[parent]
        found[index] = tuple(dict.fromkeys((label, *around))) if label else around
    return found
