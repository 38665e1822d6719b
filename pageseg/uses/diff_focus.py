"""A diff that heeds the blocks which somebody chose to watch or to ignore."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pageseg.content import nodes_inside_each
from pageseg.default_labels import default_label
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.layout import Layout, Node
from pageseg.matching.structure import UNPAIRED, pair_nodes
from pageseg.translation import gettext as _
from pageseg.uses.block_marks import Mark, MarkFinder
from pageseg.uses.diff import Change, Diff, Side, diff
from pageseg.uses.diff_addresses import steady_address
from pageseg.uses.mark_json import read_mark, write_mark
from pageseg.uses.pieces import Piece, pieces_by_block

MOST_MARKS = 50
# Its importance rounds to exactly 1, which meets any threshold.
_CERTAIN_MASS = 40.0


@dataclass(frozen=True, slots=True)
class Focus:
    """It is false where it has no marks."""

    watched: tuple[Mark, ...] = ()
    ignored: tuple[Mark, ...] = ()

    def __post_init__(self) -> None:
        _check_count(len(self.watched) + len(self.ignored))
        if set(self.watched) & set(self.ignored):
            raise InputError(_("A block cannot be both watched and ignored. Choose one of the two."))

    def __bool__(self) -> bool:
        return bool(self.watched or self.ignored)

    def to_json(self) -> dict[str, Any]:
        return {"watched": [*map(write_mark, self.watched)], "ignored": [*map(write_mark, self.ignored)]}

    @staticmethod
    def from_json(data: Any) -> "Focus":
        is_record = isinstance(data, dict) and data.keys() <= {"watched", "ignored"}
        if not is_record or not all(isinstance(marks, list) for marks in data.values()):
            raise InputError(_('The focus cannot be read. Give an object with the lists "watched" and "ignored".'))
        _check_count(sum(map(len, data.values())))
        return Focus(**{name: tuple(dict.fromkeys(map(read_mark, marks))) for name, marks in data.items()})


def focused_diff(
    old: Layout, old_blocks: Sequence[Block], new: Layout, new_blocks: Sequence[Block], focus: Focus
) -> Diff:
    """What is ignored is in neither version. Where blocks are watched, each change in them has the importance 1.

    That includes a watched block which only one version has. A watched block in an ignored one is still watched.
    """
    if not focus:
        return diff(old, old_blocks, new, new_blocks)
    versions = _Versions(MarkFinder(old, old_blocks), MarkFinder(new, new_blocks))
    ignored = [versions.nodes_of(mark) for mark in focus.ignored]
    if not focus.watched:
        before, after = (
            _only(layout, set(range(len(layout.nodes))).difference(*(nodes[side] for nodes in ignored)))
            for side, layout in enumerate((old, new))
        )
        return _ranked(map(versions.as_on_whole_page, diff(before, old_blocks, after, new_blocks).changes))
    changes: list[Change] = []
    watched = {mark: versions.nodes_of(mark) for mark in focus.watched}
    # Each is compared alone, or two prices that swapped would cancel out. The inner ones are first, and told once.
    told: list[tuple[set[int], set[int]]] = []
    for mark, nodes in sorted(watched.items(), key=lambda entry: sum(map(len, entry[1]))):
        left_out = [*told, *(each for each in ignored if not _lies_in(nodes, each))]
        was, now = (
            _Watched(finder, mark, nodes[side], nodes[side].difference(*(each[side] for each in left_out)))
            for side, finder in enumerate((versions.old, versions.new))
        )
        changes += _changes(was, now, versions)
        told.append(nodes)
    return _ranked(changes)


@dataclass(frozen=True)
class _Versions:
    old: MarkFinder
    new: MarkFinder

    def nodes_of(self, mark: Mark) -> tuple[set[int], set[int]]:
        before, after = self.old.nodes_of(mark), self.new.nodes_of(mark)
        if mark.parts:
            return before, after
        # The segmenter may give one element the label in one version alone, which is no change of the page.
        pairs = [(ours, theirs) for ours, theirs in self._pairs if ours in before or theirs in after]
        return before | {ours for ours, _theirs in pairs}, after | {theirs for _ours, theirs in pairs}

    def as_on_whole_page(self, change: Change) -> Change:
        """It weighs no more than there. With the article left out, a sidebar would pass for the main content."""
        same = {number for place in _places(change) for number in self._change_at.get(place, ())}
        return replace(change, mass=min(change.mass, sum(self._whole[at].mass for at in same))) if same else change

    @cached_property
    def _whole(self) -> tuple[Change, ...]:
        return diff(self.old.layout, self.old.blocks, self.new.layout, self.new.blocks).changes

    @cached_property
    def _change_at(self) -> dict[tuple[int, str], list[int]]:
        numbers = defaultdict(list)
        for number, change in enumerate(self._whole):
            for place in _places(change):
                numbers[place].append(number)
        return numbers

    @cached_property
    def _pairs(self) -> list[tuple[int, int]]:
        partners = pair_nodes(self.old.layout, self.new.layout).partners.tolist()
        return [(ours, theirs) for ours, theirs in enumerate(partners) if theirs != UNPAIRED]


@dataclass(frozen=True)
class _Watched:
    """A watched block in one version."""

    finder: MarkFinder
    mark: Mark
    nodes: set[int]
    heeded: set[int]

    @cached_property
    def layout(self) -> Layout:
        return _only(self.finder.layout, self.heeded)

    @cached_property
    def pieces(self) -> list[Piece]:
        return pieces_by_block(self.layout, [])[0]

    @cached_property
    def block(self) -> Block:
        return self.finder.block_around(self.nodes, self.mark.label)

    @cached_property
    def blocks(self) -> list[Block]:
        """Its own, and those that hold a part of it. An advert that is all of it was chosen to be watched."""
        blocks = self.finder.blocks
        counts = (len(pieces_in) for pieces_in in self._content_in(blocks))
        parts = [block for block, count in zip(blocks, counts, strict=True) if 0 < count < len(self.pieces)]
        return [self.block, *parts]

    def content(self, pieces: Iterable[Piece]) -> list[str]:
        """A session's id in an address is none."""
        return [each.value if each.kind == "text" else steady_address(each.value, self.layout.url) for each in pieces]

    def side(self, other: "_Watched") -> Side:
        known = {piece.value for piece in other.pieces}
        return Side(self.block, self.text, tuple(piece for piece in self.pieces if piece.value not in known))

    @property
    def text(self) -> str:
        return " ".join(piece.value for piece in self.pieces if piece.kind == "text")

    def _content_in(self, blocks: Sequence[Block]) -> Iterator[list[int]]:
        content = {id(piece.node) for piece in self.pieces}
        for held in nodes_inside_each(self.layout, blocks, blocks):
            yield [index for index in held.tolist() if id(self.layout.nodes[index]) in content]


