"""One contributor's blocks as a tree, and the grouping of several contributors' trees."""

from collections.abc import Iterable, Sequence
from math import fsum

from pageseg.consensus.box_relations import VERSION_SHARE
from pageseg.consensus.similar_blocks import Member, group_blocks
from pageseg.geometry import Block, hausdorff
from pageseg.nesting import TOP, levels, parents


class DrawnTree:
    """Blocks are given by their index. Without `nested`, all are top-level ones, however they overlap."""

    def __init__(self, blocks: Sequence[Block], tolerance: float, *, nested: bool) -> None:
        self.blocks, self.tolerance = blocks, tolerance
        self.parents = parents(blocks) if nested else [TOP] * len(blocks)
        self.depth = max(levels(self.parents), default=1) if nested else 1
        self.stacks = self._stacks() if self.depth > 1 else []
        """Each run of blocks that are near-copies of their parents, outermost first."""

    def is_near_copy(self, inner: int, outer: int) -> bool:
        """The vote cannot tell the two apart."""
        one, other = self.blocks[inner], self.blocks[outer]
        return one.area > VERSION_SHARE * other.area and hausdorff(one, other) <= self.tolerance

    def other_levels(self, anchors: Iterable[int]) -> set[int]:
        """The blocks that a flat drawing of these could not have: those inside any block, and those around these."""
        around: set[int] = set()
        for index in anchors:
            while (index := self.parents[index]) != TOP and index not in around:
                around.add(index)
        return around | {index for index, parent in enumerate(self.parents) if parent != TOP}

    def _stacks(self) -> list[list[int]]:
        copy_of = {
            parent: index
            for index, parent in enumerate(self.parents)
            if parent != TOP and self.is_near_copy(index, parent)
        }
        stacks = [[outermost] for outermost in sorted(copy_of.keys() - copy_of.values())]
        for stack in stacks:
            while stack[-1] in copy_of:
                stack.append(copy_of[stack[-1]])
        return stacks


def group_trees(trees: Sequence[DrawnTree], tolerance: float) -> list[list[Member]]:
    """`group_blocks`, whatever the levels of the blocks.

    One person's padded box may be nearer to another's content than to their box. So each stack is dealt out again to
    its groups, the outermost block to the largest.
    """
    groups = group_blocks([tree.blocks for tree in trees], tolerance)
    if not any(tree.stacks for tree in trees):
        return groups
    sizes = [fsum(trees[person].blocks[index].area for person, index in group) / len(group) for group in groups]
    seats = {member: (number, seat) for number, group in enumerate(groups) for seat, member in enumerate(group)}
    for person, tree in enumerate(trees):
        for stack in tree.stacks:
            own = sorted((seats[person, index] for index in stack), key=lambda place: (-sizes[place[0]], place))
            for (number, seat), index in zip(own, stack, strict=True):
                groups[number][seat] = person, index
    return groups
