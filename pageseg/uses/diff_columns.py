"""A diff as plain text, with the old and the new side by side."""

import itertools
import textwrap

from pageseg.uses.diff import Diff, Side

_MOST_LINES = 12


def in_columns(result: Diff, threshold: float, width: int) -> str:
    column = max(20, (width - 3) // 2)
    lines = [f"Importance {result.importance:.2f}. {result.to_json(threshold)['advice']}"]
    for change in result.changes:
        lines += ["", f"{change.kind}: {change.label or 'no label'}, importance {change.importance:.2f}"]
        rows = itertools.zip_longest(_lines(change.old, column), _lines(change.new, column), fillvalue="")
        lines += [f"{left:<{column}} | {right}".rstrip() for left, right in rows]
    return "\n".join(lines)


def _lines(side: Side | None, column: int) -> list[str]:
    if side is None:
        return []
    text = " ".join(piece.value for piece in side.changed) or side.text
    # A page's text must not steer the terminal.
    printable = "".join(character if character.isprintable() else " " for character in text[: 2 * column * _MOST_LINES])
    return [f"at {side.block.x:g}, {side.block.y:g}", *textwrap.wrap(printable, column, max_lines=_MOST_LINES)]
