"""A change as a notice quotes it."""

from itertools import zip_longest
from typing import Any

from jobs.stored_text import storable
from pageseg.uses.diff import Change, Side
from watches.limits import QUOTED_CHARACTERS

_LEAD = QUOTED_CHARACTERS // 5


def quoted(change: Change) -> dict[str, Any]:
    before, after = _content(change.old), _content(change.new)
    if before == after and change.kind == "updated":
        before, after = (f"{before} {_addresses(side)}".strip() for side in (change.old, change.new))
    before, after = excerpts(before, after)
    facts = {"kind": change.kind, "label": change.label, "importance": round(change.importance, 4)}
    return {**facts, "before": before, "after": after}


def excerpts(before: str, after: str) -> tuple[str, str]:
    """Long texts start a little before their first difference."""
    is_long = max(len(before), len(after)) > QUOTED_CHARACTERS
    differences = (place for place, (old, new) in enumerate(zip_longest(before, after)) if old != new)
    start = max(0, next(differences, 0) - _LEAD) if is_long else 0
    if start:
        start = before.find(" ", start, start + _LEAD // 2) + 1 or start
    return _cut(before, start), _cut(after, start)


def _cut(text: str, start: int) -> str:
    text = f"…{text[start:]}" if start else text
    return text if len(text) <= QUOTED_CHARACTERS else f"{text[: QUOTED_CHARACTERS - 1]}…"


def _content(side: Side | None) -> str:
    return storable(side.text) or _addresses(side) if side else ""


def _addresses(side: Side | None) -> str:
    """Of its changed pictures and links."""
    return storable(" ".join(piece.value for piece in side.changed if piece.kind != "text")) if side else ""
