"""HTML with the page's structure, and with none of its scripts, styles and names."""

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby, pairwise

from pageseg.dom.elements import HEADINGS
from pageseg.mining.main_text.render.grid import Grid
from pageseg.mining.main_text.render.runs import base_of, runs_of, tidied
from pageseg.mining.main_text.render.tree import Branch, Leaf, tree_of
from pageseg.mining.outline import Outline, Run
from pageseg.mining.outline.model import LINE_BREAK

_HOLDS_TEXT = frozenset({"td", "th", "li", "dt", "dd", "caption"})


def as_html(outline: Outline, kept: Sequence[int]) -> str:
    return _Writer(outline).inside(tree_of(outline, kept)).strip()


class _Writer:
    def __init__(self, outline: Outline) -> None:
        self._outline, self._base = outline, base_of(outline)

    def inside(self, branch: Branch) -> str:
        if branch.tag in HEADINGS:
            return "<br>".join(map(self._line, branch.leaves()))
        is_bare = branch.tag in _HOLDS_TEXT and sum(isinstance(child, Leaf) for child in branch.children) == 1
        parts, expected = [], _first_number(branch)
        for child in branch.children:
            if isinstance(child, Leaf):
                line = self._line(child)
                parts.append(line if is_bare or not line else f"<p>{line}</p>\n")
            elif child.number is not None:
                parts.append(self._element(child, "" if child.number == expected else f' value="{child.number}"'))
                expected = child.number + 1
            elif child.tag not in ("td", "th"):
                parts.append(self._element(child))
        return "".join([*parts, *(self._rows(branch, branch.grid) if branch.grid else ())])

    def _element(self, branch: Branch, attributes: str = "") -> str:
        facts = self._outline.facts.get(branch.region, {})
        if branch.tag == "pre":
            code = escape("\n".join(leaf.text for leaf in branch.leaves() if leaf.chunks), quote=False)
            named = f' class="language-{escape(facts["language"])}"' if facts.get("language") else ""
            return f"<pre><code{named}>{code}</code></pre>\n" if code else ""
        if branch.tag == "ol":
            attributes += f' start="{start}"' if (start := _first_number(branch)) != 1 else ""
            attributes += f' type="{facts["type"]}"' if facts.get("type") in ("a", "A", "i", "I") else ""
        return f"<{branch.tag}{attributes}>{self.inside(branch)}</{branch.tag}>\n"

    def _rows(self, table: Branch, grid: Grid) -> Iterator[str]:
        cells = table.branches()
        rows = grid.rows_with(cells)
        heights = Counter(cell for row in rows for cell in set(row.slots))
        has_head = any(row.is_header for row in rows) and not any(
            set(row.slots) & set(below.slots) - {0}
            for row, below in pairwise(rows)
            if row.is_header and not below.is_header
        )
        written = set()
        for is_head, group in groupby(rows, key=lambda row: has_head and row.is_header):
            yield "<thead>" if is_head else "<tbody>"
            for row in group:
                yield "<tr>"
                for cell, slots in groupby(row.slots):
                    width = len(list(slots))
                    if not cell:
                        yield "<td></td>" * width
                    elif cell not in written:
                        written.add(cell)
                        spans = {"colspan": width, "rowspan": heights[cell]}
                        attributes = "".join(f' {name}="{span}"' for name, span in spans.items() if span > 1)
                        branch = cells.get(cell) or Branch(self._outline.regions[cell].tag, cell)
                        yield self._element(branch, attributes).rstrip()
                yield "</tr>\n"
            yield "</thead>\n" if is_head else "</tbody>\n"

    def _line(self, leaf: Leaf) -> str:
        parts = []
        for href, runs in groupby(tidied(runs_of(leaf), self._base), key=lambda run: run.href):
            inner = _styled(list(runs), 0)
            parts.append(f'<a href="{escape(href)}">{inner}</a>' if href else inner)
        return "".join(parts)


def _first_number(branch: Branch) -> int:
    return next((item.number for item in branch.branches().values() if item.number is not None), 1)


def _styled(runs: list[Run], depth: int) -> str:
    parts: list[str] = []
    for styles, alike in groupby(runs, key=lambda run: run.styles[depth : depth + 1]):
        if styles in ((), ("br",), ("math",)):
            parts += map(_unstyled, alike)
        else:
            parts.append(f"<{styles[0]}>{_styled(list(alike), depth + 1)}</{styles[0]}>")
    return "".join(parts)


def _unstyled(run: Run) -> str:
    if run.image:
        return f'<img src="{escape(run.image)}" alt="{escape(run.text)}">'
    return "<br>" if run == LINE_BREAK else escape(run.text, quote=False)
