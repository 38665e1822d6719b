"""The kept chunks within their headings, lists, quotations and tables. Every format is written from this tree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import merge
from typing import NamedTuple

from pageseg.dom.elements import HEADINGS
from pageseg.mining.main_text.render.grid import Grid, grid_of
from pageseg.mining.main_text.render.numbers import item_numbers
from pageseg.mining.outline import Cue, Outline, Run
from pageseg.mining.outline.model import Picture
from pageseg.mining.outline.tables import parts_of_data_tables

LISTS = ("ul", "ol")

_CONTAINERS = frozenset({*LISTS, "li", "dl", "dt", "dd", "blockquote"})
_DEEPEST = 24
_MOST_CHUNKS_IN_A_HEADING = 3


class Leaf(NamedTuple):
    chunks: tuple[int, ...]
    """Its chunk, or none for a picture."""
    text: str
    runs: tuple[Run, ...]
    nodes: tuple[int, ...] = ()
    """Of a picture."""


@dataclass(slots=True)
class Branch:
    tag: str
    region: int
    children: list["Branch | Leaf"] = field(default_factory=list)
    number: int | None = None
    """Of an item in an ordered list."""
    grid: Grid | None = None
    """Of a table, whose children are its captions and its cells."""

    def leaves(self) -> Iterator[Leaf]:
        for child in self.children:
            yield from child.leaves() if isinstance(child, Branch) else (child,)

    def branches(self) -> dict[int, "Branch"]:
        """Those among its children, by region."""
        return {child.region: child for child in self.children if isinstance(child, Branch)}


def tree_of(outline: Outline, kept: Sequence[int], *, with_pictures: bool = True) -> Branch:
    chunks, nesting = outline.chunks, _Nesting(outline)
    texts = [(n, chunks[n].region, Leaf((n,), chunks[n].text, chunks[n].runs)) for n in kept]
    if len(kept) > 1 and kept[0] > kept[1]:
        if nesting.is_in_table(texts[0][1]):
            texts.sort()  # Moved out of its table, a cell would leave the others without their title.
        else:
            texts[0] = (-1, *texts[0][1:])  # A headline that was moved up also goes above the pictures.
    shown = _shown_pictures(outline, set(kept)) if with_pictures else ()
    pictures = [(picture.before, picture.region, Leaf((), "", picture.runs, picture.nodes)) for picture in shown]
    opened = [Branch("body", 0)]
    for _, region, leaf in merge(pictures, texts, key=lambda each: each[0]):
        around = nesting.around(region)
        depth = 0
        while depth < min(len(around), len(opened) - 1) and opened[depth + 1].region == around[depth]:
            depth += 1
        del opened[depth + 1 :]
        for index in around[depth:]:
            opened.append(nesting.add_branch(opened[-1], index))
        opened[-1].children.append(leaf)
    return opened[0]


class _Nesting:
    """Looks only at the regions around what is kept."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._tables = parts_of_data_tables(outline)
        self._around: dict[int, tuple[int, ...]] = {0: ()}
        self._grids: dict[int, Grid] = {}
        self._table_parts: set[int] = set()
        self._numbers: dict[int, dict[int, int]] = {}

    def around(self, region: int) -> tuple[int, ...]:
        """The regions that give its text a structure, outermost first."""
        regions, unknown, index = self._outline.regions, [], region
        while index not in self._around:
            unknown.append(index)
            index = regions[index].parent
        around = self._around[index]
        for index in reversed(unknown):
            if around and regions[around[-1]].tag in HEADINGS:
                heading = regions[around[-1]]
                # A heading that was never closed holds the text that follows it.
                if heading.end - heading.first > _MOST_CHUNKS_IN_A_HEADING or self._is_structure(index, len(around)):
                    around = around[:-1]
            if self._is_structure(index, len(around)):
                around = (*around, index)
            self._around[index] = around
        return self._around[region]

    def is_in_table(self, region: int) -> bool:
        return any(self._outline.regions[index].tag in ("td", "th") for index in self.around(region))

    def add_branch(self, parent: Branch, index: int) -> Branch:
        branch = Branch(self._outline.regions[index].tag, index, grid=self._grids.get(index))
        if "uncounted" in self._outline.facts.get(index, {}):
            branch.tag = "ul"
        last = parent.children[-1] if parent.children else None
        if branch.tag == "li" and parent.tag == "ol":
            if parent.region not in self._numbers:
                self._numbers[parent.region] = item_numbers(self._outline, parent.region)
            branch.number = self._numbers[parent.region].get(index)
        elif branch.tag == "li" and parent.tag != "ul":
            if not (isinstance(last, Branch) and last.region < 0):
                parent.children.append(last := Branch("ul", -index))
            parent = last
        elif branch.tag in LISTS and parent.tag in LISTS and isinstance(last, Branch) and last.tag == "li":
            # A list directly in a list belongs to the item before it, and to no earlier one.
            regions, tail = self._outline.regions, last.children[-1]
            end = max(regions[each.region].end for each in (last, tail) if isinstance(each, Branch) and each.region > 0)
            parent = last if end == regions[index].first else parent
        parent.children.append(branch)
        return branch

    def _is_structure(self, index: int, depth: int) -> bool:
        tag = self._outline.regions[index].tag
        if tag in HEADINGS or tag == "pre" or index in self._table_parts or index in self._grids:
            return True
        if depth >= _DEEPEST:
            return False
        if (table := self._tables.get(index)) and (grid := grid_of(self._outline, table)):
            self._grids[index] = grid
            self._table_parts.update(table.captions, *table.rows.values())
            return True
        return tag in _CONTAINERS


def _shown_pictures(outline: Outline, kept: set[int]) -> Iterator[Picture]:
    """A picture goes with the text beside it, in the innermost region that has any."""
    regions = outline.regions
    for picture in outline.pictures:
        region = regions[picture.region]
        while region.first == region.end and region.parent >= 0:
            region = regions[region.parent]
        before, after = picture.before - 1, picture.before
        if after < region.end:
            # Above the first heading stands the site's logo.
            is_logo = before not in kept and regions[outline.chunks[after].region].tag in HEADINGS
            is_shown = after in kept and not is_logo
        else:
            is_shown = before in kept
        is_figure = region.tag == "figure" or region.cue == Cue.CAPTION
        if is_shown or (is_figure and region.first - 1 in kept and region.end in kept):
            yield picture
