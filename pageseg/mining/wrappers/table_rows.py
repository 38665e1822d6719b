"""A table's rows as records: each cell gets its column's name as its tag, so no value can shift."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from pageseg.mining.wrappers.page_node import COLUMN, NO_MARKS, OLD_PRICE, TEXT, PageNode, naming_marks
from pageseg.mining.wrappers.table_grid import JUDGED_ROWS, Grid

IN_PARTS = ":parts"
"""Ends the tag of a column whose cells hold several fields."""
SECTION, NOTE = "section", "note"
"""The columns for a row across the table: one that heads the rows below it, or one that goes on the row above."""

_JOINT = re.compile(r"[\W_]*")


def column_name(tag: str) -> str:
    return tag.removeprefix(COLUMN).removesuffix(IN_PARTS)


def rows_of(grid: Grid, tags: Sequence[str], section: PageNode | None, *, is_ordered: bool) -> Iterator[PageNode]:
    """`tags` has the columns that are in parts, or all if `is_ordered`. `section` heads the whole table."""
    width = len(grid.names)
    columns = [tag + IN_PARTS * (tag + IN_PARTS in tags) for tag in (COLUMN + name for name in grid.names)]
    rows = grid.rows
    banners = [row.is_banner(width) and width > 2 - (row.cells[0].width == width) for row in rows]
    if banners[-1] and sum(banners) == 1:
        grid.after.insert(0, rows[-1].node)  # As the links to further pages.
        rows, banners = rows[:-1], banners[:-1]
    are_sections = banners[0] or 3 * sum(banners) < len(rows)
    section = section if are_sections else None
    extra = COLUMN + (SECTION if are_sections else NOTE)
    extra += "_" * (extra in columns)
    marks = _column_marks(grid)
    records: list[tuple[PageNode, list[PageNode]]] = []
    for row, is_banner in zip(rows, banners, strict=True):
        if not is_banner:
            cells = [_cell(cell.node, columns[cell.first], marks[cell.first]) for cell in row.cells if cell.node]
            records.append((row.node, [*cells, _cell(section, extra)] if section else cells))
        elif are_sections:
            section = row.filled()[0]
        else:
            records[-1][1].append(_cell(row.filled()[0], extra))
    # Rows are alike, whichever of their cells are empty.
    inner = (cell.markup() for _node, cells in records for cell in cells if cell.tag.endswith(IN_PARTS))
    features = frozenset(chain((f"@{tag}" for tag in columns), *marks, chain.from_iterable(inner)))
    order = {tag: place for place, tag in enumerate(tags) if is_ordered}
    for node, cells in records:
        if cells:
            node.set_children(sorted(cells, key=lambda cell: order.get(cell.tag, len(order))), features)
            node.tag, node.marks, node.is_value = "tr", NO_MARKS, True
            yield node


def _column_marks(grid: Grid) -> list[frozenset[str]]:
    """The classes that all cells of a column have. They name it where no heading does."""
    marks: dict[int, frozenset[str]] = {}
    for row in () if grid.is_headed else grid.rows[:JUDGED_ROWS]:
        for cell in row.cells:
            if cell.node:
                own = naming_marks(cell.node.marks | cell.node.first_leaf().marks)
                marks[cell.first] = marks.get(cell.first, own) & own
    return [marks.get(index, NO_MARKS) for index in range(len(grid.names))]


def _cell(node: PageNode, tag: str, marks: frozenset[str] = NO_MARKS) -> PageNode:
    """A copy, since a cell that spans rows belongs to each."""
    cell = node.copy()
    cell.tag, cell.marks, cell.is_value = tag, marks, True
    if cell.size == 1 and cell.children[0].tag == TEXT:
        _one_text(node, cell.children)
    elif not tag.endswith(IN_PARTS):
        kinds: defaultdict[bool, list[PageNode]] = defaultdict(list)
        for piece in _pieces(node):
            kinds[piece.tag == TEXT].append(piece)
        cell.set_children(([_one_text(node, kinds[True])] if kinds[True] else []) + kinds[False])
    return cell


def _pieces(node: PageNode) -> Iterator[PageNode]:
    for child in node.children:
        yield from _pieces(child) if child.children and child.tag != OLD_PRICE else [child]


def _one_text(cell: PageNode, leaves: list[PageNode]) -> PageNode:
    """With the punctuation that the page has between the pieces."""
    whole = leaves[0]
    if len(leaves) > 1:
        whole = PageNode(TEXT, NO_MARKS, cell.source, cell.page)
        written, end, texts = " ".join(cell.source.text().split()), 0, list[str]()
        for leaf in leaves:
            start = written.find(leaf.text, end, end + len(leaf.text) + 200)
            joint = written[end:start] if start >= 0 and _JOINT.fullmatch(written, end, start) else " "
            if texts and (leaf.starts_line or (not joint and texts[-1][-1].isalnum() and leaf.text[0].isalnum())):
                joint = "\n" if leaf.starts_line else " "
            texts += [joint, leaf.text]
            end = start + len(leaf.text) if start >= 0 else end
        rest = written[end:]
        whole.text = "".join([*texts, rest if _JOINT.fullmatch(rest) else ""]).strip()
    whole.marks, whole.is_value = NO_MARKS, True
    return whole
