"""Markdown, block by block: CommonMark with GitHub's tables and strikethrough, and TeX between `$`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from pageseg.mining.main_text.render.grid import Grid, Row, row_texts
from pageseg.mining.main_text.render.markdown_inline import inline_markdown, longest_ticks
from pageseg.mining.main_text.render.numbers import label
from pageseg.mining.main_text.render.runs import base_of, runs_of
from pageseg.mining.main_text.render.tree import LISTS, Branch, Leaf, tree_of
from pageseg.mining.outline import Outline, Run

_BLOCK_START = re.compile(
    r"^(\d{1,9}(?=[.)](?:\s|$))|(?=#{1,6}(?:\s|$)|[-+](?:\s|$)|[-=|:][-=|: ]*$))", re.MULTILINE | re.ASCII
)
_HEADING_END = re.compile(r"(?<!\S)(?=#+$)")
_OTHER_MARKER = {"-": "*", "*": "-", ".": ")", ")": "."}
_FIRST_ITEM = re.compile(r"(?:[-*]|1[.)]) ")
_LARGEST_NUMBER = 999_999_999


class Block(NamedTuple):
    kind: str
    """One of heading, paragraph, item, listing, picture, table_header and table_row."""
    chunks: tuple[int, ...]
    """Those that it shows."""
    text: str
    gap: str = "\n\n"
    """What stands between it and the block before."""
    level: int = 0
    """Of a heading."""
    nodes: tuple[int, ...] = ()
    """Of a picture, which has no chunk to name them."""


def markdown_blocks(outline: Outline, kept: Sequence[int]) -> Iterator[Block]:
    return _Writer(outline).blocks(tree_of(outline, kept))


def joined(blocks: Iterable[Block]) -> str:
    return "".join(block.gap + block.text if place else block.text for place, block in enumerate(blocks))


def as_paragraph(inline: str) -> str:
    """With no line that would begin another kind of block."""
    return _BLOCK_START.sub(r"\1\\", inline)


class _Writer:
    def __init__(self, outline: Outline) -> None:
        self._regions, self._facts, self._base = outline.regions, outline.facts, base_of(outline)

    def blocks(self, branch: Branch) -> Iterator[Block]:
        """Those of what it holds."""
        # That of the list that has just ended. Another list must differ in it, or the two would be one.
        marker, number = "", None
        previous: Block | None = None
        for parent, child in _flow(branch):
            if isinstance(child, Branch) and child.tag == "li":
                shown = "" if child.number is None else label(child.number, self._type_of(parent))
                is_counted = shown.isdigit() and int(shown) <= _LARGEST_NUMBER
                usual = "." if is_counted else "-"
                # A parser counts on from a list's first number, so a list ends where the numbers jump.
                expected = (parent.region, child.number if is_counted else None)
                goes_on = bool(marker) and number == expected
                own = marker if goes_on else _OTHER_MARKER[usual] if marker == usual else usual
                blocks = self._item(child, f"{shown}{own} " if is_counted else f"{own} ", "" if is_counted else shown)
                if not blocks:
                    continue
                is_sublist = branch.tag == "li" and not marker and previous and previous.kind == "paragraph"
                if goes_on or (is_sublist and _FIRST_ITEM.match(blocks[0].text)):
                    blocks[0] = blocks[0]._replace(gap="\n")
                marker, number = own, (parent.region, int(shown) + 1 if is_counted else None)
            elif blocks := list(self._other(parent, child)):
                marker = ""
            yield from blocks
            previous = blocks[-1] if blocks else previous

    def _type_of(self, ordered_list: Branch) -> str | None:
        return self._facts.get(ordered_list.region, {}).get("type")

    def _item(self, item: Branch, marker: str, shown: str) -> list[Block]:
        """`shown` is a number that Markdown cannot count in, such as b or iv."""
        blocks = list(self.blocks(item))
        if shown and blocks and blocks[0].kind == "paragraph":
            blocks[0] = blocks[0]._replace(text=f"{shown}. {blocks[0].text}")
        elif shown and blocks:
            blocks.insert(0, Block("paragraph", (), f"{shown}."))
        indented = _indented(blocks, marker, " " * len(marker))
        return [block._replace(kind="item") if block.kind == "paragraph" else block for block in indented]

    def _other(self, parent: Branch, child: Branch | Leaf) -> Iterator[Block]:
        if isinstance(child, Leaf):
            if text := inline_markdown(self._term(parent, child) if parent.tag == "dt" else runs_of(child), self._base):
                text = as_paragraph(text).replace("\n", "  \n")
                yield Block("paragraph" if child.chunks else "picture", child.chunks, text, nodes=child.nodes)
        elif child.tag == "blockquote":
            yield from _indented(self.blocks(child), "> ", "> ")
        elif child.tag == "pre":
            code = "\n".join(leaf.text for leaf in child.leaves() if leaf.chunks)
            fence = "`" * max(3, longest_ticks(code) + 1)
            language = self._facts.get(child.region, {}).get("language", "")
            if code:
                yield Block("listing", _chunks(child), f"{fence}{language}\n{code}\n{fence}")
        elif child.grid:
            yield from self._table(child, child.grid)
        elif text := " ".join(self._lines(child)):
            level, text = int(child.tag[1]), _HEADING_END.sub(r"\\", text)
            yield Block("heading", _chunks(child), f"{'#' * level} {text}", level=level)

    def _term(self, term: Branch, leaf: Leaf) -> Iterable[Run]:
        """Bold, but a function's signature is code, where its stars and brackets need no escape."""
        if leaf.chunks and "sig" in self._regions[term.region].names.split():
            return [Run(leaf.text, ("code",))]
        return map(_strong, runs_of(leaf))

    def _table(self, table: Branch, grid: Grid) -> Iterator[Block]:
        cells = table.branches()
        for child in table.children:
            if isinstance(child, Leaf):
                yield from self._other(table, child)
            elif child.tag not in ("td", "th"):
                yield from self.blocks(Branch("body", 0, [cells.pop(child.region)]))
        texts = {index: "<br>".join(self._lines(cell)).replace("|", "\\|") for index, cell in cells.items()}
        rows = grid.rows_with(cells)
        header = list(takewhile(lambda row: row.is_header, rows))
        if not header and len(rows) > 1 and _is_bold(rows[0], cells) and not _is_bold(rows[1], cells):
            header = rows[:1]
        body = rows[len(header) :]
        while len(header) > 1 and header[0].is_title:
            yield from self.blocks(cells[header.pop(0).slots[0]])
        if not rows:
            return

        def chunks_in(rows: list[Row]) -> tuple[int, ...]:
            shown = {cell for row in rows for cell in row.slots if cell in cells}
            return tuple(chunk for cell in sorted(shown) for chunk in chunks[cell])

        chunks = {index: _chunks(cell) for index, cell in cells.items()}
        # Markdown has one row of titles. Under "Fare", "Adult" becomes "Fare Adult".
        titles = [[""] * len(rows[0].slots), *row_texts(header, texts)]
        names = [" ".join(text for text, _ in groupby(filter(None, column))) for column in zip(*titles, strict=True)]
        yield Block("table_header", chunks_in(header), f"{_row(names)}\n{_row(['---'] * len(names))}")
        for row, line in zip(body, row_texts(body, texts), strict=True):
            yield Block("table_row", chunks_in([row]), _row(line), "\n")

    def _lines(self, branch: Branch) -> Iterator[str]:
        """What it holds, for a cell or a heading, where Markdown has no blocks."""
        for child in branch.children:
            if isinstance(child, Leaf) and branch.tag == "pre":
                yield from (inline_markdown([Run(line, ("code",))], "") for line in child.text.split("\n"))
            elif isinstance(child, Leaf):
                yield from filter(None, inline_markdown(runs_of(child), self._base).split("\n"))
            elif child.tag == "li":
                marker = "•" if child.number is None else f"{label(child.number, self._type_of(branch))}."
                yield from (line if place else f"{marker} {line}" for place, line in enumerate(self._lines(child)))
            elif child.tag not in ("td", "th"):
                yield from self._lines(child)
        if branch.grid:
            cells = {index: " ".join(self._lines(cell)) for index, cell in branch.branches().items()}
            yield from map(" | ".join, row_texts(branch.grid.rows_with(cells), cells))


