"""A wrapper's texts as values of their fields' types."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple
from urllib.parse import urljoin, urlsplit

from pageseg.errors import InputError
from pageseg.files.archive import FILE_ORIGIN
from pageseg.mining.values import NUMBER, PRICE, Conventions, read_date, read_number, read_price
from pageseg.mining.wrappers.data_keys import Key, data_keys
from pageseg.mining.wrappers.pattern import ITEM_URL, FieldType, Wrapper
from pageseg.translation import gettext as _

_QUOTED_LENGTH = 60
_LONGEST_VALUE = 300
_ABBREVIATED = re.compile(r"\d[kKMB]\b")
RANGE = re.compile(r"\d\s?[-–—~]\s?\d++(?![.,]?\d*\s?%)")
"""One sign may serve both ends, as in `5–9 €`. In `$5 -20%`, the second is a discount."""
_DASH = re.compile(r"[–—~]|\s(?:-|to|bis|au|al|tot)\s")
_YEAR = re.compile(r"(?<![\d+])(?<!:\d\d[-.])(?:1[5-9]|20)\d\d(?!\d)")


class Typed(NamedTuple):
    normalised: dict[str, Any]
    """The fields of `data`. A value that cannot be read is None."""
    notes: list[str]
    """Why, for each of those."""


def typed(wrapper: Wrapper, data: Mapping[str, Any], conventions: Conventions, base: str = "") -> Typed:
    """`conventions` and `base` are the page's, as its `Extraction` has them."""
    notes: list[str] = []

    def record(keys: Mapping[str, Key], values: Mapping[str, Any], item_url: str) -> dict[str, Any]:
        item_url = values.get(ITEM_URL, item_url)
        return {name: value(keys[name], given, item_url) for name, given in values.items() if name in keys}

    def value(key: Key, given: Any, item_url: str) -> Any:
        if isinstance(given, list):
            return [value(key, member, item_url) for member in given]
        if key.is_set:
            return record(key.members, given, item_url)
        return noted_value(key, given, conventions, item_url if key.of_item else base, notes)

    return Typed(record(data_keys(wrapper), data, base), list(dict.fromkeys(notes)))


def noted_value(key: Key, text: str, conventions: Conventions, base: str, notes: list[str]) -> Any:
    """The typed value, or None and a note."""
    try:
        return typed_value(key.type, text, conventions, base)
    except InputError as error:
        # The reason for an ambiguous value quotes it, which may be the whole text.
        quote = f'"{shortened(text)}"'
        notes.append(f"{key.name}: {error}" if quote in str(error) else f"{key.name}: {quote}: {error}")
        return None


def shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _QUOTED_LENGTH else text[: _QUOTED_LENGTH - 1] + "…"


def typed_value(field_type: FieldType, text: str, conventions: Conventions, base: str = "") -> Any:
    """Raises an `InputError` that says why, where the text is not one such value."""
    if field_type is FieldType.TEXT:
        return text
    if field_type is FieldType.ADDRESS:
        return _address(text, base)
    if len(text) > _LONGEST_VALUE:
        raise InputError(_("It is a long text, and no single value."))
    return {FieldType.NUMBER: _number, FieldType.PRICE: _price, FieldType.DATE: _date}[field_type](text, conventions)


def _check_single(pattern: re.Pattern[str], text: str, read: Callable[[str], object]) -> None:
    """Of `$5 to $9`, the first alone would be a wrong value."""
    if len(found := {match[0] for match in pattern.finditer(text)}) > 1 and len(set(map(read, found))) > 1:
        raise InputError(_("It holds several values."))


def _number(text: str, conventions: Conventions) -> int | float:
    _check_single(NUMBER, text, lambda part: read_number(part, conventions))
    if _ABBREVIATED.search(text):
        raise InputError(_("A letter may give its size."))
    if (number := read_number(text, conventions)) is None:
        raise InputError(_("It holds no number."))
    return number


def _price(text: str, conventions: Conventions) -> dict[str, Any]:
    _check_single(PRICE, text, lambda part: read_price(part, conventions))
    if RANGE.search(text):
        raise InputError(_("It holds several values."))
    if (price := read_price(text, conventions)) is None:
        raise InputError(_("It holds no price."))
    return price._asdict()


def _date(text: str, conventions: Conventions) -> str:
    if len(set(_YEAR.findall(text))) > 1 or _is_period(text, conventions):
        raise InputError(_("It holds several values."))
    if (date := read_date(text, conventions)) is None:
        raise InputError(_("It holds no date."))
    return date


def _is_period(text: str, conventions: Conventions) -> bool:
    """As `3–9 March 2021`. A time after a dash is no date."""
    first, *later = _DASH.split(text)
    return any(map(str.isdigit, first)) and any(read_date(part, conventions) for part in later)


def _address(text: str, base: str) -> str:
    """It stays as it is written where the page's own address is unknown."""
    try:
        return text if urlsplit(text).scheme or base.startswith(FILE_ORIGIN) else urljoin(base, text)
    except ValueError:
        raise InputError(_("It is no address.")) from None
