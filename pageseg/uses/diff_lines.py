"""A version of a page as lines, and as the items that hold them: a list's entries, a table's rows, a grid's cards.

Both come from the page's own elements, so they are the same however the page was cut into blocks.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pageseg.dom.elements import HEADINGS
from pageseg.geometry import Block
from pageseg.layout import Layout, Node, is_inline_tag
from pageseg.subtrees import subtree_ends
from pageseg.uses.diff_addresses import steady_address
from pageseg.uses.diff_phrases import is_moment, is_value, without_passing
from pageseg.uses.diff_units import Unit, units_of
from pageseg.uses.pieces import Piece

Key = tuple[str, ...]
Shape = tuple[str, str, str]

_MOST_LINES = 40
_ROW_OF_LINKS = 3
_NO_ITEMS = frozenset({"P", "TD", "TH", "SPAN", "BR", *map(str.upper, HEADINGS)})
_DIGITS = re.compile(r"\d+")


@dataclass(eq=False)
class Line:
    """The pieces between two breaks."""

    holder: int
    """The index of the element that it lies in, or -1."""
    unit: Unit
    pieces: list[Piece] = field(default_factory=list)
    nodes: list[int] = field(default_factory=list)
    addresses: list[str] = field(default_factory=list)
    """Of its links and pictures, in their steady form."""
    target: str = ""
    """Where its first linked text leads."""
    is_heading: bool = False
    is_list_entry: bool = False
    is_template: bool = False
    """Its text stands in other such elements too, as "Read more" does."""
    item: "Item | None" = None

    @cached_property
    def text(self) -> str:
        return " ".join(word for piece in self.pieces if piece.kind == "text" for word in piece.value.split())

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(word for piece in self.pieces for word in piece.words)

    @cached_property
    def key(self) -> Key:
        return (self.text, *self.addresses)

    @cached_property
    def gist(self) -> list[str]:
        return without_passing(self.text).split()

    @cached_property
    def is_linked(self) -> bool:
        """Most of its words are."""
        return 2 * sum(len(piece.words) for piece in self.pieces if piece.is_linked) > len(self.words)

    @cached_property
    def is_name(self) -> bool:
        if self.is_list_entry and self.is_linked and is_moment(self.text):
            # An archive's entries are named by their dates.
            return ":" not in self.text
        return bool(self.text) and not is_value(self.text, in_list=self.is_list_entry)

    @property
    def lines(self) -> Sequence["Line"]:
        return (self,)


@dataclass(eq=False)
class Item:
    node: Node
    lines: Sequence[Line]
    entries: list["Line | Item"] = field(default_factory=list)
    """Its own lines and the items in it."""

    @cached_property
    def key(self) -> Key:
        return tuple(part for line in self.lines for part in line.key)

    @cached_property
    def title(self) -> Line | None:
        names = [line for line in self.lines if line.is_name]
        names = [line for line in names if not line.is_template] or names
        linked = max((line for line in names if line.is_linked), key=lambda line: len(line.text), default=None)
        first_cell = self.lines[0] if self.node.tag == "TR" else None
        return next((line for line in names if line.is_heading), linked or next(iter(names), first_cell))


Entry = Line | Item


class Version:
    def __init__(self, layout: Layout, blocks: Sequence[Block]) -> None:
        self.layout = layout
        self.units = units_of(layout, blocks)
        self.lines = _lines_of(layout, self.units)
        uses = Counter((line.text, self.shape(line.holder)) for line in self.lines)
        for line in self.lines:
            line.is_template = uses[line.text, self.shape(line.holder)] > 1
            line.is_list_entry = self.shape(line.holder)[1] == "LI"
        self.place = {line: place for place, line in enumerate(self.lines)}
        self._ends = subtree_ends(layout.parents.tolist()).tolist()
        starts = {line.nodes[0] for line in self.lines}
        self._lines_before = [0]
        for index in range(len(layout.nodes)):
            self._lines_before.append(self._lines_before[-1] + (index in starts))

    def span(self, element: int) -> range:
        """The places of the lines that start in it."""
        return range(self._lines_before[element], self._lines_before[self._ends[element]])

    def shape(self, element: int) -> Shape:
        if element < 0:
            return "", "", ""
        node = self.layout.nodes[element]
        name = next(iter(node.attributes.get("class", "").split()), "")
        outer = self.layout.nodes[node.parent].tag if node.parent >= 0 else ""
        return outer, node.tag, "" if node.tag in ("LI", "TR", "ARTICLE") else _DIGITS.sub("", name)

    def repeated_shapes(self) -> set[Shape]:
        counts = Counter((self.layout.nodes[index].parent, self.shape(index)) for index in self._candidates)
        return {shape for (_parent, shape), count in counts.items() if count > 1}

    def entries(self, shapes: set[Shape]) -> list[Entry]:
        """The page's outermost items, which are elements of these shapes, and the lines between them."""
        starting: dict[int, list[Item]] = {}
        for index in self._candidates:
            span = self.span(index)
            if self.shape(index) in shapes and len(span) <= _MOST_LINES:
                others = starting.setdefault(span.start, [])
                if not others or len(others[-1].lines) > len(span):
                    others.append(Item(self.layout.nodes[index], self.lines[span.start : span.stop]))
        top: list[Entry] = []
        opened: list[Item] = []
        for place, line in enumerate(self.lines):
            for item in filter(_is_item, starting.get(place, ())):
                (opened[-1].entries if opened else top).append(item)
                opened.append(item)
            line.item = opened[-1] if opened else None
            (opened[-1].entries if opened else top).append(line)
            while opened and opened[-1].lines[-1] is line:
                opened.pop()
        return _without_rows(top)

    @cached_property
    def _candidates(self) -> list[int]:
        return [
            index
            for index, node in enumerate(self.layout.nodes)
            if not node.is_text and node.tag not in _NO_ITEMS and (span := self.span(index))
            if self.lines[span[-1]].nodes[-1] < self._ends[index]
        ]


