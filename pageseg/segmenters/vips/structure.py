"""Phase 3: the content structure, a tree of visual blocks with degrees of coherence."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pageseg.boxes import enclosing
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.segmenters.content_tree import Box, ContentTree
from pageseg.segmenters.vips.extraction import Extractor
from pageseg.segmenters.vips.separators import SeparatorDetector


@dataclass(slots=True, eq=False)
class VisualBlock:
    box: Box
    nodes: list[int]
    """Indices into the layout of the outermost nodes."""
    coherence: int = 1
    """From 1 to 10, and never below the parent's."""
    children: list[VisualBlock] = field(default_factory=list, repr=False)

    def walk(self) -> Iterator[tuple[VisualBlock, int]]:
        """This block and all below it, parents first, each with its parent's position in the walk or -1."""
        waiting, position = [(self, -1)], 0
        while waiting:
            block, parent = waiting.pop()
            yield block, parent
            waiting.extend((child, position) for child in reversed(block.children))
            position += 1

    def to_json(self) -> list[dict[str, Any]]:
        """A flat list, because JSON readers refuse deep nesting."""
        records = []
        for block, parent in self.walk():
            rectangle = Block.from_edges(*block.box).to_json()
            del rectangle["label"]
            records.append({**rectangle, "coherence": block.coherence, "parent": parent})
        return records


def block_tree(layout: Layout, permitted_coherence: int = 10) -> VisualBlock:
    """Leaves are divided, round after round, until they reach the permitted degree of coherence."""
    tree = ContentTree(layout)
    extractor = Extractor(tree)
    detector = SeparatorDetector(extractor)
    page = VisualBlock(tree.boxes[tree.root], list(tree.children[tree.root]))
    waiting = [(page, tree.root)]
    while waiting:
        block, root = waiting.pop()
        pool = dict(extractor.visual_blocks(root)) if block.coherence < permitted_coherence else {}
        if pool:
            waiting.extend((leaf, leaf.nodes[0]) for leaf in _build(block, pool, tree, detector))
    return page


def _build(top: VisualBlock, pool: dict[int, int], tree: ContentTree, detector: SeparatorDetector) -> list[VisualBlock]:
    """Arranges one round's blocks below `top`, and returns them.

    Merging across the lightest separators first gives the tree that cutting at the heaviest first gives.
    """
    leaves = []
    waiting = [(top, list(pool))]
    while waiting:
        block, nodes = waiting.pop()
        division = detector.divide(nodes)
        heaviest = max(division.weights, default=0)
        if block is not top:
            least_coherent = min(pool[index] for index in nodes)
            block.coherence = max(block.coherence, min(10 - heaviest, least_coherent))
        # Blocks that overlap have no separator, and each stands alone.
        groups = _cut(division.strips, division.weights, heaviest) if division.weights else [[index] for index in nodes]
        for group in groups:
            child = VisualBlock(enclosing(tree.boxes[index] for index in group), group, block.coherence)
            block.children.append(child)
            if len(group) > 1:
                waiting.append((child, group))
            else:
                child.coherence = max(block.coherence, pool[group[0]])
                leaves.append(child)
    return leaves


def _cut(strips: list[list[int]], weights: list[int], heaviest: int) -> list[list[int]]:
    groups = [list(strips[0])]
    for strip, weight in zip(strips[1:], weights, strict=True):
        if weight == heaviest:
            groups.append([])
        groups[-1].extend(strip)
    return groups
