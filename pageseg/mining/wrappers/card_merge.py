"""Merging the cards of all grids into the pattern of one set."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pageseg.mining.wrappers.anchors import Anchor
from pageseg.mining.wrappers.card_columns import Column, columns_of
from pageseg.mining.wrappers.card_kinds import CardList
from pageseg.mining.wrappers.cards import SECTION
from pageseg.mining.wrappers.corpus import Corpus
from pageseg.mining.wrappers.optionals import group_optionals
from pageseg.mining.wrappers.pattern import Kind, Part
from pageseg.mining.wrappers.peer_groups import Cell
from pageseg.mining.wrappers.repeats import Slot
from pageseg.mining.wrappers.texts import PLAIN
from pageseg.mining.wrappers.tree import TEXT, PageNode
from pageseg.mining.wrappers.tree_merge import Merger, field_of, varies


class CardTable(NamedTuple):
    cards: Part
    """The set."""
    outer: Part
    """The set, or the optional around it."""
    columns: list[Column]


def merge_cards(lists: Sequence[CardList], corpus: Corpus) -> Iterator[CardTable]:
    main = [card for found in lists if found.is_main or found.joins_main for card in found.cards]
    headings = {(card.node.page, card.heading.text): card.heading for card in main if card.heading}
    has_sections = len(headings) > len({page for page, _text in headings})
    for found in lists:
        nodes = [card.node for card in found.cards]
        merger = _CardMerger(corpus.of_cards(nodes))
        card = merger.card(nodes)
        cards = found.kind.as_set([card])
        cards.seen_on = card.seen_on
        columns = columns_of(card, nodes, merger.instances)
        if has_sections and (found.is_main or found.joins_main):
            section = replace(field_of([*headings.values()]), tag=SECTION, shape=PLAIN, seen_on=card.seen_on)
            cards.children.append(section)
            columns.append(Column([section], set(nodes), frozenset({SECTION}), frozenset(), False))
        (outer,) = group_optionals([(cards, tuple(rank in cards.seen_on for rank in range(corpus.pages)))])
        yield CardTable(cards, outer, columns)


class _CardMerger(Merger):
    """In a card, only what all cards say is template, on however many pages the rest recurs."""

    def __init__(self, corpus: Corpus) -> None:
        super().__init__(corpus)
        self.instances: dict[Part, list[PageNode]] = {}

    def card(self, nodes: Sequence[PageNode]) -> Part:
        part = Part(Kind.ELEMENT, children=self.children(nodes, is_value=False, is_sole=False))
        return self._placed(part, [Cell(node, Anchor(), column, 0) for column, node in enumerate(nodes)])

    def _placed(self, part: Part, cells: list[Cell]) -> Part:
        self.instances[part] = [cell.node for cell in cells]
        return super()._placed(part, cells)

    def _values(self, members: dict[Slot, list[Cell]], instances: int) -> set[Slot]:
        """A text that only some cards have, such as `Sold out`, is data, unless it is the label of what follows."""
        changing = {
            (cell.column, cell.index): slot for slot, cells in members.items() if varies(cells) for cell in cells
        }
        values = super()._values(members, instances)
        for slot, cells in members.items():
            if len({cell.column for cell in cells}) < instances and not varies(cells):
                follower = changing.get((cells[0].column, cells[0].index + 1))
                if follower is None or [cell.column for cell in members[follower]] != [cell.column for cell in cells]:
                    values.add(slot)
        return values

    def _is_constant(self, nodes: Sequence[PageNode]) -> bool:
        has_figure = any(leaf.tag == TEXT and leaf.shape != PLAIN for leaf in nodes[0].leaves())
        return len(nodes) > 1 and len({node.texts() for node in nodes}) == 1 and not has_figure
