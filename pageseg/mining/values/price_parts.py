"""Prices that a page writes in several elements: the whole, the cents and the currency's sign."""

import re
from collections.abc import Sequence

from pageseg.mining.values.prices import is_price

_LONGEST_WHOLE = 30
_NAMES_CENTS = re.compile(
    r"(?<!re)(?<!ac)(?<!per)cent(?!er|r)|fraction|decimal|minor|sup(?!p)|penn|pence", re.IGNORECASE
)
_WHOLE = re.compile(r"(?<!\d)(?<!\d[.,])(?:\d+|\d{1,3}(?:[.,]\d{2,3})*([.,])\d{3})$")
_CENTS = re.compile(r"\d\d(?![\d%]|[.,]\d|\s%)")
_SIGN_AND_CENTS = re.compile(r"[.,]\s?(?:\d\d(?!\d)|[-–]|$)")


def names_cents(markup: str) -> bool:
    """Whether an element's tag, id or classes say that it holds the cents."""
    return bool(_NAMES_CENTS.search(markup))


def joint(before: str, text: str, *, is_cents: bool) -> str | None:
    """What joins two parts of one number, or None where they are not that. `is_cents` is what the markup says."""
    if before[-1].isdigit() and _SIGN_AND_CENTS.match(text):
        return ""
    if is_cents and _CENTS.match(text):
        if whole := _WHOLE.search(before[-_LONGEST_WHOLE:]):
            return "," if whole[1] == "." else "."
        if before[-1] in ".,€" and _WHOLE.search(before[-_LONGEST_WHOLE:-1].rstrip()):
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
