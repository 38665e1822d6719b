"""What changed between two versions of a page, and whether an archive should keep the new one.

Only content that is new to the page, or gone from it, counts. So two segmentations that group the same content in
different ways show no change.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pageseg.default_labels import default_label
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.uses.diff_counterparts import Counterparts, Unit, equal_pairs, moved_pairs, units_of
from pageseg.uses.label_weights import label_weight
from pageseg.uses.pieces import Piece

Kind = Literal["inserted", "deleted", "updated", "moved"]
KINDS: tuple[Kind, ...] = ("inserted", "deleted", "updated", "moved")
KEEP_FROM = 0.3

# A change has a mass, and importance is 1 - exp(-mass). In an article, each of these is a mass of 1.
_WORDS = 40
_AREA = 300_000
_MOVES = 20
_LINKS = 100
# The archive has the old version already, so a loss matters less than a gain.
_LOSS = 0.5
_PROSE_WORDS, _PROSE_WEIGHT = 12, 0.8
_VOLATILE_WEIGHT = 0.05
_VOLATILE = re.compile(
    r"\d+\w{0,4}|jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec|mon|tues?|wed|thur?s?|fri|sat|sun"
    r"|january|february|march|april|june|july|august|september|october|november|december"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)day|(?:second|minute|min|hour|day|week)s?|ago|am|pm|gmt|utc"
    r"|enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre"
    r"|lunes|martes|miércoles|jueves|viernes|sábado|domingo"
    r"|janvier|février|mars|avril|mai|juin|juillet|août|septembre|octobre|novembre|décembre"
    r"|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|[年月日时分]"
)


@dataclass(frozen=True, slots=True)
class Side:
    """A changed block in one of the versions."""

    block: Block
    text: str
    changed: tuple[Piece, ...]
    """What the other version lacks."""

    def to_json(self) -> dict[str, Any]:
        return {**self.block.to_json(), "text": self.text, "changed": [piece.value for piece in self.changed]}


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
            "advice": "Keep the new version." if keep else "The old version is enough.",
            "counts": {kind: sum(change.kind == kind for change in self.changes) for kind in KINDS},
            "changes": [change.to_json() for change in self.changes],
        }


def diff(old: Layout, old_blocks: Sequence[Block], new: Layout, new_blocks: Sequence[Block]) -> Diff:
    before, after = units_of(old, old_blocks), units_of(new, new_blocks)
    equal = equal_pairs(before, after)
    settled = {unit for pair in equal for unit in pair}
    open_before, open_after = ([unit for unit in units if unit not in settled] for units in (before, after))
    # On a page of a few words, a few words are a great change.
    page_words = max(sum(len(piece.words) for unit in units for piece in unit.pieces) for units in (before, after))
    changes = list(_edits(open_before, open_after, min(_WORDS, max(page_words / 2, 4))))
    for source, target in moved_pairs(equal, before, (new.width - old.width) / 2):
        changes.append(Change("moved", _side(source, []), _side(target, []), label_weight(target.role) / _MOVES))
    return Diff(tuple(sorted(changes, key=lambda change: -change.mass)))


def _edits(before: Sequence[Unit], after: Sequence[Unit], words_per_mass: float) -> Iterator[Change]:
    gone, fresh = _surplus(before, after), _surplus(after, before)
    in_old, in_new = Counterparts(before), Counterparts(after)
    pairs: list[tuple[Unit | None, Unit | None]] = [(in_old.of(unit), unit) for unit in fresh]
    paired = {source for source, _ in pairs}
    pairs += [(unit, in_new.of(unit)) for unit in gone if unit not in paired]
    for source, target in pairs:
        # Several units may have one counterpart, whose pieces then count once.
        lost = gone.pop(source, []) if source else []
        gained = fresh.pop(target, []) if target else []
        if source and target and not lost and len(gained) == len(target.pieces):
            source = None
        if source and target and not gained and len(lost) == len(source.pieces):
            target = None
        kind: Kind = "updated" if source and target else "inserted" if target else "deleted"
        gain = _mass(target, gained, lost, words_per_mass) if target else 0
        loss = _mass(source, lost, gained, words_per_mass) if source else 0
        old, new = _side(source, lost) if source else None, _side(target, gained) if target else None
        yield Change(kind, old, new, max(gain, _LOSS * loss))


def _surplus(units: Sequence[Unit], others: Sequence[Unit]) -> dict[Unit, list[Piece]]:
    """The pieces that `others` lack, for the units that have any."""
    supply = Counter(key for unit in others for key in unit.keys)
    surplus: dict[Unit, list[Piece]] = {}
    # A new block's "Read more" must not use up the one that an old block still has.
    for unit in sorted(units, key=lambda unit: -sum(key in supply for key in unit.keys) / len(unit.keys)):
        for piece, key in zip(unit.pieces, unit.keys, strict=True):
            supply[key] -= 1
            if supply[key] < 0:
                surplus.setdefault(unit, []).append(piece)
    return surplus


def _mass(unit: Unit, pieces: Sequence[Piece], replaced: Sequence[Piece], words_per_mass: float) -> float:
    """The words that were in the `replaced` pieces are not news."""
    known = Counter(word for piece in replaced for word in piece.words)
    weight = label_weight(unit.role)
    may_hold_prose = default_label(unit.role) not in ("ad", "footer", "comments")
    mass = 0.0
    for piece in pieces:
        if piece.kind != "text":
            mass += weight * (piece.node.area / _AREA if piece.kind == "picture" else 1 / _LINKS)
            continue
        news = _VOLATILE_WEIGHT
        for word in piece.words:
            known[word] -= 1
            if known[word] < 0:
                news += _VOLATILE_WEIGHT if _VOLATILE.fullmatch(word) else 1
        # Running text is content, even under a wrong label.
        is_prose = may_hold_prose and not piece.is_linked and len(piece.words) >= _PROSE_WORDS
        area = piece.node.area * news / (len(piece.words) + 1)
        mass += max(weight, _PROSE_WEIGHT * is_prose) * (news / words_per_mass + area / _AREA)
    return mass


def _side(unit: Unit, changed: Sequence[Piece]) -> Side:
    return Side(unit.block, unit.text, tuple(changed))
