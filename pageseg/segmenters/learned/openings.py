"""What each part of a page falls into when it is opened. A grid falls into all its items at once."""

from collections.abc import Collection, Iterable

import numpy as np

from pageseg.boxes import areas
from pageseg.learners.arrays import Indices
from pageseg.segmenters.learned.parts import Parts
from pageseg.segmenters.learned.sums import IN_ITEMS, WEIGHT


class Openings:
    def __init__(self, parts: Parts, items: Indices) -> None:
        tree, parents = parts.tree, parts.tree.parents
        self.runs = np.where(parts.candidates >= 0, items[parts.candidates], 0)
        """For each part, the number of the run in which it is an item, or 0."""
        is_item = self.runs > 0
        self.item_counts = tree.sum_below(is_item) - is_item
        only_items = (self.item_counts > 0) & (parts.sums[:, IN_ITEMS] > 0.999 * parts.sums[:, WEIGHT])
        is_skipped = only_items & (only_items[parents] | (self.item_counts == 1)) & (parents >= 0)
        self.is_grid = only_items & ~is_skipped
        self.parents = parents.tolist()
        self.children: list[list[int]] = [[] for _ in self.parents]
        skipped = is_skipped.tolist()
        for part, parent in enumerate(self.parents[1:], 1):
            self.parents[part] = parent = self.parents[parent] if skipped[parent] else parent
            if not skipped[part]:
                self.children[parent].append(part)
        self._areas, self._ends = areas(parts.edges), tree.ends

    def added_blocks(self, opened: Iterable[int]) -> int:
        return sum(len(self.children[part]) - 1 for part in opened)

    def block_count(self, opened: Iterable[int]) -> int:
        return 1 + self.added_blocks(opened)

    def above(self, parts: Iterable[int]) -> set[int]:
        """What must be opened to show them."""
        found: set[int] = set()
        for part in parts:
            parent = self.parents[part]
            while parent >= 0 and parent not in found:
                found.add(parent)
                parent = self.parents[parent]
        return found

    def below(self, parts: Iterable[int]) -> set[int]:
        """Those parts, and all that lies in them."""
        return {inner for part in parts for inner in range(part, self._ends[part])}

    def cut(self, opened: Collection[int]) -> list[int]:
        """In the page's order."""
        return sorted(child for part in opened for child in self.children[part] if child not in opened) or [0]

    def for_items(self, opened: set[int], budget: int, least_share: float = 0) -> set[int]:
        """`opened`, and what shows the runs of items that fit in the budget as well, from the largest run down."""
        sizes = np.bincount(self.runs, self._areas)[1:]
        for run in np.argsort(-sizes, kind="stable").tolist():
            if sizes[run] > least_share * self._areas[0]:
                more = opened | self.above(np.flatnonzero(self.runs == run + 1).tolist())
                opened = more if self.block_count(more) <= budget else opened
        return opened
