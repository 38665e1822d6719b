"""Merging the instances of a node into the parts of a pattern, from the top down."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence

from pageseg.mining.wrappers.alignment import align, pillars
from pageseg.mining.wrappers.corpus import Corpus
from pageseg.mining.wrappers.lone_page import LonePage
from pageseg.mining.wrappers.optionals import Vector, group_optionals, occurrence_vectors
from pageseg.mining.wrappers.pattern import Kind, Part
from pageseg.mining.wrappers.peer_groups import Cell
from pageseg.mining.wrappers.peers import assign_symbols
from pageseg.mining.wrappers.prose import is_prose
from pageseg.mining.wrappers.repeats import Item, Repeat, Slot, fold_repeats, slots_of
from pageseg.mining.wrappers.texts import shape_of
from pageseg.mining.wrappers.tree import TEXT, PageNode

_EXAMPLE_LENGTH = 80
_FEWEST_FOR_STOCK = 5
_DIGITS = re.compile(r"\d+")


def _aligned_pattern(columns: list[list[Cell]]) -> tuple[list[Item], list[list[int]]]:
    """The pattern of the peer matrix, and the row of each cell."""
    symbols = [[cell.symbol for cell in column] for column in columns]
    repeated = {symbol for column in symbols for symbol, count in Counter(column).items() if count > 1}
    # A lone column has no optionals to tell pillars from.
    fixed = pillars(symbols) if len(columns) > 2 else set()
    local: list[list[Hashable]] = []
    for column in symbols:
        stretch = 0
        local.append([])
        for symbol in column:
            stretch += symbol in fixed
            local[-1].append((symbol, stretch) if symbol in repeated else symbol)
    alignment = align(local)
    # A row that some pages show out of order is still one row.
    best_rows: dict[Hashable, int] = {}
    for row, _count in Counter(row for rows in alignment.rows for row in rows).most_common():
        aligned = alignment.symbols[row]
        best_rows.setdefault((aligned, row) if isinstance(aligned, tuple) else aligned, row)
    renumbered = {row: number for number, row in enumerate(sorted(best_rows.values()))}
    rows = [[renumbered[best_rows.get(alignment.symbols[row], row)] for row in column] for column in alignment.rows]
    labelled = {cell.symbol for column in columns for cell in column if cell.anchor.firm} - repeated
    return fold_repeats([alignment.symbols[row] for row in renumbered], labelled), rows


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts))


def _template(nodes: Sequence[PageNode]) -> Part:
    return Part(Kind.TEMPLATE, texts=_distinct(text for node in nodes for text in node.texts()))


def field_of(nodes: Sequence[PageNode]) -> Part:
    shapes = Counter(shape_of(node.text) for node in nodes)
    return Part(
        Kind.FIELD,
        shape=shapes.most_common(1)[0][0],
        example=" ".join(nodes[0].texts())[:_EXAMPLE_LENGTH],
    )


class Merger:
    def __init__(self, corpus: Corpus, lone: LonePage | None = None) -> None:
        self._corpus = corpus
        self._lone = lone

    def children(self, instances: Sequence[PageNode], *, is_value: bool, is_sole: bool) -> list[Part]:
        """With `is_value`, the instances are a row of a table of properties, whose value is data even if constant.

        With `is_sole`, the one instance lies outside the records of a lone page.
        """
        columns = assign_symbols([node.children for node in instances], self._corpus)
        items, rows = _aligned_pattern(columns)
        slot_of_row = {row: slot for slot in slots_of(items) for row in slot.rows}
        members: defaultdict[Slot, list[Cell]] = defaultdict(list)
        for column, column_rows in zip(columns, rows, strict=True):
            for cell, row in zip(column, column_rows, strict=True):
                members[slot_of_row[row]].append(cell)
        values = self._values(members, len(instances))
        parts = {
            slot: self._part(cells, is_value=is_value or slot in values, is_sole=is_sole and slot in items)
            for slot, cells in members.items()
        }
        if not is_value and len({node.page for node in instances}) == len(instances):
            for slot, cells in members.items():
                if parts[slot].kind is Kind.FIELD and not any(cell.anchor.firm for cell in cells):
                    parts[slot].stock = self._stock_links([cell.node for cell in cells])
        return self._arrange(items, parts, occurrence_vectors(items, rows), members if is_sole else None)

    def _values(self, members: dict[Slot, list[Cell]], instances: int) -> set[Slot]:
        """The slots that hold data even where their text never changes."""
        varying = [cells for cells in members.values() if varies(cells)]
        among_properties = any(_is_property(cells) for cells in varying)
        return {
            slot
            for slot, cells in members.items()
            if (among_properties and _is_property(cells)) or (varying and _is_figure(cells))
        }

    def _arrange(
        self,
        items: Sequence[Item],
        parts: dict[Slot, Part],
        vectors: dict[Item, Vector],
        sole_members: dict[Slot, list[Cell]] | None,
    ) -> list[Part]:
        """`sole_members` is given outside the records of a lone page, where nothing else is known to vary."""
        arranged = []
        for item in items:
            if self._lone and sole_members is not None:
                self._keep_only_records(item, parts, sole_members, self._lone)
            if isinstance(item, Repeat):
                part = Part(Kind.SET, children=self._arrange(item.items, parts, vectors, None))
                part.seen_on = frozenset().union(*(parts[slot].seen_on for slot in slots_of([item])))
            else:
                part = parts[item]
            arranged.append((part, vectors[item]))
        return group_optionals(arranged)

    def _keep_only_records(
        self, item: Item, parts: dict[Slot, Part], members: dict[Slot, list[Cell]], lone: LonePage
    ) -> None:
        slots = list(slots_of([item]))
        if isinstance(item, Slot):
            is_data = parts[item].kind is Kind.ELEMENT or any(lone.is_item(cell.node) for cell in members[item])
        else:
            leaves = [leaf for slot in slots for cell in members[slot] for leaf in cell.node.leaves()]
            is_data = not lone.is_menu(leaves) and any(parts[slot].fields() for slot in slots)
        if not is_data:
            for slot in slots:
                parts[slot] = self._placed(_template([cell.node for cell in members[slot]]), members[slot])

    def _part(self, cells: list[Cell], *, is_value: bool, is_sole: bool) -> Part:
        nodes = [cell.node for cell in cells]
        is_label = all(cell.anchor.label and cell.anchor.label.alone and cell.anchor.firm for cell in cells)
        if self._lone and len(nodes) > 1 and not varies(cells):
            # A page may show an item twice.
            is_value = is_value or self._lone.holds_item(nodes[0])
        # The samples may all be of one maker.
        may_vary = is_value or (len(nodes) == self._corpus.pages and all(map(self._corpus.names_the_subject, nodes)))
        if is_label or (not may_vary and self._is_constant(nodes)):
            part = _template(nodes)
        elif not nodes[0].children or is_prose(nodes, self._corpus):
            part = field_of(nodes)
        else:
            is_sole = is_sole and not (self._lone and self._lone.is_item(nodes[0]))
            part = Part(Kind.ELEMENT, children=self.children(nodes, is_value=is_value, is_sole=is_sole))
            if not part.fields():
                part = _template(nodes)
        return self._placed(part, cells)

    def _placed(self, part: Part, cells: list[Cell]) -> Part:
        """Adds what tells the part from its siblings."""
        part.tag = cells[0].node.tag
        part.seen_on = frozenset(self._corpus.ranks[cell.node.page] for cell in cells)
        marks = Counter(mark for cell in cells for mark in self._corpus.marks(cell.node))
        part.marks = tuple(sorted(mark for mark, count in marks.items() if 2 * count >= len(cells)))
        if all(cell.anchor.firm for cell in cells) or (part.kind is not Kind.TEMPLATE and len(cells) > 1):
            labels, afters = [cell.anchor.label for cell in cells], [cell.anchor.after for cell in cells]
            if all(labels) and all(cell.anchor.firm for cell in cells):
                part.labels = _distinct(lead.text for lead in labels if lead)
            if all(afters):
                part.after = _distinct(lead.text for lead in afters if lead)
                part.loose = not any(cell.anchor.firm for cell in cells)
        positions = {cell.position for cell in cells}
        part.position = positions.pop() if len(positions) == 1 else None
        return part

    def _is_constant(self, nodes: Sequence[PageNode]) -> bool:
        """Whether the nodes say the same everywhere, and are seen often enough for that to be no accident."""
        pages: defaultdict[tuple[str, ...], set[int]] = defaultdict(set)
        for node in nodes:
            pages[node.texts()].add(node.page)
        seen_on = len({node.page for node in nodes})
        if len(pages) > 1:
            return seen_on > 1 and all(len(numbers) == seen_on for numbers in pages.values())
        if len(nodes) >= max(2, min(3, self._corpus.pages)) and (seen_on > 1 or len(nodes) > 2 or nodes[0].size == 1):
            return True
        return all(map(self._corpus.is_widespread, nodes[0].texts()))

    def _stock_links(self, nodes: Sequence[PageNode]) -> tuple[str, ...]:
        """Links that every sample shows: in this very list, or as one of two wordings that the template has here."""
        corpus = self._corpus
        if corpus.pages < _FEWEST_FOR_STOCK or not all("<a>" in node.marks and node.tag == TEXT for node in nodes):
            return ()
        wordings = {_DIGITS.sub("", node.text) for node in nodes}
        holders = Counter(text for text, _page in {(node.text, node.page) for node in nodes})
        subjects = {node.text for node in nodes if corpus.is_in_title(node)}
        return tuple(
            text
            for text in _distinct(node.text for node in nodes)
            if text not in subjects and corpus.is_everywhere(text)
            if holders[text] == corpus.pages or (len(wordings) == 2 and holders[text] > 1 and " " in text)
        )


def varies(cells: list[Cell]) -> bool:
    return len({cell.node.texts() for cell in cells}) > 1


def _is_property(cells: list[Cell]) -> bool:
    """A value with its label, or beside it."""
    return all(cell.anchor.firm and cell.node.size <= 3 for cell in cells) and not any(
        cell.anchor.label and cell.anchor.label.alone for cell in cells
    )


def _is_figure(cells: list[Cell]) -> bool:
    """A price or a date among other data, which a few pages may share by chance."""
    node = cells[0].node
    return node.size == 1 and shape_of(node.texts()[0]) in ("price", "date")
