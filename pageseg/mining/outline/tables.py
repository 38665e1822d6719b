"""Telling the tables that hold data from those that lay out the page."""

from dataclasses import dataclass, field

from pageseg.mining.outline.model import Outline, Region

_TABLE_TAGS = frozenset({"table", "tr", "td", "th", "caption"})
_FEW_CHUNKS = 3
_MOST_CHUNKS_UNTITLED = 12
_MOST_CHUNKS_TITLED = 40
_STORY = 600


@dataclass(slots=True)
class Table:
    """The regions of its parts."""

    rows: dict[int, list[int]] = field(default_factory=dict)
    """The cells of each."""
    captions: list[int] = field(default_factory=list)
    inner_tables: int = 0


def data_tables(outline: Outline) -> set[int]:
    """Their regions. Each is kept or dropped whole, and is written as a table."""
    return set(parts_of_data_tables(outline))


def parts_of_data_tables(outline: Outline) -> dict[int, Table]:
    regions = outline.regions
    tables: dict[int, Table] = {}
    rows: dict[int, list[int]] = {}
    around: list[int] = []
    for index in [index for index, region in enumerate(regions) if region.tag in _TABLE_TAGS]:
        region = regions[index]
        if region.tag == "table":
            while around and regions[around[-1]].end <= region.first:
                around.pop()
            if around and region.first < region.end:
                tables[around[-1]].inner_tables += 1
            around.append(index)
            tables[index] = Table()
        elif region.parent in rows:
            rows[region.parent].append(index)
        # A named group of rows is a region between them and their table.
        elif table := tables.get(region.parent) or tables.get(regions[region.parent].parent):
            if region.tag == "tr":
                table.rows[index] = rows[index] = []
            elif region.tag == "caption":
                table.captions.append(index)
    return {index: table for index, table in tables.items() if _holds_data(outline, regions[index], table)}


def _holds_data(outline: Outline, whole: Region, table: Table) -> bool:
    regions = outline.regions
    rows = [[regions[cell] for cell in cells] for cells in table.rows.values()]
    filled = [[cell for cell in row if cell.first < cell.end] for row in rows]
    cells = [cell for row in filled for cell in row]
    if not cells or whole.names.endswith(("presentation", " none")):
        return False
    sizes = [cell.end - cell.first for cell in cells]
    has_head = any(outline.facts.get(row, {}).get("group") == "thead" for row in table.rows)
    if has_head or table.captions or any(cell.tag == "th" for cell in cells):
        # A forum has titles over its posts too, and a table in each of them.
        is_nest = table.inner_tables >= max(3, len(rows) / 3)
        is_grid = len(cells) > 1 and (len(rows) > 1 or max(sizes) == 1) and not is_nest
        if max(map(len, rows)) == 1:
            # A file's name over its listing is no table.
            return is_grid and max(sizes) == 1 and not _has_text_in(outline, whole, ("pre",))
        return is_grid and max(sizes) <= _MOST_CHUNKS_TITLED and sum(sizes) <= 2 * _FEW_CHUNKS * len(cells)
    if table.inner_tables or sum(map(bool, filled)) < 2 or max(map(len, filled)) < 2:
        return False
    if max(sizes) > _FEW_CHUNKS and (max(sizes) > _MOST_CHUNKS_UNTITLED or sum(sizes) > 2 * len(cells)):
        return False
    if _has_text_in(outline, whole, ("h1", "pre")):
        return False
    chunks = outline.chunks
    lengths = [sum(len(chunk.text) for chunk in chunks[cell.first : cell.end]) for cell in cells]
    return max(lengths) < max(_STORY, 0.6 * sum(lengths))


def _has_text_in(outline: Outline, whole: Region, tags: tuple[str, ...]) -> bool:
    return any(outline.regions[chunk.region].tag in tags for chunk in outline.chunks[whole.first : whole.end])
