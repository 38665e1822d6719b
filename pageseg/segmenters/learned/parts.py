"""Every way in which a page may be divided, as one tree of elements and runs of siblings.

A part's children lie in it and apart from each other, and hold all its texts. So every cut of the tree holds all texts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pageseg.boxes import enclosing
from pageseg.learners.arrays import Floats, Indices
from pageseg.segmenters.learned.arrays import Tree
from pageseg.segmenters.learned.evidence import Evidence
from pageseg.segmenters.learned.piece_reader import PieceReader
from pageseg.segmenters.learned.pieces import Piece
from pageseg.segmenters.learned.sums import IN_LANDMARKS, total


@dataclass(frozen=True)
class Parts:
    """Part 0 is the page. A part has two children, or one if it only wraps it, or none."""

    tree: Tree
    edges: Floats
    candidates: Indices
    """The candidate that each is, or -1."""
    starts: Indices
    """A node at which each starts."""
    sums: Floats
    """In the columns of `sums.py`."""
    breaks: Floats
    """How plainly each falls into its two children. About 1 at a heading, and below 0 just after one."""

    def __len__(self) -> int:
        return len(self.edges)

    @cached_property
    def landmarks(self) -> Floats:
        """Parts × landmarks: the share of its content that lies in each."""
        return self.sums[:, IN_LANDMARKS:] / np.maximum(self.sums[:, :1], 1)


@dataclass(frozen=True, slots=True)
class _Run:
    """Groups of pieces in a row or a column, and the breaks between them."""

    groups: list[list[Piece]]
    boxes: Sequence[Sequence[float]]
    breaks: list[float]

    def halves(self) -> tuple[float, "_Run", "_Run"]:
        middle = (len(self.breaks) - 1) / 2
        # Of about equal breaks, the one nearest to the middle.
        at = max(range(len(self.breaks)), key=lambda at: self.breaks[at] - 0.03 * abs(at - middle) / (middle + 1))
        first = _Run(self.groups[: at + 1], self.boxes[: at + 1], self.breaks[:at])
        return self.breaks[at], first, _Run(self.groups[at + 1 :], self.boxes[at + 1 :], self.breaks[at + 1 :])


def find_parts(evidence: Evidence) -> Parts:
    reader = PieceReader(evidence)
    rows: list[tuple[int, Sequence[float], int, int, float]] = []
    leaves: dict[int, list[float]] = {}
    page = reader.elements[0]
    waiting = [(-1, _Run([[page]], [page.box], []))]
    while waiting:
        parent, run = waiting.pop()
        box, first, candidate, strength = enclosing(run.boxes), run.groups[0][0], -1, 0.0
        if len(run.groups) == 1:
            pieces = run.groups[0]
            if len(pieces) == 1:
                candidate, pieces = first.candidate, reader.inside(first)
            if len(pieces) == 1 and pieces[0].candidate >= 0 and candidate >= 0:
                waiting.append((len(rows), _Run([pieces], [pieces[0].box], [])))
            elif len(pieces) > 1 and len(groups := reader.groups(pieces)) > 1:
                boxes = [enclosing([piece.box for piece in group]) for group in groups]
                run = _Run(groups, boxes, reader.breaks(groups))
            else:
                leaves[len(rows)] = total(run.groups[0])
        if len(run.groups) > 1:
            strength, before, after = run.halves()
            waiting += [(len(rows), after), (len(rows), before)]
        rows.append((parent, box, candidate, first.start, strength))
    parents, edges, candidates, starts, breaks = map(np.array, zip(*rows, strict=True))
    sums, tree = np.zeros((len(rows), len(page.sums))), Tree(parents)
    sums[list(leaves)] = list(leaves.values())
    return Parts(tree, edges, candidates, starts, tree.sum_below(sums), breaks)