def _changes(was: _Watched, now: _Watched, versions: _Versions) -> list[Change]:
    if not (was.nodes and now.nodes):
        if was.heeded:
            return [Change("deleted", was.side(now), None, _CERTAIN_MASS)]
        return [Change("inserted", None, now.side(was), _CERTAIN_MASS)] if now.heeded else []
    if was.content(was.pieces) == now.content(now.pieces):
        return []
    has_parts = len(was.blocks) > 1 or len(now.blocks) > 1
    changes = []
    for change in diff(was.layout, was.blocks, now.layout, now.blocks).changes if has_parts else ():
        if default_label(change.label) == "ad" and default_label(was.mark.label) != "ad":
            changes.append(versions.as_on_whole_page(change))
        elif not _is_of_passing_addresses(change, was, now):
            changes.append(replace(change, mass=_CERTAIN_MASS))
    return changes or [Change("updated", was.side(now), now.side(was), _CERTAIN_MASS)]


def _is_of_passing_addresses(change: Change, was: _Watched, now: _Watched) -> bool:
    if change.kind != "updated" or not (change.old and change.new) or change.old.text != change.new.text:
        return False
    return was.content(change.old.changed) == now.content(change.new.changed)


def _places(change: Change) -> set[tuple[int, str]]:
    sides = enumerate((change.old, change.new))
    return {(number, piece.node.xpath) for number, side in sides if side for piece in side.changed}


def _ranked(changes: Iterable[Change]) -> Diff:
    return Diff(tuple(sorted(changes, key=lambda change: -change.mass)))


def _lies_in(inner: tuple[set[int], set[int]], outer: tuple[set[int], set[int]]) -> bool:
    return all(not ours or ours < theirs for ours, theirs in zip(inner, outer, strict=True))


def _only(layout: Layout, indices: set[int]) -> Layout:
    """With these nodes and their ancestors."""
    kept = set(indices)
    for index in reversed(range(len(layout.nodes))):
        if index in kept:
            kept.add(layout.nodes[index].parent)
    places = {-1: -1}
    nodes: list[Node] = []
    for index in sorted(kept - {-1}):
        places[index] = len(nodes)
        nodes.append(replace(layout.nodes[index], parent=places[layout.nodes[index].parent]))
    return replace(layout, nodes=tuple(nodes))


def _check_count(count: int) -> None:
    if count > MOST_MARKS:
        message = _("At most %(most)s blocks can be watched or ignored. Choose fewer and larger ones.")
        raise InputError(message % {"most": MOST_MARKS})
