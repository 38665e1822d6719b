"""A diff's changes made ready for `automatic/changes.html`."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from pageseg.geometry import Rect
from pageseg.uses.diff import Diff, Side
from repository.models import Capture
from segmentations.overlays import labels_by_slug

KIND_NAMES = {"inserted": _("Inserted"), "deleted": _("Deleted"), "updated": _("Updated"), "moved": _("Moved")}
_MOST_CHANGES = 50
_MOST_MARKS = 200
_MARGIN = 12
_LEAST_WIDTH, _GREATEST_HEIGHT = 600, 480


@dataclass(frozen=True)
class Cutting:
    """The part of a screenshot that shows a change."""

    window: Rect
    block: Rect
    marks: list[Rect]
    text: str


@dataclass(frozen=True)
class ChangeRow:
    kind: str
    label: str
    importance: float
    old: Cutting | None
    new: Cutting | None


def change_rows(diff: Diff, old: Capture, new: Capture) -> list[ChangeRow]:
    """The most important ones."""
    names = {slug: label.name for slug, label in labels_by_slug().items()}
    return [
        ChangeRow(
            str(KIND_NAMES[change.kind]),
            names.get(change.label or "", change.label or ""),
            change.importance,
            _cutting(old, change.old) if change.old else None,
            _cutting(new, change.new) if change.new else None,
        )
        for change in diff.changes[:_MOST_CHANGES]
    ]


def _cutting(capture: Capture, side: Side) -> Cutting:
    block = side.block
    marks: list[Rect] = [piece.node for piece in side.changed[:_MOST_MARKS]]
    width = min(max(block.width + 2 * _MARGIN, _LEAST_WIDTH), capture.width)
    height = min(block.height + 2 * _MARGIN, _GREATEST_HEIGHT)
    left = max(min(block.x + (block.width - width) / 2, capture.width - width), 0)
    # Of a tall block, the part where the change starts.
    start = min((mark.y for mark in marks), default=block.y) - 4 * _MARGIN
    top = max(min(start, block.bottom + _MARGIN - height), block.y - _MARGIN)
    text = " ".join(piece.value for piece in side.changed if piece.kind == "text") or side.text
    return Cutting(Rect(left, top, width, height), block, marks, text)
