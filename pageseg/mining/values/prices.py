"""Prices, and numbers with or without a currency."""

import re
from typing import NamedTuple

from babel.numbers import get_currency_precision

from pageseg.mining.values.ambiguity import AmbiguousValueError
from pageseg.mining.values.cldr import currencies_of, decimal_sign, main_country, main_language
from pageseg.mining.values.conventions import Conventions
from pageseg.mining.values.currencies import SIGN_AFTER, SIGN_BEFORE, SYMBOL, candidates, currency_of
from pageseg.mining.values.numerals import NOT_WITHIN_NUMERAL, NUMERAL, ambiguous, readings
from pageseg.translation import gettext as _

_MINUS = r"(?:(?<![\w.,%€£)])[-−])"
_NO_CENTS = r"[.,:][-–—]{1,2}(?!\d)"
# In `2 € 5,99` and `was 4.50 CHF 2.25`, the sign belongs to the second number.
_NUMBER_BEFORE_PRICE = (
    rf"(?:\d{{1,30}}\s{SYMBOL}|[\d.,]{{1,30}}\s[A-Z]{{3}})\s[\d.,'’ ]{{0,20}}\d[.,]\d\d"
    rf"(?!\d|\s?(?:{SYMBOL}|[A-Z]{{3}}|[%/]))"
)
# As in `TL2010Q`, `CVE-2025` and `Fr 8:00`.
_REST_OF_A_CODE = r"(?<=[A-Za-z])(?:\d+[A-Za-z]|-\d+(?![.,]?\d)|\s\d\d?:\d)"
PRICE = re.compile(
    rf"""(?P<minus>{_MINUS})?(?:
        (?P<before>{SIGN_BEFORE})(?!{_REST_OF_A_CODE})(?:(?<=[^\W\d])\.|(?<=/)\.)?\s{{0,2}}(?P<inner_minus>[-−])?(?P<first>{NUMERAL})
        (?:{_NO_CENTS})?(?:\s?(?P<code>(?:US|CA|AU|NZ|SG|HK|TW)D|MXN|ARS|CLP|COP|JPY|CNY)\b(?!\s?\d))?
      | (?=[\d.]){NOT_WITHIN_NUMERAL}(?<![A-Za-z])(?!{_NUMBER_BEFORE_PRICE})(?P<second>{NUMERAL})(?:
            €(?P<cents>\d\d)(?![\d€]|[.,]\d|\s€)
          | (?:{_NO_CENTS})?(?!\s{SYMBOL}\.?\d)\s{{0,2}}(?P<after>{SIGN_AFTER})
          | {_NO_CENTS}
        )
    )""",
    re.VERBOSE,
)
NUMBER = re.compile(rf"{_MINUS}?{NOT_WITHIN_NUMERAL}(?:\d{{1,18}}€\d\d(?![\d€]|[.,]\d)|{NUMERAL})")
_MAGNITUDE = re.compile(
    r"(?:[kKMB]|m|bn)\b|\s?(?i:thousand|[mb]illion|mio|mln|mrd|lakh|lacs?\b|crore|тыс|млн|万|萬|만)"
)
_AROUND = " \xa0\n\t*.()"


class Price(NamedTuple):
    amount: int | float
    currency: str | None
    """The ISO code. None where the page does not say which currency its sign means."""


def read_price(text: str, conventions: Conventions) -> Price | None:
    """The first in the text. A text that is only a number is a price in the currency that the page states."""
    if found := PRICE.search(text):
        return _price(found, conventions)
    bare = NUMBER.fullmatch(text.strip())
    amount = _number(bare, conventions) if bare else None
    return None if amount is None else Price(amount, conventions.currency or None)


def read_number(text: str, conventions: Conventions) -> int | float | None:
    """The first in the text."""
    number = NUMBER.search(text)
    if number is None:
        return None
    priced = None if len(number[0]) == len(text) and "€" not in text else PRICE.search(text)
    if priced and priced.start() <= number.start():
        price = _price(priced, conventions)
        return price.amount if price else None
    return _number(number, conventions)


def is_price(text: str) -> bool:
    found = PRICE.fullmatch(text.strip()) or PRICE.fullmatch(text.strip(_AROUND))
    return found is not None and bool(readings(numeral_of(found)))


def is_number(text: str) -> bool:
    found = NUMBER.fullmatch(text.strip().removeprefix("+"))
    return found is not None and "€" not in text and bool(readings(found[0].lstrip("-−")))


def numeral_of(price: re.Match[str]) -> str:
    return price["first"] or price["second"]


def _number(found: re.Match[str], conventions: Conventions) -> int | float | None:
    numeral = found[0].lstrip("-−")
    values = readings(numeral)
    if not values:
        return None
    _refuse_magnitude(found, only_words=True)
    decimal = conventions.decimal or decimal_sign(conventions.region)
    if len(set(values.values())) > 1 and decimal not in values:
        raise ambiguous(found[0], values)
    value = values.get(decimal, next(iter(values.values())))
    return value if numeral == found[0] else -value


def _price(found: re.Match[str], conventions: Conventions) -> Price | None:
    values = readings(numeral_of(found))
    if not values:
        return None
    _refuse_magnitude(found, only_words=False)
    sign = "€" if found["cents"] else found["code"] or found["before"] or found["after"]
    currency = currency_of(sign, conventions) if sign else conventions.currency or None
    amount = min(values.values())
    if found["cents"]:
        amount = float(f"{int(max(values.values()))}.{found['cents']}")
    elif amount != max(values.values()):
        amount = _thousands_or_fraction(found, values, currency or next(iter(candidates(sign or "")), ""), conventions)
    return Price(-amount if found["minus"] or found["inner_minus"] else amount, currency)


def _thousands_or_fraction(
    found: re.Match[str], values: dict[str, int | float], currency: str, conventions: Conventions
) -> int | float:
    """For `1.299`. Few prices have three decimals, so that reading needs the currency to be at home on the page."""
    thousands, digits = max(values.values()), get_currency_precision(currency)
    if digits == 0 or re.search(_NO_CENTS, found[0]):
        return thousands
    # An ISO code begins with its country.
    home = "de" if currency == "EUR" else currency[:2].lower()
    decimal = conventions.decimal or decimal_sign(conventions.region or f"{main_language(home)}-{home}")
    country = conventions.country or main_country(conventions.locale.partition("-")[0])
    is_at_home = digits == 3 or currency in currencies_of(country) or bool(conventions.decimal)
    if decimal in values and (values[decimal] == thousands or is_at_home):
        return values[decimal]
    raise ambiguous(found[0], values)


def _refuse_magnitude(found: re.Match[str], *, only_words: bool) -> None:
    """A lone letter after a number is as likely a unit, as in `5m`."""
    word = _MAGNITUDE.match(found.string, found.end()) if found[0][-1].isdecimal() else None
    if word and not (only_words and word[0] in ("k", "K", "M", "B", "m")):
        raise AmbiguousValueError(
            _('"%(text)s" gives its size by a word or a letter, and MoB reads only digits.')
            % {"text": found[0] + word[0]}
        )
