"""What MoB's segmenter makes of a page: labelled blocks inside one another. Each granularity is a cut of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pageseg.geometry import Block


@dataclass(frozen=True, slots=True)
class TreeBlock:
    block: Block
    parent: int
    """Its parent's position in the tree, or -1 for the page."""
    granularities: range
    """Those whose cut it is in. It is empty for a block that only groups others, as a grid does its cards."""

    def to_json(self) -> dict[str, Any]:
        return {**self.block.to_json(), "parent": self.parent, "granularities": list(self.granularities)}


@dataclass(frozen=True, slots=True)
class LabelledTree:
    """The page comes first, and each block before those inside it. The cut at granularity 0 is the leaves."""

    nodes: tuple[TreeBlock, ...]

    def __iter__(self) -> Iterator[TreeBlock]:
        return iter(self.nodes)

    def __len__(self) -> int:
        return len(self.nodes)

    def cut(self, granularity: int) -> list[Block]:
        return [node.block for node in self.nodes if granularity in node.granularities]

    def below(self, granularity: int) -> list[Block]:
        """The cut and all blocks inside its blocks: a nested segmentation at that granularity."""
        taken: dict[int, Block] = {}
        for position, node in enumerate(self.nodes):
            if granularity in node.granularities or node.parent in taken:
                taken[position] = node.block
        return list(taken.values())

    def to_json(self) -> list[dict[str, Any]]:
        """A flat list, because JSON readers refuse deep nesting."""
        return [node.to_json() for node in self.nodes]
