"""VIPS, the vision-based page segmentation of Cai, Yu, Wen and Ma (2003)."""

import heapq
import itertools
from collections import defaultdict
from typing import Any

from pageseg.boxes import area
from pageseg.geometry import Block
from pageseg.granularity import GRANULARITIES
from pageseg.layout import Layout
from pageseg.segmenters.conformance import block_budget
from pageseg.segmenters.vips.structure import VisualBlock, block_tree

__all__ = ["VisualBlock", "block_tree", "permitted_coherence", "segment", "tree_with_cuts"]

_PERMITTED_COHERENCE = (9, 8, 8, 7, 7, 6, 6, 5, 4, 3, 1)


def permitted_coherence(granularity: int) -> int:
    return _PERMITTED_COHERENCE[granularity]


def segment(layout: Layout, granularity: int) -> list[Block]:
    """The tree's leaves. Where they are too many, the largest and least coherent blocks are divided first."""
    page = block_tree(layout, permitted_coherence(granularity))
    return [Block.from_edges(*block.box) for block in _leaves(page, granularity)]


def tree_with_cuts(layout: Layout) -> list[dict[str, Any]]:
    """The finest granularity's tree in JSON. Each block names the granularities that give it, as in MoB's own tree."""
    page = block_tree(layout, permitted_coherence(0))
    cuts = defaultdict(list)
    for granularity in GRANULARITIES:
        for block in _leaves(page, granularity):
            cuts[id(block)].append(granularity)
    return [
        {**record, "granularities": cuts[id(block)]}
        for (block, _parent), record in zip(page.walk(), page.to_json(), strict=True)
    ]


def _leaves(page: VisualBlock, granularity: int) -> list[VisualBlock]:
    permitted, budget = permitted_coherence(granularity), block_budget(granularity)
    order = itertools.count()
    waiting = [(0.0, next(order), page)]
    leaves: list[VisualBlock] = []
    while waiting:
        block = heapq.heappop(waiting)[2]
        if (
            not block.children
            or block.coherence >= permitted
            or len(leaves) + len(waiting) + len(block.children) > budget
        ):
            leaves.append(block)
            continue
        for child in block.children:
            heapq.heappush(waiting, (-area(child.box) / child.coherence, next(order), child))
    return leaves
