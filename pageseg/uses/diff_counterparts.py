"""Finding each block's counterpart in another version of its page."""

import bisect
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pageseg.block_roles import roles
from pageseg.geometry import Block, Rect
from pageseg.layout import Layout
from pageseg.nesting import TOP, parents
from pageseg.uses.pieces import Piece, pieces_by_block

Key = tuple[str, str]

_LEAST_LIKENESS = 0.3
_SAME_PLACE = 30
# A word that is in more blocks than this tells nothing about which is which.
_COMMON = 50


@dataclass(frozen=True, eq=False)
class Unit:
    """A block with the pieces that belong to it."""

    block: Block
    pieces: Sequence[Piece]
    is_remainder: bool
    """It is what smaller blocks left over, and its rectangle only bounds that."""
    role: str | None
    """The label by which it is weighed."""

    @cached_property
    def keys(self) -> tuple[Key, ...]:
        return tuple((piece.kind, piece.value) for piece in self.pieces)

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(term for piece in self.pieces for term in piece.words or (piece.value,) if term)

    @property
    def text(self) -> str:
        return " ".join(piece.value for piece in self.pieces if piece.kind == "text")


def units_of(layout: Layout, blocks: Sequence[Block]) -> list[Unit]:
    """In document order. What lies in no block is a unit too, so that no change goes unseen."""
    position = {id(node): index for index, node in enumerate(layout.nodes)}
    units = []
    parent_of = parents(blocks)
    # By box, since one box may stand twice under two labels.
    holding = {_box(blocks[parent]) for parent in parent_of if parent != TOP}
    labels = (*roles(blocks, parent_of), None)
    for block, pieces, role in zip((*blocks, None), pieces_by_block(layout, blocks), labels, strict=True):
        if not pieces:
            continue
        if block is None or _box(block) in holding:
            nodes = [piece.node for piece in pieces]
            left, top = min(node.x for node in nodes), min(node.y for node in nodes)
            right, bottom = max(node.right for node in nodes), max(node.bottom for node in nodes)
            rest = Block.from_edges(left, top, right, bottom, block.label if block else None)
            units.append(Unit(rest, pieces, True, role))
        else:
            units.append(Unit(block, pieces, False, role))
    return sorted(units, key=lambda unit: position[id(unit.pieces[0].node)])


def equal_pairs(old: Sequence[Unit], new: Sequence[Unit]) -> list[tuple[Unit, Unit]]:
    """The units with the same content, in the order of `new`."""
    waiting: dict[tuple[Key, ...], deque[Unit]] = defaultdict(deque)
    for unit in old:
        waiting[tuple(sorted(unit.keys))].append(unit)
    return [(twins.popleft(), unit) for unit in new if (twins := waiting[tuple(sorted(unit.keys))])]


def moved_pairs(pairs: Sequence[tuple[Unit, Unit]], old: Sequence[Unit], shift: float) -> list[tuple[Unit, Unit]]:
    """Those that left their order or their column. To be pushed down the page is not to move.

    `shift` is how far the page's middle went to the right.
    """
    places = {unit: place for place, unit in enumerate(old)}
    whole = [pair for pair in pairs if not (pair[0].is_remainder or pair[1].is_remainder)]
    in_order = _longest_rise([places[before] for before, _ in whole])

    def changed_column(before: Rect, after: Rect) -> bool:
        distance = min(abs(after.x - before.x - offset) for offset in (0, shift, 2 * shift))
        return distance > max(_SAME_PLACE, before.width / 2, after.width / 2)

    return [
        (before, after)
        for before, after in whole
        if places[before] not in in_order
        or before.keys != after.keys
        or (changed_column(before.pieces[0].node, after.pieces[0].node) and changed_column(before.block, after.block))
    ]


class Counterparts:
    """Finds the most similar of some units: by its words and addresses, else by its place."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self._units = units
        self._by_top = sorted((unit.block.y, number) for number, unit in enumerate(units))
        self._by_term: dict[str, list[Unit]] = defaultdict(list)
        for unit in units:
            for term in unit.terms:
                self._by_term[term].append(unit)

    def of(self, unit: Unit) -> Unit | None:
        holders = (self._by_term.get(term, ()) for term in sorted(unit.terms))
        shared = Counter(other for units in holders if len(units) <= _COMMON for other in units)
        likeness = {other: 2 * count / (len(unit.terms) + len(other.terms)) for other, count in shared.items()}
        start = bisect.bisect_left(self._by_top, (unit.block.y - _SAME_PLACE, 0))
        end = bisect.bisect_left(self._by_top, (unit.block.y + _SAME_PLACE, len(self._units)))
        for other in (self._units[number] for number in sorted(number for _top, number in self._by_top[start:end])):
            if _same_place(unit.block, other.block):
                likeness[other] = likeness.get(other, 0) + _LEAST_LIKENESS
        best = max(likeness, key=likeness.__getitem__, default=None)
        return best if best and likeness[best] >= _LEAST_LIKENESS else None


def _box(block: Rect) -> tuple[float, ...]:
    return block.x, block.y, block.width, block.height


def _same_place(a: Rect, b: Rect) -> bool:
    return abs(a.y - b.y) <= _SAME_PLACE and min(abs(a.x - b.x), abs(a.right - b.right)) <= _SAME_PLACE


def _longest_rise(values: Sequence[int]) -> set[int]:
    """The most values that are already in rising order. They are all different."""
    tails: list[int] = []
    previous: dict[int, int | None] = {}
    for value in values:
        length = bisect.bisect_left(tails, value)
        previous[value] = tails[length - 1] if length else None
        tails[length : length + 1] = [value]
    kept, last = set(), tails[-1] if tails else None
    while last is not None:
        kept.add(last)
        last = previous[last]
    return kept
