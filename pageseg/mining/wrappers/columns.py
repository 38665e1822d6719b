"""Which tables hold records. Those with the same columns become one table at the end of the page's tree.

There it is found again whatever a page puts around it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from pageseg.dom.elements import HEADINGS
from pageseg.mining.phrases import COLONS
from pageseg.mining.wrappers.page_node import COLUMN, GATHERED, OLD_PRICE, PRICE, PageNode, naming_marks
from pageseg.mining.wrappers.table_grid import JUDGED_ROWS, Grid, find_grids
from pageseg.mining.wrappers.table_rows import IN_PARTS, NOTE, SECTION, column_name, rows_of

_LONG = 12
"""So many rows show that a table with no headings is one of records."""
_SAME_COLUMNS, _KNOWN_COLUMNS = 0.7, 0.5
_MOST_KINDS = 200


@dataclass(eq=False)
class _Kind:
    """Tables with the same columns."""

    tag: str
    """Of the table that gathers their rows. Empty where they stay at their places."""
    columns: list[str] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    has_sections: bool = False

    def likeness(self, grid: Grid) -> float:
        own = set(grid.names)
        shared = len(own & self.names)
        return shared / max(len(own), len(self.names - ({SECTION, NOTE} - own))) if shared > 1 else 0.0


def learn_columns(trees: Sequence[PageNode]) -> None:
    """Rewrites the samples' tables of records."""
    members: dict[_Kind, list[Grid]] = {}
    for grid in _of_records([grid for tree in trees for grid in find_grids(tree)]):
        if kind := _kind_of(grid, members, _SAME_COLUMNS):
            members[kind].append(grid)
        elif len(members) < _MOST_KINDS:
            members[_Kind("", names=set(grid.names))] = [grid]
    # The longest comes first, and so gets the plain names.
    members = dict(sorted(members.items(), key=lambda item: -sum(len(grid.rows) for grid in item[1])))
    for number, (kind, grids) in enumerate(members.items(), 1):
        pages = {grid.table.page for grid in grids}
        # A table of one row describes what stands around it.
        if any(len(grid.rows) > 1 for grid in grids) and len(pages) >= min(2, len(trees)):
            kind.tag, kind.has_sections = f"{GATHERED}{number}", len(grids) > len(pages)
        kind.columns = _in_parts(grids)
    for tree in trees:
        own = {kind: [grid for grid in grids if grid.table.page == tree.page] for kind, grids in members.items()}
        _rewrite(tree, own, is_ordered=False)


def name_columns(tree: PageNode, tags: Sequence[str]) -> None:
    """Rewrites a page's tables as those of the samples were. `tags` are those of the wrapper's parts, in order."""
    kinds: list[_Kind] = []
    for before, tag in zip(("", *filter(None, tags)), filter(None, tags), strict=False):
        if tag == "tr":
            kinds.append(_Kind(before if before.startswith(GATHERED) else ""))
        elif tag.startswith(COLUMN) and kinds:
            kinds[-1].columns.append(tag)
            kinds[-1].names.add(column_name(tag))
            kinds[-1].has_sections |= tag == COLUMN + SECTION
    members: dict[_Kind, list[Grid]] = {kind: [] for kind in kinds if kind.columns}
    for grid in find_grids(tree) if members else ():
        if kind := _kind_of(grid, members, _KNOWN_COLUMNS):
            members[kind].append(grid)
    _rewrite(tree, members, is_ordered=True)


def _kind_of(grid: Grid, kinds: Iterable[_Kind], least: float) -> _Kind | None:
    best = max(kinds, key=lambda kind: kind.likeness(grid), default=None)
    return best if best and best.likeness(grid) >= least else None


def _of_records(found: list[Grid]) -> list[Grid]:
    """Not the tables of properties, whose labels name their values, nor those whose headings are data."""
    grids = [grid for grid in found if grid.is_headed]
    pages = len({grid.table.page for grid in grids})
    headed = _pages_with((grid, grid.names) for grid in grids)
    labelled = _pages_with((grid, _labels(grid)) for grid in grids)
    widths = {len(grid.names) for grid in found if not grid.is_headed and _is_long(grid, found)}

    def holds_records(grid: Grid) -> bool:
        if not grid.is_headed:
            return len(grid.names) in widths
        recur = pages == 1 or 2 * sum(headed[name] > 1 for name in grid.names) > len(grid.names)
        return recur and not _is_of_properties(_labels(grid), labelled)

    return list(filter(holds_records, found))


def _in_parts(grids: list[Grid]) -> list[str]:
    votes: defaultdict[str, int] = defaultdict(int)
    for grid in grids:
        for row in grid.rows[:JUDGED_ROWS] if grid.is_headed else ():
            for cell in row.cells:
                if cell.node:
                    votes[grid.names[cell.first]] += 1 if _has_parts(cell.node) else -1
    return [f"{COLUMN}{name}{IN_PARTS}" for name, vote in votes.items() if vote > 0]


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
    kinds = {(child.tag, naming_marks(child.marks)) for child in cell.children}
    return len(kinds) > 1 and any(block.tag in HEADINGS or naming_marks(block.marks) for block in blocks)


def _rewrite(tree: PageNode, members: dict[_Kind, list[Grid]], *, is_ordered: bool) -> None:
    tables = {grid.table for grids in members.values() for grid in grids}
    if not tables:
        return
    headings = _headings(tree, tables)
    gathered: list[PageNode] = []
    for kind, grids in members.items():
        rows: list[PageNode] = []
        for grid in grids:
            section = (grid.before[0] if grid.before else headings[grid.table]) if kind.has_sections else None
            own = list(rows_of(grid, kind.columns, section, is_ordered=is_ordered))
            rows += own if kind.tag else ()
            grid.table.set_children([*grid.before, *(() if kind.tag else own), *grid.after])
        if rows:
            gathered.append(grids[0].table.with_children(rows))
            gathered[-1].tag = kind.tag
    tree.measure_again(tables)
    tree.set_children(tree.children + gathered)


def _headings(tree: PageNode, tables: set[PageNode]) -> dict[PageNode, PageNode | None]:
    """The last heading before each table."""
    found: dict[PageNode, PageNode | None] = {}
    heading, stack = None, [tree]
    while stack:
        node = stack.pop()
        if node in tables:
            found[node] = heading
        else:
            heading = node if node.tag in HEADINGS else heading
            stack += reversed(node.children)
    return found
