"""VIPS, the vision-based page segmentation of Cai, Yu, Wen and Ma (2003)."""

import heapq
import itertools

from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.segmenters.conformance import block_budget
from pageseg.segmenters.content_tree import area
from pageseg.segmenters.vips.structure import VisualBlock, block_tree

__all__ = ["VisualBlock", "block_tree", "permitted_coherence", "segment"]

_PERMITTED_COHERENCE = (9, 8, 8, 7, 7, 6, 6, 5, 4, 3, 1)


def permitted_coherence(granularity: int) -> int:
    return _PERMITTED_COHERENCE[granularity]


def segment(layout: Layout, granularity: int) -> list[Block]:
    """The tree's leaves. Where they are too many, the largest and least coherent blocks are divided first."""
    permitted, budget = permitted_coherence(granularity), block_budget(granularity)
    order = itertools.count()
    waiting = [(0.0, next(order), block_tree(layout, permitted))]
    leaves: list[Block] = []
    while waiting:
        block = heapq.heappop(waiting)[2]
        if (
            not block.children
            or block.coherence >= permitted
            or len(leaves) + len(waiting) + len(block.children) > budget
        ):
            leaves.append(Block.from_edges(*block.box))
            continue
        for child in block.children:
            heapq.heappush(waiting, (-area(child.box) / child.coherence, next(order), child))
    return leaves
