"""The cut of a page's parts at each granularity. Each one divides the blocks of the one above.

The trained levels get their best cuts, granularity 2 gets the items, and 0 gets every part worth a block. The others
lie between those.
"""

import heapq
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from pageseg.segmenters.conformance import block_budget
from pageseg.segmenters.learned.best_cut import Limits, best_cut
from pageseg.segmenters.learned.evidence import Evidence
from pageseg.segmenters.learned.examples import ITEMS
from pageseg.segmenters.learned.merits import Merits
from pageseg.segmenters.learned.openings import Openings
from pageseg.segmenters.learned.parts import Parts

# A run of items keeps its room from coarser cuts if it is this much of the page.
_MAIN_RUN = 0.08
_ROOM_LEFT = 2


@dataclass(frozen=True)
class Cuts:
    openings: Openings
    parts: dict[int, list[int]]
    """By granularity."""


def find_cuts(parts: Parts, evidence: Evidence, finest: int = 0) -> Cuts:
    """Down to `finest` at least."""
    cutter = _Cutter(parts, evidence)
    anchors: dict[int, set[int]] = {10: set()}
    for level in sorted({*evidence.chances, ITEMS, 0} - {10}, reverse=True):
        if (above := min(anchors)) > finest:
            anchors[level] = cutter.at_anchor(level, anchors[above], above) if level else cutter.finest(anchors[above])
    opened = dict(anchors)
    for coarse, fine in pairwise(anchors):
        for granularity in range(coarse - 1, fine, -1):
            opened[granularity] = cutter.towards(opened[granularity + 1], anchors[fine], granularity, fine)
    return Cuts(cutter.openings, {granularity: cutter.openings.cut(each) for granularity, each in opened.items()})


class _Cutter:
    """A cut is given by the set of the parts that are opened."""

    def __init__(self, parts: Parts, evidence: Evidence) -> None:
        self._parts, self._evidence = parts, evidence
        self.openings = openings = Openings(parts, evidence.items)
        self._reserved = openings.for_items(set(), block_budget(ITEMS), _MAIN_RUN)
        self._merits = Merits(parts, openings, evidence.contents.candidates.layout.view.window_height)
        self._is_item = (openings.runs > 0).tolist()

    def at_anchor(self, level: int, opened: set[int], above: int) -> set[int]:
        """`opened` is the cut at the granularity `above`."""
        limits, chances, merits = self._limits(level), self._evidence.chances, self._merits
        at_least = self.openings.block_count(opened) + above - level
        if level not in chances:
            opened = self.openings.for_items(opened | self._reserved, limits.budget)
            opened = self._grown(opened, limits, limits.budget - _ROOM_LEFT, merits.has_sections.__getitem__)
            return self._grown(opened, limits, at_least, merits.has_parts.__getitem__)
        opened = best_cut(self._parts, self.openings, self._evidence, level, opened, limits)
        if self._evidence.follows_authors and level < max(chances):
            # The volunteers' pages were short. Today's have sections, and their posts have chapters.
            opened = self._grown(opened, limits, limits.budget - 2 * _ROOM_LEFT, merits.has_chapters.__getitem__)
            opened = self._grown(opened, limits, at_least, merits.has_parts.__getitem__)
        return opened

    def finest(self, opened: set[int]) -> set[int]:
        """An item is divided only if a coarser cut shows it whole."""
        shown, limits = set(self.openings.cut(opened)), self._limits(0)
        whole = self.openings.below(part for part, is_item in enumerate(self._is_item) if is_item and part not in shown)

        def may_open(part: int) -> bool:
            return self._merits.has_parts[part] and part not in whole

        return self._grown(opened, limits, limits.budget, may_open, items=True)

    def towards(self, opened: set[int], goal: set[int], granularity: int, goal_granularity: int) -> set[int]:
        count, last = map(self.openings.block_count, (opened, goal))
        steps = granularity - goal_granularity
        target = round(count * (last / count) ** (1 / (steps + 1)))
        if last - count > steps:
            target = min(max(target, count + 1), last - steps)
        return self._grown(opened, self._limits(granularity), target, goal.__contains__, is_paced=True)

    def _grown(
        self,
        opened: set[int],
        limits: Limits,
        target: int,
        may_open: Callable[[int], bool],
        *,
        items: bool = False,
        is_paced: bool = False,
    ) -> set[int]:
        """Opens the most urgent parts, until the cut has about `target` blocks."""
        opened, count, children = set(opened), self.openings.block_count(opened), self.openings.children
        later = count + self.openings.added_blocks(limits.reserved - opened)
        waiting = [(-self._merits.urgencies[part], part) for part in self.openings.cut(opened)]
        heapq.heapify(waiting)
        while waiting and count < target:
            path = [heapq.heappop(waiting)[1]]
            while len(children[path[-1]]) == 1:
                path.append(children[path[-1]][0])
            part = path[-1]
            if not children[part] or not may_open(part) or (not items and any(self._is_item[each] for each in path)):
                continue
            added = len(children[part]) - 1
            unreserved = added * (part not in limits.reserved)
            # A grid waits for a granularity that is nearer to its number of items.
            is_due = added == 1 or not is_paced or count * (count + added) <= target**2
            if is_due and count + added <= limits.budget and later + unreserved <= limits.later_budget:
                opened.update(path)
                count, later = count + added, later + unreserved
                for child in children[part]:
                    heapq.heappush(waiting, (-self._merits.urgencies[child], child))
        return opened

    def _limits(self, granularity: int) -> Limits:
        budget = block_budget(granularity)
        if granularity <= ITEMS:
            return Limits(self.openings, budget, set(), budget)
        return Limits(self.openings, budget, self._reserved, block_budget(ITEMS))
