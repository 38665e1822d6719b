"""The labelled tree that a page's cuts make."""

from dataclasses import dataclass, field

import numpy as np

from pageseg.boxes import area, enclosing
from pageseg.default_labels import default_label
from pageseg.geometry import Block
from pageseg.granularity import GRANULARITIES
from pageseg.nesting import lies_in
from pageseg.segmenters.labelled_tree import LabelledTree, TreeBlock
from pageseg.segmenters.learned.contents import Contents
from pageseg.segmenters.learned.cuts import Cuts
from pageseg.segmenters.learned.part_labels import PartLabels
from pageseg.segmenters.learned.parts import Parts
from pageseg.segmenters.learned.pieces import Box, clipped
from pageseg.segmenters.learned.sums import WEIGHT

_INSET = (2, 2, -2, -2)
_MUCH_SMALLER = 0.9


@dataclass(slots=True)
class _Branch:
    part: int
    box: Box
    label: str | None
    coarsest: int
    finest: int
    """Above `coarsest` where it is in no cut."""
    children: list["_Branch"] = field(default_factory=list)


def assemble(contents: Contents, parts: Parts, cuts: Cuts, labels: PartLabels) -> LabelledTree:
    openings, edges = cuts.openings, parts.edges.tolist()

    def inside(outer: _Branch, part: int, granularity: int) -> _Branch:
        label = labels.of(part, granularity, outer.label)
        return _Branch(part, clipped(edges[part], outer.box), label, granularity, granularity)

    def divided(outer: _Branch, inner: list[int], granularity: int) -> list[_Branch]:
        """A grid stays in the tree around its items, even where no cut shows it."""
        grids: dict[int, _Branch] = {}
        branches = []
        for part in inner:
            grid = openings.parents[part]
            is_a_part = parts.sums[grid, WEIGHT] < parts.sums[outer.part, WEIGHT]
            if grid not in grids and openings.is_grid[grid] and is_a_part:
                grids[grid] = inside(outer, grid, granularity)
                grids[grid].finest += 1
                outer.children.append(grids[grid])
            holder = grids.get(grid, outer)
            branches.append(inside(holder, part, granularity))
            holder.children.append(branches[-1])
        return branches

    def undivided(outer: _Branch, part: int, granularity: int) -> _Branch:
        """The same content makes a second block if that is much smaller or, as a header's menu, has another label."""
        if part != outer.part or labels.is_coarse(granularity + 1) != labels.is_coarse(granularity):
            inner = inside(outer, part, granularity)
            is_other = inner.label != outer.label and default_label(inner.label) not in ("article", "section")
            if is_other and not _lies_in(inner, outer):
                inset = (np.array(inner.box) + _INSET).tolist()
                inner.box = clipped(enclosing([inset, contents.tightened(np.array(inner.box)).tolist()]), outer.box)
            if _lies_in(inner, outer) and (is_other or area(inner.box) < _MUCH_SMALLER * area(outer.box)):
                outer.children.append(inner)
                return inner
        outer.part, outer.finest = part, granularity
        return outer

    whole = GRANULARITIES[-1]
    root = _Branch(0, edges[0], labels.of(0, whole, None), whole, whole)
    shown = [root]
    for granularity in reversed(range(min(cuts.parts), whole)):
        cut, at, finer = cuts.parts[granularity], 0, []
        for outer in shown:
            first, end = at, parts.tree.ends[outer.part]
            while at < len(cut) and cut[at] < end:
                at += 1
            is_divided = at - first > 1
            finer += (
                divided(outer, cut[first:at], granularity)
                if is_divided
                else [undivided(outer, cut[first], granularity)]
            )
        shown = finer
    return _listed(root)


def _lies_in(inner: _Branch, outer: _Branch) -> bool:
    return bool(lies_in(np.array(inner.box), np.array(outer.box)))


def _listed(root: _Branch) -> LabelledTree:
    nodes: list[TreeBlock] = []
    waiting = [(root, -1)]
    while waiting:
        branch, parent = waiting.pop()
        waiting += [(child, len(nodes)) for child in reversed(branch.children)]
        left, top, right, bottom = branch.box
        block = Block.from_edges(left, top, right, bottom, branch.label)
        nodes.append(TreeBlock(block, parent, range(branch.finest, branch.coarsest + 1)))
    return LabelledTree(tuple(nodes))
