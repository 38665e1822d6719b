"""The tables of a page that have headings or are plainly of records, with each cell in its column."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from pageseg.dom.elements import is_hidden, name_words
from pageseg.mining.phrases import COLONS
from pageseg.mining.wrappers.name_choice import is_for_screen_readers, slug
from pageseg.mining.wrappers.page_node import NUMBERED, TEXT, PageNode, Role
from pageseg.mining.wrappers.texts import shape_of

MOST_COLUMNS = 1000
"""Also the most that a browser lets one cell span."""
JUDGED_ROWS = 200
_FEWEST_NUMBERED = 3
_MOST_HEADING_ROWS = 4
_LONGEST_BOLD_HEADING = 60
_ARIA_CELLS = "[role=cell], [role=gridcell], [role=rowheader], [role=columnheader]"
_HEADING_WORDS = frozenset({"head", "header", "headers", "heading", "headings", "thead"})
_SIGNS = {"#": "number", "%": "percent"}


class Cell(NamedTuple):
    node: PageNode | None
    """None where it is empty."""
    source: LexborNode
    first: int
    width: int


class Row(NamedTuple):
    node: PageNode
    cells: list[Cell]
    """With those that reach down from the rows above."""

    def filled(self) -> list[PageNode]:
        return [cell.node for cell in self.cells if cell.node]

    def is_banner(self, width: int) -> bool:
        """One cell across the table, such as a title or the name of a group of rows."""
        filled = [cell for cell in self.cells if cell.node]
        return len(filled) == 1 and filled[0].width > 1 and filled[0].width >= width - 1


@dataclass
class Grid:
    table: PageNode
    names: list[str]
    """Of its columns, each once."""
    rows: list[Row]
    before: list[PageNode] = field(default_factory=list)
    """What the table holds besides, such as a caption, or the totals in its foot."""
    after: list[PageNode] = field(default_factory=list)

    @property
    def is_headed(self) -> bool:
        return not self.names[0].startswith(NUMBERED)


def find_grids(root: PageNode) -> Iterator[Grid]:
    """A table within a cell of another stays as it is."""
    stack = [root]
    while stack:
        node = stack.pop()
        if node.role is Role.TABLE and (grid := _grid(node)):
            yield grid
        else:
            stack += [child for child in reversed(node.children) if child.children]


def _grid(table: PageNode) -> Grid | None:
    members = list(_members(table))
    nodes = [node for node in members if node.role is Role.ROW]
    if any(node.is_value for node in nodes[:1]):
        return None
    top = list(_rows(nodes[: _MOST_HEADING_ROWS + 3]))
    width = max((cell.first + cell.width for row in top for cell in row.cells), default=0)
    start = next((index for index, row in enumerate(top) if not row.is_banner(width)), len(top))
    end = start + _heading_rows(top[start:], width)
    if end == start:
        return _without_headings(table, members, nodes) if start == 0 and width >= _FEWEST_NUMBERED else None
    rows = list(_rows(nodes))
    width = max(cell.first + cell.width for row in rows for cell in row.cells[-1:])
    # Long tables show their headings again.
    repeated = {row.node.texts() for row in top[start:end]}
    sizes = set(map(len, repeated))
    body = [row for row in rows[end:] if row.cells and not (row.node.size in sizes and row.node.texts() in repeated)]
    if not any(len(row.filled()) > 1 for row in body):
        return None
    head = members.index(nodes[start])
    after = [
        node for node in members[head:] if node.role is not Role.ROW and not set(node.texts()) <= {*sum(repeated, ())}
    ]
    return Grid(table, _names(top[start:end], width), body, members[:head], after)


def _without_headings(table: PageNode, members: list[PageNode], nodes: list[PageNode]) -> Grid | None:
    """All rows have the same cells, and a cell is about one piece of text, unlike those that lay out a page."""
    rows: list[Row] = []
    for row in _rows(nodes):
        is_regular = all(cell.width == 1 for cell in row.cells) and 0 < len(row.cells) == len((rows or [row])[0].cells)
        if (
            not is_regular
            or row.node.size > 4 * len(row.cells)
            or any(_holds(cell, Role.TABLE) for cell in row.filled())
        ):
            return None
        rows.append(row)
    cells = [cell for row in rows[:JUDGED_ROWS] for cell in row.filled()]
    texts = [leaf for cell in cells for leaf in cell.leaves() if leaf.tag == TEXT]
    if len(texts) > 1.3 * len(cells) or 5 * sum(leaf.text.endswith(COLONS) for leaf in texts) > len(cells):
        return None
    head, names = (
        members.index(nodes[0]),
        [f"{NUMBERED}{cell.first + 1}/{len(rows[0].cells)}" for cell in rows[0].cells],
    )
    return Grid(table, names, rows, members[:head], [node for node in members[head:] if node.role is not Role.ROW])


def _members(node: PageNode) -> Iterator[PageNode]:
    """The rows, and what stands between them."""
    for child in node.children:
        if child.role is None and child.tag != "tfoot" and _holds(child, Role.ROW):
            yield from _members(child)
        else:
            yield child


def _holds(node: PageNode, role: Role) -> bool:
    return any(child.role is role or (child.role is None and _holds(child, role)) for child in node.children)


def _cell_nodes(node: PageNode) -> Iterator[PageNode]:
    for child in node.children:
        yield from [child] if child.role in (Role.CELL, Role.HEADER) else _cell_nodes(child)


def _rows(nodes: list[PageNode]) -> Iterator[Row]:
    """The tree has no empty cells, so the page's own elements say where a cell stands."""
    reaching: list[tuple[Cell, int]] = []
    group = None
    for node in nodes:
        reaching = [(cell, last) for cell, last in reaching if last >= node.position and node.counts is group]
        group = node.counts
        cells = [cell for cell, _last in reaching]
        taken = {column for cell in cells for column in range(cell.first, cell.first + cell.width)}
        shown = {cell.source.mem_id: cell for cell in _cell_nodes(node)}
        column = 0
        for source in node.source.iter() if node.tag == "tr" else node.source.css(_ARIA_CELLS):
            own, attributes = shown.get(source.mem_id), source.attributes
            if own is None and node.tag == "tr" and source.tag not in ("td", "th"):
                continue
            if own is None and is_hidden(attributes) and "visibility" not in (attributes.get("style") or ""):
                continue
            while column in taken:
                column += 1
            width = height = 1
            if attributes:
                width = _span(attributes.get("colspan") or attributes.get("aria-colspan"), MOST_COLUMNS)
                height = _span(attributes.get("rowspan") or attributes.get("aria-rowspan"), len(nodes) + node.position)
            cells.append(cell := Cell(own, source, min(column, MOST_COLUMNS), width))
            column += width
            if height > 1 and column <= MOST_COLUMNS:
                reaching.append((cell, node.position + height - 1))
        yield Row(node, sorted(cells, key=lambda cell: cell.first) if taken else cells)


