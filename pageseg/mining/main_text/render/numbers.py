"""The numbers of an ordered list's items, as a browser counts them."""

import re

from pageseg.mining.outline import Outline

_INTEGER = re.compile(r"\s*([-+]?\d{1,9})(?!\d)", re.ASCII)
_ROMAN = (
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"),
    (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
)  # fmt: skip


def integer(value: str | None, default: int) -> int:
    """As HTML reads an attribute: `3rd` is 3."""
    return int(found[1]) if value and (found := _INTEGER.match(value)) else default


def item_numbers(outline: Outline, ordered_list: int) -> dict[int, int]:
    """By region, for all of its items, kept or not."""
    regions, items, own = outline.regions, [], {ordered_list}
    for index in range(ordered_list + 1, len(regions)):
        region = regions[index]
        if region.parent < ordered_list:
            break
        if region.parent in own and region.tag == "li":
            items.append(index)
        elif region.parent in own and region.tag not in ("ul", "ol"):
            own.add(index)
    facts = outline.facts.get(ordered_list, {})
    step = -1 if "reversed" in facts else 1
    number, numbers = integer(facts.get("start"), len(items) if step < 0 else 1), {}
    for item in items:
        numbers[item] = integer(outline.facts.get(item, {}).get("value"), number)
        number = numbers[item] + step
    return numbers


def label(number: int, kind: str | None) -> str:
    """In letters or Roman numerals, where the list's `type` says so."""
    text = ""
    if kind in ("a", "A"):
        while number > 0:
            number, letter = divmod(number - 1, 26)
            text = chr(ord("a") + letter) + text
    elif kind in ("i", "I") and 0 < number < 4000:
        for value, numeral in _ROMAN:
            count, number = divmod(number, value)
            text += numeral * count
    return (text.upper() if kind in ("A", "I") else text) or str(number)
