"""Pieces of a page, and the straight lines that part them without dividing a text."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

Box = list[float]
"""Left, top, right and bottom."""

ACROSS, DOWN = 0, 1
# Neighbours' boxes often overlap by a border or a small negative margin.
_HARMLESS_OVERLAP = 6
_HARMLESS_LOSS = 0.4


@dataclass(slots=True)
class Piece:
    """An element, or the loose content between two elements."""

    candidate: int
    """Or -1."""
    start: int
    end: int
    """Its range of nodes."""
    box: Box
    core: Box
    """What no line may cross."""
    has_text: bool
    sums: list[float]
    """Over its nodes, of whatever the caller wants to know."""


def clipped(box: Sequence[float], limit: Box) -> Box:
    return [max(box[0], limit[0]), max(box[1], limit[1]), min(box[2], limit[2]), min(box[3], limit[3])]


def divide(pieces: list[Piece], *, may_trim: bool) -> list[list[Piece]]:
    """Into rows or columns, whose boxes are made to lie apart. One group where no line parts them.

    With `may_trim`, it takes the lines that cut least off the boxes, however much that is.
    """
    sweeps = [_Sweep(pieces, axis) for axis in (DOWN, ACROSS)]
    if may_trim:
        options = [(sweep.loss(place), number, place) for number, sweep in enumerate(sweeps) for place in sweep.places]
        if not options:
            return [pieces]
        _, number, place = min(options)
        most = 2 * max(sweeps[number].overlap(place), _HARMLESS_OVERLAP)
        return sweeps[number].split([each for each in sweeps[number].places if sweeps[number].overlap(each) <= most])
    rows, columns = ([place for place in sweep.places if sweep.overlap(place) <= _HARMLESS_OVERLAP] for sweep in sweeps)
    # Where both would do, the document's order tells a grid from a column with a sidebar.
    if rows and not sweeps[0].keeps_order(rows):
        narrow = [place for place in sweeps[1].places if sweeps[1].loss(place) < _HARMLESS_LOSS]
        if (places := columns or narrow) and sweeps[1].keeps_order(places):
            return sweeps[1].split(places)
    if rows:
        return sweeps[0].split(rows)
    return sweeps[1].split(columns) if columns else [pieces]


class _Sweep:
    """The pieces along one axis. A place is the position of the first piece after a line."""

    def __init__(self, pieces: list[Piece], axis: int) -> None:
        self._near, self._far = axis, axis + 2
        self._pieces = ordered = sorted(pieces, key=lambda piece: piece.core[axis])
        self._core_ends = list(accumulate((piece.core[axis + 2] for piece in ordered), max))
        self.places = [
            place for place in range(1, len(ordered)) if self._core_ends[place - 1] <= ordered[place].core[axis]
        ]
        if self.places:
            self._ends = list(accumulate((piece.box[axis + 2] for piece in ordered), max))
            self._starts = list(accumulate((piece.box[axis] for piece in reversed(ordered)), min))[::-1]

    def overlap(self, place: int) -> float:
        return self._ends[place - 1] - self._starts[place]

    def loss(self, place: int) -> float:
        """The overlap, against the extent of all the pieces."""
        return self.overlap(place) / max(self._ends[-1] - self._starts[0], 1)

    def keeps_order(self, places: list[int]) -> bool:
        groups = [[piece.start for piece in group] for group in self._groups(places)]
        pairs = list(pairwise(groups))
        return all(max(a) < min(b) for a, b in pairs) or all(min(a) > max(b) for a, b in pairs)

    def split(self, places: list[int]) -> list[list[Piece]]:
        lines = [-float("inf"), *map(self._line, places), float("inf")]
        groups = self._groups(places)
        for group, (near, far) in zip(groups, pairwise(lines), strict=True):
            for piece in group:
                piece.box[self._near] = max(piece.box[self._near], near)
                piece.box[self._far] = min(piece.box[self._far], far)
        return groups

    def _line(self, place: int) -> float:
        """At the end of what comes before or the start of what follows, if either leaves the cores whole."""
        low, high = self._core_ends[place - 1], self._pieces[place].core[self._near]
        edges = (self._starts[place], self._ends[place - 1])
        return next((edge for edge in edges if low <= edge <= high), (low + high) // 2 if high - low > 1 else low)

    def _groups(self, places: list[int]) -> list[list[Piece]]:
        return [self._pieces[start:end] for start, end in pairwise([0, *places, len(self._pieces)])]
