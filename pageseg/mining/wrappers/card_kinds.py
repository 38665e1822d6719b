"""Choosing the kinds of card on sample pages."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pageseg.mining.wrappers.card_families import FEWEST_CARDS, LONGEST_COUNTED, Family, families_of
from pageseg.mining.wrappers.card_grids import Card, Grids
from pageseg.mining.wrappers.cards import CardKind
from pageseg.mining.wrappers.page_node import TEXT, PageNode

_MOST_KINDS = 12


class CardList(NamedTuple):
    kind: CardKind
    cards: list[Card]
    is_main: bool
    """The pages are about it."""
    joins_main: bool
    """Both are offers, so they are one list, though they are built differently."""


def gather_cards(trees: Sequence[PageNode]) -> tuple[list[CardList], list[PageNode]]:
    """The lists, the weightiest first, and the pages without their cards."""
    lists: list[CardList] = []
    rest = list(trees)
    families = sorted(families_of(trees), key=Family.rank, reverse=True)
    gone: set[PageNode] = set()
    main: Family | None = None
    while families and len(lists) < _MOST_KINDS:
        best = families[0]
        best = next((family for family in families if family.has_as_detail(best)), best)
        families.remove(best)
        taken = [Grids(tree, best.kind.cards_in(tree)) for tree in rest]
        cards = [card for each in taken for card in each.cards]
        is_main = not lists and _is_main(best, [each.rest for each in taken])
        # Beside a page's subject, a mistake would cost more than it gains.
        is_known = bool(best.kind.names) and (best.kind.is_telling or best.linked > 0.5)
        is_safe = best.priced > 0.5 and (best.is_constant or is_known)
        if len(cards) < FEWEST_CARDS or not (is_main or is_safe or len(trees) == 1):
            continue
        # On a lone page a tile would be taken for template. Without a place, it is reported.
        rest = [Grids(each.rest, each.tiles).rest if len(trees) == 1 else each.rest for each in taken]
        main = best if is_main else main
        lists.append(CardList(best.kind, cards, is_main, bool(main and main is not best and main.takes_in(best))))
        gone.update(leaf for card in cards for leaf in card.node.leaves())
        families = [family for family in families if 2 * _touched(family, gone) < len(family.blocks)]
    return lists, rest


def _touched(family: Family, gone: set[PageNode]) -> int:
    return sum(not gone.isdisjoint(block.node.leaves()) for block in family.blocks)


def _is_main(family: Family, rest: Sequence[PageNode]) -> bool:
    holders = Counter(text for tree in rest for text in {leaf.text for leaf in tree.leaves() if leaf.tag == TEXT})
    own = sum(min(len(text), LONGEST_COUNTED) for text, count in holders.items() if count == 1)
    return len(rest) == 1 or family.length > own * (5 if family.is_constant else 1)
