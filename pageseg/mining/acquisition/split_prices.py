"""Prices that a page writes in several elements: the whole, the cents and the currency's sign."""

import re
from collections.abc import Sequence

from pageseg.mining.values import is_price

LONGEST_PART = 14
MOST_PARTS = 4

_CENTS_NAMES = frozenset({"cents", "cent", "decimal", "decimals", "fraction", "fractional", "minor", "pence", "sup"})
_WHOLE = re.compile(r"(?<![\d.,])(?:\d+|\d{1,3}(?:([.,])\d{3})+)$")
_CENTS = re.compile(r"\d\d(?![\d%]|[.,]\d|\s%)")
_SIGN_AND_CENTS = re.compile(r"[.,]\s?(?:\d\d(?!\d)|[-–]|$)")


def are_cents(tag: str, names: Sequence[str]) -> bool:
    return tag in ("sup", "small") or not _CENTS_NAMES.isdisjoint(names)


def joint(before: str, text: str, *, is_cents: bool) -> str | None:
    """What joins two parts of one number, or None where they are not that. `is_cents` is what the markup says."""
    if before[-1].isdigit() and _SIGN_AND_CENTS.match(text):
        return ""
    if is_cents and _CENTS.match(text):
        if whole := _WHOLE.search(before):
            return "," if whole[1] == "." else "."
        if before[-1] in ".,€" and _WHOLE.search(before[:-1].rstrip()):
            return ""
    return None


def joints(parts: Sequence[str]) -> list[str] | None:
    """What comes before each part, if together they are one price and none is a price with cents by itself."""
    if not any(map(str.isdigit, "".join(parts))):
        return None
    text, found = parts[0], [""]
    for part in parts[1:]:
        between = joint(text, part, is_cents=True)
        if between is None and any(map(str.isdigit, part)) and any(map(str.isdigit, text)):
            return None
        found.append("" if part == "€" and text[-1].isdigit() else " " if between is None else between)
        text += found[-1] + part
    return found if is_price(text) else None
