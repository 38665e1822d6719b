"""What a page's data states about its own thing, as keys with values, and the way from nested data to those."""

import html
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any

from pageseg.formats.fields import storable

# Under these keys the data goes on describing the same thing, as it is offered in one form or in several.
_SAME_THING = frozenset({
    "offers", "offer", "hasvariant", "variants", "variant", "variations", "selectedvariant", "currentvariant", "skus",
    "workexample", "pricespecification", "itemoffered", "product", "attributes", "edges", "node", "nodes",
})  # fmt: skip
_HOLDS_THE_VALUE = frozenset({"name", "value", "amount", "@value", "@text"})
_CENTS_KEY = re.compile(r"(?:(?:_in)?_c|(?:In)?C|^c)(?:ents|entAmount|ent_amount)$")
_DEEPEST = 7
_LONGEST_KEY = 3
_MOST_MEMBERS = 100
_MOST_STATEMENTS = 3_000
_LONGEST_VALUE = 2_000


class Source(Enum):
    TAG = "meta tag"
    JSON_LD = "JSON-LD"
    MICRODATA = "microdata"
    JSON = "embedded JSON"
    ATTRIBUTE = "attribute"


@dataclass(frozen=True)
class Statement:
    key: tuple[str, ...]
    """The way to the value, such as `("seller", "id")`."""
    value: str
    source: Source
    variant: int | None = None
    """The place of the offer that says so, where the thing has several. None for the thing itself."""


def statements_of(
    thing: Mapping[str, Any], source: Source, by_id: Mapping[str, Mapping[str, Any]] | None = None
) -> list[Statement]:
    """`by_id` has the things that a bare `@id` may refer to."""
    found: list[Statement] = []
    visits = 0

    def read(node: Mapping[str, Any], path: tuple[str, ...], variant: int | None, depth: int) -> None:
        nonlocal visits
        visits += 1
        if by_id and len(node) <= 2 and isinstance(reference := node.get("@id"), str):
            node = by_id.get(reference, node)
        path += _qualifiers(node)
        for key, given in node.items():
            if len(found) + visits > _MOST_STATEMENTS:
                return
            members = given[:_MOST_MEMBERS] if isinstance(given, list) else [given]
            is_same = not path and key.lower() in _SAME_THING
            is_plain = bool(path) and key in _HOLDS_THE_VALUE and (key != "@text" or "name" not in node)
            for place, member in enumerate(members):
                if isinstance(member, dict):
                    if depth < _DEEPEST and is_same:
                        read(member, path, place if variant is None and len(members) > 1 else variant, depth + 1)
                    # A list in a script's data holds other things, where one of schema.org's holds a key's values.
                    elif len(path) < _LONGEST_KEY - 1 and (source is not Source.JSON or member is given):
                        read(member, path if is_plain and depth < _DEEPEST else (*path, key), variant, depth + 1)
                elif amount := _in_cents(path, key, member):
                    found.append(Statement(*amount, source, variant))
                elif (is_plain or key[:1] != "@") and (text := text_of(member)):
                    found.append(Statement(path if is_plain else (*path, key), text, source, variant))

    read(thing, (), None, 0)
    return found


def _in_cents(path: tuple[str, ...], key: str, value: object) -> tuple[tuple[str, ...], str] | None:
    """The key and the amount, where the key says that it counts in cents: `priceInCents`, `price.centAmount`."""
    if not (cents := _CENTS_KEY.search(key)) or not re.fullmatch(r"\d{1,15}", digits := text_of(value)):
        return None
    rest = key[: cents.start()]
    way = path if path and rest in ("", *_HOLDS_THE_VALUE) else (*path, rest or key)
    return way, f"{int(digits) / 100:.2f}"


def _qualifiers(node: Mapping[str, Any]) -> tuple[str, ...]:
    """A price of a special kind, such as a list price or one for each kilogram, has that in its key."""
    kinds = [kind.rpartition("/")[2] for kind in texts_at(node, "priceType")]
    measures = [key for key in ("referenceQuantity", "billingDuration", "validForMemberTier") if key in node]
    return (*kinds, *measures)[:1]


def text_of(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str | int) or len(text := str(value)) > _LONGEST_VALUE:
        return ""
    return " ".join(storable(html.unescape(text) if re.search(r"&#?\w+;", text) else text).split())


def texts_at(thing: Mapping[str, Any], *keys: str) -> Iterator[str]:
    for key in keys:
        given = thing.get(key)
        yield from filter(None, map(text_of, given[:_MOST_MEMBERS] if isinstance(given, list) else [given]))
