"""What changed between two versions of a page, and whether an archive should keep the new one.

The page's own lines and items are compared. Blocks name and weigh the changes, so two segmentations that group the
same content in different ways show no change.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from pageseg.display import markup
from pageseg.geometry import Block, Rect
from pageseg.layout import Layout
from pageseg.uses.diff_alignment import Alignment
from pageseg.uses.diff_lines import Entry, Item, Line, Version
from pageseg.uses.diff_mass import Scales
from pageseg.uses.diff_units import Unit, block_around
from pageseg.uses.diff_zones import Zones
from pageseg.uses.label_weights import label_weight
from pageseg.uses.pieces import Piece

Kind = Literal["inserted", "deleted", "updated", "moved"]
KINDS: tuple[Kind, ...] = ("inserted", "deleted", "updated", "moved")
KEEP_FROM = 0.3

# The mass of one, and the most of all together: no number of clocks or moves is a reason to keep a version.
_TRIFLE, _ALL_TRIFLES = 0.002, 0.02
_MOVE, _ALL_MOVES = 0.05, 0.2
_SAME_PLACE = 30


@dataclass(frozen=True, slots=True)
class Side:
    """A changed block in one of the versions."""

    block: Block
    text: str
    changed: tuple[Piece, ...]
    """What the other version lacks."""

    def to_json(self) -> dict[str, Any]:
        return {**self.block.to_json(), "text": self.text, "changed": [piece.value for piece in self.changed]}

    def html(self, tag: str) -> str:
        """What changed, in that element, or else its text. And where it is."""
        changed = " ".join(piece.value for piece in self.changed)
        words = f"<{tag}>{markup.text(changed, 300)}</{tag}>" if changed else markup.text(self.text, 300)
        is_part = any(piece.kind == "text" for piece in self.changed) and len(self.text) > len(changed)
        around = f" in “{markup.text(self.text, 80)}”" if is_part else ""
        return f"{words}<br><small>at {self.block.x:.0f}, {self.block.y:.0f}{around}</small>"


@dataclass(frozen=True, slots=True)
class Change:
    kind: Kind
    old: Side | None
    new: Side | None
    mass: float

    @property
    def label(self) -> str | None:
        return next(side.block.label for side in (self.new, self.old) if side)

    @property
    def importance(self) -> float:
        return -math.expm1(-self.mass)

    def to_json(self) -> dict[str, Any]:
        sides = {"old": self.old and self.old.to_json(), "new": self.new and self.new.to_json()}
        return {"kind": self.kind, "label": self.label, "importance": round(self.importance, 4), **sides}


@dataclass(frozen=True, slots=True)
class Diff:
    changes: tuple[Change, ...]
    """The most important first."""

    @property
    def importance(self) -> float:
        """From 0, for no change, to 1."""
        return 1 - math.exp(-sum(change.mass for change in self.changes))

    def should_keep(self, threshold: float = KEEP_FROM) -> bool:
        return bool(self.changes) and self.importance >= threshold

    def to_json(self, threshold: float = KEEP_FROM) -> dict[str, Any]:
        keep = self.should_keep(threshold)
        return {
            "importance": round(self.importance, 4),
            "keep": keep,
            "advice": _advice(keep),
            "counts": {kind: sum(change.kind == kind for change in self.changes) for kind in KINDS},
            "changes": [change.to_json() for change in self.changes],
        }

    def __repr__(self) -> str:
        return f"<Diff of importance {self.importance:.2f}: {self._counts()}>"

    def _repr_html_(self) -> str:
        advice = _advice(self.should_keep())
        heading = markup.paragraph(f"<b>Importance {self.importance:.2f}</b>", self._counts(), advice)
        rows = [
            [
                *(change.kind, markup.text(change.label or "–", 40), f"{change.importance:.2f}"),
                *(side.html(tag) if side else "" for side, tag in ((change.old, "del"), (change.new, "ins"))),
            ]
            for change in self.changes[: markup.MOST_ROWS]
        ]
        titles = ["Change", "Label", "Importance", "Old", "New"]
        return markup.whole(heading, markup.table(titles, rows, [2], len(self.changes)) if rows else "")

    def _counts(self) -> str:
        counts = Counter(change.kind for change in self.changes)
        return ", ".join(f"{counts[kind]:,} {kind}" for kind in KINDS if counts[kind]) or "no change"


def _advice(keep: bool) -> str:
    return "Keep the new version." if keep else "The old version is enough."


def diff(old: Layout, old_blocks: Sequence[Block], new: Layout, new_blocks: Sequence[Block]) -> Diff:
    before, after = Version(old, old_blocks), Version(new, new_blocks)
    found, scales = Alignment(before, after), Scales(Zones(before), Zones(after))
    edits = list(_updates(found, after, scales))
    for lines in _runs(found.inserted, after):
        edits.append(Change("inserted", None, _whole(lines), sum(scales.mass(None, line) for line in lines)))
    for lines in _runs(found.deleted, before):
        edits.append(Change("deleted", _whole(lines), None, sum(scales.mass(line, None) for line in lines)))
    changes = [
        *(edit for edit in edits if edit.mass),
        *_within([replace(edit, mass=_TRIFLE) for edit in edits if not edit.mass], _ALL_TRIFLES),
        *_within(list(_moves(found, before, after)), _ALL_MOVES),
    ]
    return Diff(tuple(sorted(changes, key=lambda change: -change.mass)))


def _within(changes: Sequence[Change], most: float) -> list[Change]:
    total = sum(change.mass for change in changes)
    return [replace(change, mass=change.mass * min(most / total, 1)) for change in changes]


def _updates(found: Alignment, after: Version, scales: Scales) -> Iterator[Change]:
    groups: dict[tuple[Item | Unit, Item | Unit], list[tuple[Line, Line]]] = defaultdict(list)
    for new in after.lines:
        if (old := found.pairs.get(new)) and (old.text != new.text or _addresses(old) != _addresses(new)):
            frames = (old.item, new.item) if old.item and new.item else (old.unit, new.unit)
            groups[frames].append((old, new))
    for (was, now), pairs in groups.items():
        lost = [piece for old, new in pairs for piece in _beyond(old, new)]
        gained = [piece for old, new in pairs for piece in _beyond(new, old)]
        yield Change("updated", _side(was, lost), _side(now, gained), sum(scales.mass(*pair) for pair in pairs))


def _addresses(line: Line) -> list[str]:
    return [piece.value for piece in line.pieces if piece.kind != "text"]


def _beyond(line: Line, other: Line) -> list[Piece]:
    """Its pieces that the other lacks, or all where they only changed places."""
    ours, theirs = (Counter(piece.value for piece in each.pieces) for each in (line, other))
    return [piece for piece in line.pieces if ours == theirs or ours[piece.value] > theirs[piece.value]]


def _runs(entries: Sequence[Entry], version: Version) -> list[list[Line]]:
    """Each item alone, and other lines with their neighbours in the same block."""
    runs: list[list[Line]] = []
    last: Entry | None = None
    for entry in sorted(entries, key=lambda entry: version.place[entry.lines[0]]):
        if isinstance(entry, Line) and isinstance(last, Line) and _follows(entry, last, version):
            runs[-1].append(entry)
        else:
            runs.append(list(entry.lines))
        last = entry
    return runs


def _follows(line: Line, last: Line, version: Version) -> bool:
    return line.unit is last.unit and version.place[line] == version.place[last] + 1


def _moves(found: Alignment, before: Version, after: Version) -> Iterator[Change]:
    """What left its order or its column. To be pushed down the page, or along a grid, is not to move."""
    runs = _runs([new for _old, new in found.moved], after)
    told = {line.unit for run in runs for line in run}
    is_reflowed = bool(found.inserted or found.deleted or found.moved)
    for run in _in_other_columns(found, after, (after.layout.width - before.layout.width) / 2):
        if run[0].unit not in told and not (is_reflowed and run[0].item):
            runs.append(run)
    for run in runs:
        if old := sorted((found.pairs[line] for line in run if line in found.pairs), key=before.place.__getitem__):
            was, now = (replace(_whole(lines), changed=()) for lines in (old, run))
            yield Change("moved", was, now, _MOVE * label_weight(run[0].unit.role))


def _in_other_columns(found: Alignment, after: Version, shift: float) -> list[list[Line]]:
    """The lines of each such block. `shift` is how far the page's middle went to the right."""

    def is_elsewhere(old: Rect, new: Rect) -> bool:
        distance = min(abs(new.x - old.x - offset) for offset in (0, shift, 2 * shift))
        return distance > max(_SAME_PLACE, old.width / 2, new.width / 2)

    by_unit: dict[Unit, list[Line]] = defaultdict(list)
    for line in after.lines:
        by_unit[line.unit].append(line)
    return [
        lines
        for unit, lines in by_unit.items()
        if (old := found.pairs.get(lines[0])) and old.key == lines[0].key
        if not (unit.is_remainder or old.unit.is_remainder)
        if is_elsewhere(old.pieces[0].node, lines[0].pieces[0].node) and is_elsewhere(old.unit.block, unit.block)
    ]


def _whole(lines: Sequence[Line]) -> Side:
    """The block that these lines fill, or else the box around them."""
    pieces = [piece for line in lines for piece in line.pieces]
    unit = max(lines, key=lambda line: len(line.words)).unit
    fills_it = len(pieces) == len(unit.pieces) and all(line.unit is unit for line in lines)
    return Side(unit.block if fills_it else block_around(pieces, unit.block.label), _text(pieces), tuple(pieces))


def _side(frame: Item | Unit, changed: Sequence[Piece]) -> Side:
    if isinstance(frame, Item):
        return replace(_whole(frame.lines), changed=tuple(changed))
    return Side(frame.block, _text(frame.pieces), tuple(changed))


def _text(pieces: Sequence[Piece]) -> str:
    return " ".join(piece.value for piece in pieces if piece.kind == "text")
