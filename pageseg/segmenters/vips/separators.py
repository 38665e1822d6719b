"""Phase 2: the horizontal and vertical strips that cross no block, and their weights."""

import bisect
import math
from collections.abc import Sequence
from dataclasses import dataclass

from pageseg.boxes import area
from pageseg.segmenters.content_tree import Box
from pageseg.segmenters.vips.extraction import Extractor

_VERTICAL, _HORIZONTAL = 0, 1
# Boxes are rounded, and borders collapse, so neighbours may overlap by this much.
_OVERLAP = 3


@dataclass(frozen=True, slots=True)
class Division:
    """Nodes in strips along one axis, and the weight of the separator after each strip but the last."""

    strips: list[list[int]]
    weights: list[int]


class SeparatorDetector:
    def __init__(self, extractor: Extractor) -> None:
        self._extractor = extractor
        self._tree = extractor.tree
        rules = (box for box, tag in zip(self._tree.boxes, self._tree.tags, strict=True) if tag == "HR")
        self._rules = sorted(rules, key=lambda box: box[1])

    def divide(self, nodes: Sequence[int]) -> Division:
        """Along the axis that has the heaviest separator."""
        divisions = (self._divide_along(nodes, axis) for axis in (_HORIZONTAL, _VERTICAL))
        return max(divisions, key=lambda division: max(division.weights, default=-1))

    def _divide_along(self, nodes: Sequence[int], axis: int) -> Division:
        boxes = self._tree.boxes
        strips: list[list[int]] = []
        weights = []
        reach, farthest = -math.inf, -1
        for index in sorted(nodes, key=lambda index: (boxes[index][axis], -area(boxes[index]))):
            if boxes[index][axis] >= reach - _OVERLAP:
                if strips:
                    weights.append(self._weigh(farthest, index, axis))
                strips.append([])
            strips[-1].append(index)
            if boxes[index][axis + 2] > reach:
                reach, farthest = boxes[index][axis + 2], index
        return Division(strips, weights)

    def _weigh(self, before: int, after: int, axis: int) -> int:
        """From 0 to 9: wider, ruled, and between unlike blocks is heavier."""
        tree, extractor = self._tree, self._extractor
        first, second = tree.boxes[before], tree.boxes[after]
        weight = min(4, int(math.log2(1 + max(0, second[axis] - first[axis + 2]) / 4)))
        weight += 2 * (extractor.backgrounds[before] != extractor.backgrounds[after])
        if axis == _HORIZONTAL:
            weight += 2 * self._is_ruled(first, second)
            upper, lower = extractor.fonts[before], extractor.fonts[after]
            if upper and lower and upper != lower:
                # A larger font below starts a new topic.
                weight += 1 + (upper < lower)
        is_alike = tree.tags[before] == tree.tags[after] and 0.5 < area(first) / max(area(second), 1) < 2
        return min(9, weight + (not is_alike))

    def _is_ruled(self, upper: Box, lower: Box) -> bool:
        position = bisect.bisect_left(self._rules, upper[3] - _OVERLAP, key=lambda box: box[1])
        if position == len(self._rules):
            return False
        left, top, right, _ = self._rules[position]
        return top <= lower[1] and left < lower[2] and right > lower[0]