def _span(text: str | None, most: int) -> int:
    text = (text or "").strip()
    return max(1, min(int(text), most)) if text.isdecimal() and len(text) < 9 else 1


def _heading_rows(rows: list[Row], width: int) -> int:
    """How many of the first rows are headings."""
    count = 0
    while count < min(len(rows) - 1, _MOST_HEADING_ROWS) and _is_declared_heading(rows[count], width):
        count += 1
    if not count and len(rows) > 2 and _looks_like_heading(rows[0]) and not _is_bold(rows[1]):
        count = 1
    named = {cell.first for row in rows[:count] for cell in row.cells if cell.node}
    return count if len(named) > 1 or (named and width == 2 and min(named) == 1) else 0


def _is_declared_heading(row: Row, width: int) -> bool:
    group = row.node.source.parent
    if group is not None and group.tag == "thead":
        return True
    # A row's own header before empty cells is no row of headings.
    has_columns = any(cell.node and cell.first for cell in row.cells) and not row.is_banner(width)
    return has_columns and all(node.role is Role.HEADER for node in row.filled())


def _looks_like_heading(row: Row) -> bool:
    texts = [" ".join(node.texts()) for node in row.filled()]
    are_names = all(len(text) <= _LONGEST_BOLD_HEADING and shape_of(text) != "price" for text in texts)
    is_label_and_value = len({text.endswith(COLONS) for text in texts}) > 1
    return are_names and not is_label_and_value and (_is_bold(row) or _is_named_heading(row.node))


def _is_named_heading(node: PageNode) -> bool:
    return any(not _HEADING_WORDS.isdisjoint(name_words(mark)) for mark in node.marks)


def _is_bold(row: Row) -> bool:
    def by_style(node: PageNode) -> bool:
        style = (node.source.attrs.get("style") or "").lower().replace(" ", "")
        return any(f"font-weight:{weight}" in style for weight in ("bold", "600", "700"))

    return by_style(row.node) or all(
        node.role is Role.HEADER
        or by_style(node)
        or _is_named_heading(node)
        or all("<b>" in leaf.marks or "<strong>" in leaf.marks for leaf in node.leaves() if leaf.tag == TEXT)
        for node in row.filled()
    )


def _names(rows: list[Row], width: int) -> list[str]:
    """A heading over several columns goes before the name of each."""
    parts: list[dict[str, None]] = [{} for _ in range(width)]
    for row in rows:
        for cell in row.cells if not row.is_banner(width) or len(rows) == 1 else ():
            if name := _heading(cell):
                for own in parts[cell.first : cell.first + cell.width]:
                    own[name] = None
    names: dict[str, None] = {}
    for number, own in enumerate(parts, 1):
        name = free = slug(" ".join(own), words=8) or f"column_{number}"
        count = 1
        while free in names:
            free = f"{name}_{(count := count + 1)}"
        names[free] = None
    return list(names)


def _heading(cell: Cell) -> str:
    if cell.node is None:
        attributes = cell.source.attributes
        return _SIGNS.get(cell.source.text(strip=True)) or slug(
            attributes.get("aria-label") or attributes.get("title") or ""
        )
    # The choices of a filter, a footnote's number and a hint on sorting are no part of the name.
    blocks = [child for child in cell.node.children if child.tag != "select"]
    leaves = [leaf for block in blocks for leaf in block.leaves() if leaf.tag == TEXT]
    seen = [leaf for leaf in leaves if not is_for_screen_readers(leaf.marks) and not {"<sup>", "<a>"} <= leaf.marks]
    return slug(" ".join(leaf.text for leaf in seen or leaves))
