"""Block-o-Matic, by Sanoja and Gançarski (2014): from the content structure to the logical structure."""

import heapq
from dataclasses import dataclass

from pageseg.boxes import area, enclosing
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.segmenters.conformance import block_budget
from pageseg.segmenters.content_tree import Box, ContentTree

_STOP_VALUES = (1, 2, 2, 3, 4, 5, 6, 7, 8, 9, 11)
_SECTIONING = {label.upper(): label for label in ("header", "nav", "article", "section", "aside", "footer")}
_MERGE_DISTANCE = 50
_ALIGNMENT = 10
# Of the page's area.
_TINY = 0.002


@dataclass(frozen=True, slots=True)
class _LogicalBlock:
    box: Box
    characters: int
    link_characters: int
    node: int | None
    """None once it is merged with another."""

    def joined(self, other: "_LogicalBlock") -> "_LogicalBlock":
        return _LogicalBlock(
            enclosing((self.box, other.box)),
            self.characters + other.characters,
            self.link_characters + other.link_characters,
            None,
        )


def segment(layout: Layout, granularity: int) -> list[Block]:
    """Divides the largest blocks first, so that the granularity's number of blocks is well spent."""
    page = _Page(ContentTree(layout), _STOP_VALUES[granularity])
    budget = block_budget(granularity)
    root = page.block_of(page.tree.root)
    waiting, serial = [(0.0, 0, root)], 0
    accepted: list[_LogicalBlock] = []
    while waiting:
        block = heapq.heappop(waiting)[2]
        room = budget - len(accepted) - len(waiting)
        parts = page.divide(block, room) if room > 1 and (block is root or page.is_divisible(block)) else []
        if not parts:
            accepted.append(block)
        for part in parts:
            serial += 1
            heapq.heappush(waiting, (-area(part.box), serial, part))
    return [Block.from_edges(*block.box, page.label(block)) for block in accepted]


@dataclass(frozen=True)
class _Page:
    tree: ContentTree
    stop: int

    def block_of(self, index: int) -> _LogicalBlock:
        """A chain of only children collapses into its innermost container."""
        tree = self.tree
        while len(tree.children[index]) == 1 and tree.tags[index] not in _SECTIONING:
            child = tree.children[index][0]
            if not self._is_container(child) and index != tree.root and not tree.overflows(index):
                break
            index = child
        return _LogicalBlock(tree.boxes[index], tree.characters[index], tree.link_characters[index], index)

    def is_divisible(self, block: _LogicalBlock) -> bool:
        index = block.node
        if index is None or not self._is_container(index):
            return False
        if self.tree.overflows(index):
            return True
        return self.tree.tags[index] not in _SECTIONING and self._granularity(block.box) >= self.stop

    def divide(self, block: _LogicalBlock, room: int) -> list[_LogicalBlock]:
        """The block's children, merged until stable. Nothing where they are more than there is room for."""
        children = self.tree.children[block.node] if block.node is not None else ()
        parts = [self.block_of(child) for child in children]
        while len(merged := self._merge_neighbours(parts)) < len(parts):
            parts = merged
        return parts if len(parts) <= room else []

    def label(self, block: _LogicalBlock) -> str:
        """By tag, else by position and link density."""
        if block.node is not None and self.tree.tags[block.node] in _SECTIONING:
            return _SECTIONING[self.tree.tags[block.node]]
        left, top, right, bottom = block.box
        width, height = self.tree.layout.width, self.tree.layout.height
        is_wide = right - left > width / 2
        if is_wide and bottom <= min(300, height / 3):
            return "header"
        if is_wide and top >= height - min(400, height / 4):
            return "footer"
        if block.link_characters > 0.7 * block.characters:
            return "nav"
        if not is_wide and (right < 0.4 * width or left > 0.6 * width):
            return "aside"
        return "article" if block.characters else "media"

    def _is_container(self, index: int) -> bool:
        """As opposed to content: text, an object, or an element that holds only running text."""
        tree = self.tree
        return any(
            not tree.is_inline(child) or not all(map(tree.is_inline, tree.children[child]))
            for child in tree.children[index]
        )

    def _granularity(self, box: Box) -> int:
        layout = self.tree.layout
        return round(((box[2] - box[0]) / layout.width + (box[3] - box[1]) / layout.height) * 5)

    def _merge_neighbours(self, parts: list[_LogicalBlock]) -> list[_LogicalBlock]:
        merged: list[_LogicalBlock] = []
        for part in parts:
            while merged and self._belong_together(merged[-1], part):
                part = merged.pop().joined(part)
            merged.append(part)
        return merged

    def _belong_together(self, first: _LogicalBlock, second: _LogicalBlock) -> bool:
        a, b = first.box, second.box
        if max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]) >= _MERGE_DISTANCE:
            return False
        if not all(map(self._may_merge, (first, second))):
            return False
        if min(area(a), area(b)) < _TINY * self.tree.page_area:
            return True
        is_aligned = any(abs(one - other) <= _ALIGNMENT for one, other in zip(a, b, strict=True))
        return is_aligned and max(self._granularity(a), self._granularity(b)) < self.stop

    def _may_merge(self, block: _LogicalBlock) -> bool:
        return block.node is None or not (self.is_divisible(block) or self.tree.tags[block.node] in _SECTIONING)
