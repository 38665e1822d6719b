"""Choosing the kinds of card on sample pages."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pageseg.mining.wrappers.card_families import FEWEST_CARDS, LONGEST_COUNTED, Family, families_of
from pageseg.mining.wrappers.card_grids import Card, Grids
from pageseg.mining.wrappers.cards import CardKind
from pageseg.mining.wrappers.page_node import TEXT, PageNode

_MOST_KINDS = 12
_SHORTEST_CATALOGUE = 8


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
        left = [each.rest for each in taken]
        is_main = not lists and (len(trees) == 1 or _is_main(best, left))
        if len(cards) < FEWEST_CARDS or not (is_main or len(trees) == 1 or _is_safe(best, len(cards), left)):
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
    """Whether it outweighs all else that the pages say. Reviews never outweigh a product."""
    own = sum(min(len(leaf.text), LONGEST_COUNTED) for leaves in _own_texts(rest) for leaf in leaves)
    if _have_a_subject(rest):
        return family.priced > 0.5 and not family.is_constant and family.length > 5 * own and _is_long(family, rest)
    return family.length > own * (5 if family.is_constant else 1)


def _is_long(family: Family, pages: Sequence[PageNode]) -> bool:
    return len(family.blocks) >= _SHORTEST_CATALOGUE * len(pages)


def _is_safe(family: Family, cards: int, rest: Sequence[PageNode]) -> bool:
    """Beside a page's subject only offers with clear marks are gathered, and only if nothing else looks like them."""
    is_known = bool(family.kind.names) and (family.kind.is_telling or family.linked > 0.5)
    if _have_a_subject(rest):
        return family.priced > 0.5 and (family.is_constant or is_known) and cards == len(family.blocks)
    return family.priced > 0.5 and (family.is_constant or is_known or family.linked > 0.5)


def _have_a_subject(pages: Sequence[PageNode]) -> bool:
    """Whether most have a price of their own."""
    return 2 * sum(any(leaf.shape == "price" for leaf in leaves) for leaves in _own_texts(pages)) > len(pages)


def _own_texts(pages: Sequence[PageNode]) -> list[list[PageNode]]:
    """For each page, those that most others lack."""
    texts = [{leaf.text: leaf for leaf in page.leaves() if leaf.tag == TEXT} for page in pages]
    holders = Counter(text for own in texts for text in own)
    return [[leaf for text, leaf in own.items() if holders[text] <= max(1, len(pages) / 3)] for own in texts]
