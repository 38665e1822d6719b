"""What each element of a page is made of, and how those pieces group into rows and columns."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from pageseg.boxes import area
from pageseg.learners.arrays import Indices, running_sums
from pageseg.segmenters.learned.evidence import Evidence
from pageseg.segmenters.learned.pieces import Box, Piece, clipped, divide
from pageseg.segmenters.learned.screen_tree import nearest_marked
from pageseg.segmenters.learned.sums import CHARACTERS, FINE_CHANCE, IN_LANDMARKS, WEIGHT, break_strength, total

_MOST_OPENINGS = 12
_SHORT_LINE = 80
_LIST_MEMBERS = frozenset({"LI", "TR", "A", "DT", "DD", "TD", "TH"})


class PieceReader:
    def __init__(self, evidence: Evidence) -> None:
        self._contents = contents = evidence.contents
        self._candidates = candidates = contents.candidates
        tree, nodes, weights = candidates.node_tree, candidates.nodes, contents.weights
        marks = np.zeros((len(weights), 3))
        marks[nodes] = np.column_stack([evidence.items > 0, evidence.coarse_chances, evidence.fine_chances])
        in_item = tree.sum_above(marks[:, 0]) + marks[:, 0]
        self._shown = np.flatnonzero(weights)
        characters = contents.characters
        texts = [characters, characters * candidates.in_link, characters * (contents.ranks > 0)]
        columns = [weights, *texts, weights * in_item, contents.is_picture, contents.is_field, marks[:, 1:]]
        self._running = running_sums(np.column_stack([*columns, weights[:, None] * evidence.landmarks]))
        self._counts = running_sums((weights > 0).astype(np.float64)).tolist()
        self.elements = self._pieces(np.arange(len(nodes)), nodes, tree.ends[nodes])
        self.elements[0].box = candidates.edges[0].tolist()
        # Links and other inline elements with only text are a part of their lines.
        is_solid = contents.within(~contents.is_on_a_line | contents.is_picture) > 0
        is_piece = is_solid & (contents.within(weights) > 0) & ~contents.is_backdrop
        self._item_counts = candidates.tree.sum_below(evidence.items > 0).tolist()
        is_piece[0] = True
        holders = nearest_marked(candidates.tree.parents, is_piece)[candidates.tree.parents].tolist()
        self._children: list[list[int]] = [[] for _ in nodes]
        for index in np.flatnonzero(is_piece)[1:].tolist():
            self._children[holders[index]].append(index)
        self._loose = self._loose_pieces()

    def inside(self, piece: Piece, *, must_open: bool = False) -> list[Piece]:
        """What an element is made of. Nothing for a paragraph or a plain list, unless it must be opened."""
        index = piece.candidate
        if index < 0 or not self._children[index] or (not must_open and self._is_plain_list(index)):
            return self._halved(piece) if must_open else []
        pieces = [*(self.elements[child] for child in self._children[index]), *self._loose.get(index, ())]
        return _fitted(pieces, piece.box)

    def groups(self, pieces: list[Piece]) -> list[list[Piece]]:
        """Pieces that lie on one another give way: first backgrounds, then margins, then the largest is opened."""
        for _ in range(_MOST_OPENINGS):
            if len(groups := divide(pieces, may_trim=False)) > 1:
                return groups
            pieces = _without_backgrounds(pieces)
            if len(groups := divide(pieces, may_trim=True)) > 1:
                return groups
            pieces = [piece for piece in pieces if piece.has_text]
            if len(groups := divide(pieces, may_trim=True) if pieces else []) > 1:
                return groups
            divisible = [piece for piece in pieces if self._counts[piece.end] - self._counts[piece.start] > 1]
            if not divisible or sum(piece.sums[CHARACTERS] for piece in pieces) < 20:
                break
            largest = max(divisible, key=lambda piece: area(piece.core))
            opened = self.inside(largest, must_open=True)
            while len(opened) == 1:
                opened = self.inside(opened[0], must_open=True)
            if not opened:
                break
            pieces = [*(piece for piece in pieces if piece is not largest), *opened]
        return [pieces]

    def breaks(self, groups: list[list[Piece]]) -> list[float]:
        """Between each two neighbours."""
        sums = [group[0].sums if len(group) == 1 else total(group) for group in groups]
        firsts = self._shown[self._shown.searchsorted([min(piece.start for piece in group) for group in groups[1:]])]
        ranks = self._contents.ranks[firsts].tolist()
        return [break_strength(*pair, rank) for pair, rank in zip(pairwise(sums), ranks, strict=True)]

    def _is_plain_list(self, index: int) -> bool:
        children, whole = self._children[index], self.elements[index].sums
        if len(children) < 3 or self._item_counts[index] or whole[CHARACTERS] > _SHORT_LINE * len(children):
            return False
        shares = [each / whole[WEIGHT] for each in whole[IN_LANDMARKS:]]
        is_mixed = any(
            abs(each / self.elements[child].sums[WEIGHT] - share) > 0.5
            for child in children
            for each, share in zip(self.elements[child].sums[IN_LANDMARKS:], shares, strict=True)
        )
        tags = {self._candidates.tags[self.elements[child].start] for child in children}
        return tags <= _LIST_MEMBERS and not is_mixed and whole[FINE_CHANCE] < 1.5

    def _loose_pieces(self) -> dict[int, list[Piece]]:
        gaps = []
        for element, children in zip(self.elements, self._children, strict=True):
            if children:
                ends = [*(self.elements[child].start for child in children), element.end]
                starts = [element.start + 1, *(self.elements[child].end for child in children)]
                stretches = zip(starts, ends, strict=True)
                gaps += [
                    (element.candidate, *each) for each in stretches if self._counts[each[1]] > self._counts[each[0]]
                ]
        owners, first_nodes, last_nodes = np.array(gaps, dtype=np.int64).reshape(-1, 3).T
        loose: dict[int, list[Piece]] = {}
        for owner, piece in zip(owners.tolist(), self._pieces(owners * 0 - 1, first_nodes, last_nodes), strict=True):
            loose.setdefault(owner, []).append(piece)
        return loose

    def _halved(self, piece: Piece) -> list[Piece]:
        first, last = self._shown.searchsorted([piece.start, piece.end])
        if last - first < 2:
            return []
        nodes = np.array([piece.start, self._shown[(first + last) // 2], piece.end])
        return _fitted(self._pieces(np.array([-1, -1]), nodes[:2], nodes[1:]), piece.box)

    def _pieces(self, candidates: Indices, starts: Indices, ends: Indices) -> list[Piece]:
        shown, texts, cores = self._contents.bounds(starts, ends).transpose(1, 0, 2)
        has_text = np.isfinite(cores[:, 0])
        boxes = np.where(candidates[:, None] >= 0, self._candidates.edges[candidates], shown)
        # Where a text has left its element's box, the box takes it in.
        boxes = np.where((cores - boxes) * (1, 1, -1, -1) < 0, texts, boxes)
        margins = np.floor(np.tile(boxes[:, 2:] - boxes[:, :2], 2) * 0.3) * (1, 1, -1, -1)
        cores = np.where(has_text[:, None], cores, boxes + margins)
        columns = (candidates, starts, ends, boxes, cores, has_text, self._running[ends] - self._running[starts])
        return [Piece(*row) for row in zip(*(column.tolist() for column in columns), strict=True)]


def _fitted(pieces: Sequence[Piece], limit: Box) -> list[Piece]:
    """Within the limit, which only a picture's core can leave."""
    for piece in pieces:
        piece.box, piece.core = clipped(piece.box, limit), clipped(piece.core, limit)
    return [piece for piece in pieces if piece.has_text or area(piece.core) > 0]


def _without_backgrounds(pieces: list[Piece]) -> list[Piece]:
    largest = sorted(pieces, key=lambda piece: -area(piece.core))[:20]
    behind = {
        id(piece)
        for piece in largest
        if not piece.has_text
        and any(other.has_text and area(clipped(other.core, piece.box)) > 0.9 * area(other.core) for other in pieces)
    }
    return [piece for piece in pieces if id(piece) not in behind]
