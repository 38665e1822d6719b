"""A table as records: each cell gets its column's name as its tag, so no value can shift."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain

from pageseg.dom.elements import HEADINGS
from pageseg.mining.phrases import COLONS
from pageseg.mining.wrappers.page_node import COLUMN, NO_MARKS, OLD_PRICE, PRICE, TEXT, PageNode, naming_marks
from pageseg.mining.wrappers.table_grid import JUDGED_ROWS, Grid, find_grids

IN_PARTS = ":parts"
"""Ends the tag of a column whose cells hold several fields."""
SECTION, NOTE = "section", "note"
"""The columns for a row across the table: one that heads the rows below it, or one that goes on the row above."""

_JOINT = re.compile(r"[\W_]*")
_LONG = 12
"""So many rows show that a table with no headings is one of records."""


def learn_columns(trees: Sequence[PageNode]) -> None:
    """Rewrites the samples' tables of records. Those of properties stay, since their labels name their values."""
    found = [grid for tree in trees for grid in find_grids(tree)]
    grids = [grid for grid in found if grid.is_headed]
    pages = len({grid.table.page for grid in grids})
    headed = _pages_with((grid, grid.names) for grid in grids)
    labelled = _pages_with((grid, _labels(grid)) for grid in grids)
    accepted = [
        grid
        for grid in grids
        # Headings that change from page to page are data.
        if pages == 1 or 2 * sum(headed[name] > 1 for name in grid.names) > len(grid.names)
        if not _is_of_properties(_labels(grid), labelled)
    ]
    votes: Counter[str] = Counter()
    for grid in accepted:
        for row in grid.rows[:JUDGED_ROWS]:
            for cell in row.cells:
                if cell.node:
                    votes[grid.names[cell.first]] += 1 if _has_parts(cell.node) else -1
    widths = {len(grid.names) for grid in found if not grid.is_headed and _is_long(grid, found)}
    accepted += [grid for grid in found if not grid.is_headed and len(grid.names) in widths]
    tags = frozenset(f"{COLUMN}{name}{IN_PARTS}" for name, vote in votes.items() if vote > 0)
    for tree in trees:
        _rewrite(tree, [grid for grid in accepted if grid.table.page == tree.page], [], tags)


def name_columns(tree: PageNode, tags: Sequence[str]) -> None:
    """Rewrites a page's tables as those of the samples were. `tags` are those of the wrapper's parts, in order."""
    if known := {column_name(tag) for tag in tags if tag.startswith(COLUMN)}:
        orders: list[list[str]] = [[]]
        for tag in tags:
            if tag == "tr":
                orders.append([])
            elif tag.startswith(COLUMN):
                orders[-1].append(tag)
        widths = {_width(order) for order in orders}
        grids = [
            grid
            for grid in find_grids(tree)
            if (
                len(known & {*grid.names}) >= max(2, len(grid.names) / 2)
                if grid.is_headed
                else len(grid.names) in widths
            )
        ]
        _rewrite(tree, grids, orders, tags)


def _width(tags: list[str]) -> int:
    """Of a table with no headings, whose columns are named like `#2/5`."""
    width = tags[0].partition("/")[2] if tags else ""
    return int(width) if width.isdecimal() and len(width) < 6 else 0


def column_name(tag: str) -> str:
    return tag.removeprefix(COLUMN).removesuffix(IN_PARTS)


def _is_long(grid: Grid, grids: list[Grid]) -> bool:
    """It has three columns that say something, and is no list of properties that other pages have too."""
    rows = grid.rows[:JUDGED_ROWS]
    if len(rows) < _LONG or sum(len(row.filled()) for row in rows) < 2.5 * len(rows):
        return False
    labels = {row.node.first_leaf().text for row in rows}
    other = next((each for each in grids if each.names == grid.names and each.table.page != grid.table.page), None)
    recurring = labels.intersection(row.node.first_leaf().text for row in other.rows[:JUDGED_ROWS]) if other else ()
    return (
        len(grid.names) > 4
        or len(rows) == JUDGED_ROWS
        or 2 * sum(label[0].isalpha() for label in recurring) < len(rows)
    )


def _pages_with(texts: Iterable[tuple[Grid, list[str]]]) -> Counter[str]:
    return Counter(text for text, _page in {(text, grid.table.page) for grid, own in texts for text in own})


def _labels(grid: Grid) -> list[str]:
    """The first of two columns, if it says something else in each row."""
    rows = grid.rows[:JUDGED_ROWS] if len(grid.names) == 2 else []
    texts = [cells[0].first_leaf().text for row in rows if len(cells := row.filled()) == 2]
    return texts if len(set(texts)) == len(texts) and not any(text[0].isdigit() for text in texts) else []


def _is_of_properties(labels: list[str], pages: Counter[str]) -> bool:
    return 2 * sum(pages[label] > 1 or label.endswith(COLONS) for label in labels) > len(labels)


def _has_parts(cell: PageNode) -> bool:
    """Several texts in blocks that differ by name, as a product's title and its description."""
    while len(cell.children) == 1:
        cell = cell.children[0]
    blocks = [child for child in cell.children if child.children and child.tag not in (PRICE, OLD_PRICE)]
    kinds = {(child.tag, naming_marks(child.marks)) for child in cell.children if child.tag[0] != "@"}
    return len(kinds) > 1 and any(block.tag in HEADINGS or naming_marks(block.marks) for block in blocks)


def _rewrite(tree: PageNode, grids: list[Grid], orders: list[list[str]], tags: Container[str]) -> None:
    for grid in grids:
        rows = list(_records(grid, orders, tags))
        grid.table.set_children([*grid.before, *rows, *grid.after])
    if grids:
        tree.measure_again({grid.table for grid in grids})


def _records(grid: Grid, orders: list[list[str]], tags: Container[str]) -> Iterator[PageNode]:
    width = len(grid.names)
    columns = [tag + IN_PARTS * (tag + IN_PARTS in tags) for tag in (COLUMN + name for name in grid.names)]
    rows = grid.rows
    banners = [row.is_banner(width) and width > 2 - (row.cells[0].width == width) for row in rows]
    if banners[-1] and sum(banners) == 1:
        grid.after.insert(0, rows[-1].node)  # As the links to further pages.
        rows, banners = rows[:-1], banners[:-1]
    are_sections = banners[0] or 3 * sum(banners) < len(rows)
    extra = COLUMN + (SECTION if are_sections else NOTE)
    extra += "_" * (extra in columns)
    marks = _column_marks(grid)
    section: PageNode | None = None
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
    order = {tag: place for place, tag in enumerate(max(orders, key=lambda own: len({*own} & {*columns}), default=()))}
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
        written, end, texts = " ".join(cell.source.text().split()), 0, []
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
