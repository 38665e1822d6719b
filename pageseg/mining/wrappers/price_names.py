"""One name for the price to pay, wherever a record has it, and one for the former price."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pageseg.mining.wrappers.page_node import COLUMN, OLD_PRICE, PRICE
from pageseg.mining.wrappers.pattern import PAGE, Part, Wrapper

PRICE_NAME, OLD_PRICE_NAME = "price", "old_price"
_ALL = 1.03
"""Shares are rounded."""


@dataclass(eq=False)
class PriceField:
    part: Part
    own_name: str
    """What it is called where it is not the record's price."""
    share: float
    """Of the records that have it."""
    rank: tuple[bool, ...]
    """The lowest is most likely the price of the record."""
    is_labelled: bool


def one_column(fields: list[PriceField], *, in_set: bool) -> list[PriceField]:
    """The likeliest of a record's prices, and those that stand in for it where it is absent."""
    column: list[PriceField] = []
    for field in sorted(fields, key=lambda field: field.rank):
        are_apart = all(field.part.seen_on.isdisjoint(other.part.seen_on) for other in column)
        if are_apart or (in_set and field.share + sum(other.share for other in column) <= _ALL):
            column.append(field)
    return column


def plain_names_for_rows(wrapper: Wrapper) -> Wrapper:
    """Where a page and its list both have a price, `price` is that of what a row is. Changes the parts in place."""
    parts = wrapper.named_parts()
    records = [wrapper.root] if wrapper.rows == PAGE else parts[wrapper.rows]
    own = {field.name for record in records for field in _own_prices(record)}
    for name in (PRICE_NAME, OLD_PRICE_NAME):
        numbered = sorted((len(other), other) for other in own if re.fullmatch(rf"{name}_\d+", other))
        if numbered and name not in own:
            other = numbered[0][1]
            for part in parts.get(name, []) + parts[other]:
                part.name = name if part.name == other else other
    return wrapper


def _own_prices(record: Part) -> Iterator[Part]:
    for part in record.children:
        if part.tag in (PRICE, OLD_PRICE) or part.tag.startswith(COLUMN):
            yield from part.fields()
        elif not part.holds_records():
            yield from _own_prices(part)
