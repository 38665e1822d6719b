"""Turning any segmenter's blocks into rectangles that a person could have drawn under a collection's rules."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from pageseg.geometry import Block
from pageseg.granularity import greatest_blocks, own_granularity
from pageseg.nesting import TOLERANCE, lies_in
from pageseg.rules import MOST_LEVELS, Rules

Edges = NDArray[np.float64]

_LEAST_SHARE = 0.5
"""Of a block that is trimmed. With less left, it would be another block."""


def fit_to_rules(blocks: Iterable[Block], rules: Rules) -> list[Block]:
    """From top to bottom, in whole pixels. The larger of two that clash stays, and the other is trimmed or goes."""
    boxes = sorted(filter(None, (_on_page(block, rules) for block in blocks)), key=lambda box: -box.area)
    edges, kept = np.empty((len(boxes), 4), order="F"), list[Block]()
    room = greatest_blocks(rules.granularity) or rules.most_blocks
    for box in boxes:
        near = _touching(box, edges[: len(kept)])
        placed = _placed(box, near, rules.nested)
        if placed is None:
            continue
        own = np.array([placed.x, placed.y, placed.right, placed.bottom])
        holders = int(lies_in(own, near).sum()) if rules.nested else 0
        if holders >= MOST_LEVELS or (not holders and (not room or _is_too_small(placed, rules))):
            continue
        room -= not holders
        edges[len(kept)] = own
        kept.append(placed)
        if len(kept) == rules.most_blocks:
            break
    return sorted(kept, key=lambda box: (box.y, box.x, -box.area))


def _on_page(block: Block, rules: Rules) -> Block | None:
    left, top = round(max(block.x, 0)), round(max(block.y, 0))
    right, bottom = round(min(block.right, int(rules.width))), round(min(block.bottom, int(rules.height)))
    label = block.label if rules.labels is None or block.label in rules.labels else None
    return Block(left, top, right - left, bottom - top, label) if min(right - left, bottom - top) > TOLERANCE else None


def _touching(box: Block, others: Edges) -> Edges:
    left, top, right, bottom = others.T
    return others[(top <= box.bottom) & (bottom >= box.y) & (left <= box.right) & (right >= box.x)]


def _placed(box: Block, others: Edges, nested: bool) -> Block | None:
    """Each trim takes it clear of one of the others, or inside it, for good."""
    least = box.area * _LEAST_SHARE
    while box.area >= least:
        own = np.array([box.x, box.y, box.right, box.bottom])
        depth = (np.minimum(own[2:], others[:, 2:]) - np.maximum(own[:2], others[:, :2])).min(axis=1)
        is_inside = ((own - others) * (1, 1, -1, -1)).min(axis=1) >= 0
        clashes = np.flatnonzero((depth > 0) & ~(nested & is_inside & lies_in(own, others)))
        if not len(clashes):
            return box if min(box.width, box.height) > TOLERANCE else None
        if is_inside[clashes[0]]:
            return None
        box = max(_parts(box, others[clashes[0]], nested), key=lambda part: part.area)
    return None


def _parts(box: Block, other: Edges, nested: bool) -> list[Block]:
    """The box's part on each side of the other one and, where blocks nest, in it."""
    left, top, right, bottom = map(int, other)
    parts = [
        (box.x, box.y, left, box.bottom),
        (right, box.y, box.right, box.bottom),
        (box.x, box.y, box.right, top),
        (box.x, bottom, box.right, box.bottom),
    ]
    if nested:
        parts.append((max(box.x, left), max(box.y, top), min(box.right, right), min(box.bottom, bottom)))
    return [replace(box, x=x0, y=y0, width=max(x1 - x0, 0), height=max(y1 - y0, 0)) for x0, y0, x1, y1 in parts]


def _is_too_small(box: Block, rules: Rules) -> bool:
    return rules.strict_granularity and own_granularity(box.area, rules.width * rules.height) < rules.granularity - 1
