"""The link from each record of a list to its item's own page, found from where its values stand."""

from collections.abc import Iterator, Sequence
from typing import Any

from selectolax.lexbor import LexborNode

from pageseg.mining.item_links import ItemLinks, Link
from pageseg.mining.links import ancestors, link_address
from pageseg.mining.wrappers.extraction import Record, Value

_SHARED = -1
_WIDEST_LONE_CARD = 3


def values_in(item: Any) -> Iterator[Value]:
    if isinstance(item, Value):
        yield item
    else:
        for member in item.values() if isinstance(item, dict) else item:
            yield from values_in(member)


class RecordLinks:
    """For the pages of one list."""

    def __init__(self, field: str = "") -> None:
        """`field` has the address, where somebody has chosen one."""
        self._field = field
        self._links = ItemLinks()

    def of(self, records: Sequence[Record], base: str) -> list[Link | None]:
        if not self._field:
            return self._links.of(_cards(records), base)
        values = (next(values_in(record.get(self._field, ())), None) for record in records)
        return [
            Link(url, value.source) if value and (url := link_address(base, value.text)) else None for value in values
        ]


def _cards(records: Sequence[Record]) -> list[list[LexborNode]]:
    """Each record's topmost elements that hold no value of another."""
    chains = [[list(ancestors(value.source)) for value in values_in(record)] for record in records]
    owners: dict[int, int] = {}
    for number, own in enumerate(chains):
        for node in (node for chain in own for node in chain):
            owners[node.mem_id] = number if owners.get(node.mem_id, number) == number else _SHARED
    cards = []
    for number, own in enumerate(chains):
        unshared = ([node for node in chain if owners[node.mem_id] == number] for chain in own)
        tops = {chain[-1].mem_id: chain[-1] for chain in unshared if chain}
        is_lone = any(top.tag == "html" for top in tops.values())
        cards.append([_lone_card(own)] if is_lone else list(tops.values()))
    return cards


def _lone_card(chains: list[list[LexborNode]]) -> LexborNode:
    """The element around the values, or the nearest around that which has a link."""
    common = set.intersection(*({node.mem_id for node in chain} for chain in chains))
    around = [node for node in chains[0] if node.mem_id in common]
    near = (node for node in around[:_WIDEST_LONE_CARD] if node.tag not in ("body", "html"))
    return next((node for node in near if node.css_first("a[href]")), around[0])
