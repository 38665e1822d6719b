"""Plain text: a line for each chunk, and for each row of a table, with tabs between its cells."""

from collections.abc import Iterator, Sequence

from pageseg.dom.elements import HEADINGS
from pageseg.mining.main_text.render.grid import row_texts
from pageseg.mining.main_text.render.tree import Branch, Leaf, tree_of
from pageseg.mining.outline import Outline


def as_text(outline: Outline, kept: Sequence[int]) -> str:
    regions, chunks = outline.regions, outline.chunks
    if any(region.tag == "table" for region in regions):
        return "\n".join(_lines(tree_of(outline, kept, with_pictures=False), "\t"))
    return "\n".join(_unbroken(chunks[index].text, regions[chunks[index].region].tag) for index in kept)


def _unbroken(text: str, tag: str) -> str:
    """A heading is one line, as it is in Markdown and in `title`."""
    return text.replace("\n", " ") if tag in HEADINGS else text


def _lines(branch: Branch, between_cells: str) -> Iterator[str]:
    for child in branch.children:
        if isinstance(child, Leaf):
            yield _unbroken(child.text, branch.tag)
        elif child.tag not in ("td", "th"):
            yield from _lines(child, between_cells)
    if branch.grid:
        cells = {index: _in_one_line(cell) for index, cell in branch.branches().items()}
        for texts in row_texts(branch.grid.rows_with(cells), cells):
            yield between_cells.join(texts).rstrip(between_cells)


def _in_one_line(cell: Branch) -> str:
    *lines, last = (" ".join(line.split()) for line in _lines(cell, " | "))
    return " ".join([*(line if line.endswith(tuple(".,:;!?")) else f"{line};" for line in lines), last])