def _flow(branch: Branch) -> Iterator[tuple[Branch, Branch | Leaf]]:
    """Each block with its parent. Markdown has no sign for a list itself, nor for the parts of a definition list."""
    for child in branch.children:
        if isinstance(child, Branch) and child.tag in (*LISTS, "dl", "dt", "dd", "caption"):
            yield from _flow(child)
        else:
            yield branch, child


def _indented(blocks: Iterable[Block], first: str, others: str) -> Iterator[Block]:
    for place, block in enumerate(blocks):
        line, *lines = block.text.split("\n")
        lines = [(others if place else first) + line, *(others + line if line else others.rstrip() for line in lines)]
        gap = block.gap
        if place and gap != "\n":
            gap = f"\n{(others + gap[1:-1]).rstrip()}\n"
        yield block._replace(text="\n".join(lines), gap=gap)


def _strong(run: Run) -> Run:
    return run if run.styles == ("br",) else run._replace(styles=(*run.styles, "strong"))


def _is_bold(row: Row, cells: dict[int, Branch]) -> bool:
    runs = [run for cell in row.own if cell in cells for leaf in cells[cell].leaves() for run in runs_of(leaf)]
    return len(row.own) > 1 and all("strong" in run.styles for run in runs if run.text.strip())


def _chunks(branch: Branch) -> tuple[int, ...]:
    return tuple(chunk for leaf in branch.leaves() for chunk in leaf.chunks)


def _row(texts: list[str]) -> str:
    return f"| {' | '.join(texts)} |"