def _is_item(item: Item) -> bool:
    return item.title is not None and (len(item.lines) > 1 or item.title.is_linked)


def _without_rows(entries: Sequence[Entry]) -> list[Entry]:
    """A grid's row is nothing but its cards, which pass from one row to the next."""
    found: list[Entry] = []
    for entry in entries:
        if isinstance(entry, Item):
            entry.entries = _without_rows(entry.entries)
            if all(isinstance(part, Item) and _is_card(part) for part in entry.entries):
                found += entry.entries
                continue
        found.append(entry)
    return found


def _is_card(item: Item) -> bool:
    return item.title is not None and (item.title.is_heading or item.title.is_linked)


def _lines_of(layout: Layout, units: Sequence[Unit]) -> list[Line]:
    owned = {id(piece.node): (piece, unit) for unit in units for piece in unit.pieces}
    nodes, lines = layout.nodes, list[Line]()
    links = Counter(node.parent for node in nodes if node.tag == "A")
    with_words = {node.parent for node in nodes if any(map(str.isalnum, node.text))}
    # The last place stands for the parent of the outermost nodes.
    holders, targets, in_heading = [-1] * (len(nodes) + 1), [""] * (len(nodes) + 1), [False] * (len(nodes) + 1)
    is_broken = True
    for index, node in enumerate(nodes):
        breaks = node.tag == "BR" or not is_inline_tag(node.tag)
        targets[index] = targets[node.parent]
        if node.tag == "A":
            targets[index] = steady_address(node.attributes.get("href", ""), layout.url)
            breaks = node.parent not in with_words and (links[node.parent] >= _ROW_OF_LINKS or not node.is_on_a_line)
        holders[index] = index if breaks else holders[node.parent]
        in_heading[index] = in_heading[node.parent] or node.tag.lower() in HEADINGS
        is_broken |= breaks
        if id(node) not in owned:
            continue
        piece, unit = owned[id(node)]
        if is_broken or lines[-1].holder != holders[index]:
            lines.append(Line(holders[index], unit, is_heading=in_heading[index]))
        line, is_broken = lines[-1], False
        if piece.kind != "text":
            line.addresses.append(steady_address(piece.value, layout.url))
        else:
            line.unit, line.target = unit, line.target or targets[index]
        line.pieces.append(piece)
        line.nodes.append(index)
    return lines
