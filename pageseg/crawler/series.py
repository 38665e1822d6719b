"""Addresses that differ only in a number or a date: the pages of a list, or of a calendar."""

import calendar
import re
import time
from dataclasses import dataclass
from functools import lru_cache

from pageseg.address_keys import Address, key_of
from pageseg.addresses import origin_of

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_MONTH_NAME = re.compile(rf"(?<![a-z])(?:{_MONTHS})(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?(?![a-z])", re.I)
_NUMBER = re.compile(r"(?<!%)(?<!%[0-9A-F])(?:(?<==)-)?\d{1,18}")
_YEAR = r"(?:19|20)\d\d"
_MONTH = rf"(?:1[0-2]|0?[1-9]|(?:{_MONTHS})[a-z]*)"
_DATE = re.compile(
    rf"(?<!\d)({_YEAR})(?:[-/._]|%2F)(?:{_MONTH}|W\d\d)(?![a-z\d])|(?<![a-z\d]){_MONTH}[-.]({_YEAR})(?!\d)", re.I
)
# Without one of these words, 2024 or 202405 is as likely to be an item's number.
_CALENDAR_WORD = re.compile(
    r"year|month|week|date|[ck]alend|agenda|archiv|schedule|(?<![a-z])(?:y|m|ym|day|cal)=", re.I
)
_BARE_DATE = re.compile(rf"(?<!\d)({_YEAR})(?:(?:0[1-9]|1[0-2])(?:[0-3]\d)?)?(?!\d)")
_DAY = re.compile(
    rf"{_YEAR}(?:[-/._]{_MONTH}[-/._]\d\d?|\d{{4}})(?!\d)|\d[-.]{_MONTH}[-.]{_YEAR}|(?<![a-z])(?:d|day)=\d", re.I
)
_FIRST_YEAR = 1990
_YEAR_SECONDS = 365 * 86_400
_FAR_YEARS, _FAR_PAST, _FAR_FACTOR = 30, 1004, 10**6


@lru_cache(maxsize=2**14)
def shape_of(address: Address) -> str:
    rest = _MONTH_NAME.sub("0", address.rest) if is_dated(address) else address.rest
    return address.site + _NUMBER.sub("\t", rest)


def is_dated(address: Address) -> bool:
    return _year_in(address.rest) is not None


def is_of_a_day(address: Address) -> bool:
    return is_dated(address) and bool(_DAY.search(address.rest))


def is_past(address: Address) -> bool:
    """Whether its year is one of those that a site's own archive can be of."""
    span = _year_in(address.rest)
    return span is not None and _FIRST_YEAR <= int(address.rest[slice(*span)]) <= time.gmtime().tm_year


@lru_cache(maxsize=2**14)
def _year_in(rest: str) -> tuple[int, int] | None:
    found = _DATE.search(rest) or (_BARE_DATE.search(rest) if _CALENDAR_WORD.search(rest) else None)
    return found.span(found.lastindex or 0) if found else None


def is_step(page: Address, link: Address) -> bool:
    """A calendar's days, weeks and months lead to each other, so all of them are one run of steps."""
    return shape_of(page) == shape_of(link) or (is_dated(page) and is_dated(link))


@dataclass(frozen=True)
class Series:
    page: Address
    link: Address
    """Of the same shape."""

    @property
    def family(self) -> str:
        """Names all the series that the same program is likely to serve, such as those of a forum's threads."""
        return key_of("family", shape_of(self.link), "" if is_dated(self.link) else str(self._changed()))

    @property
    def name(self) -> str:
        changed = self._changed()
        kept = [] if is_dated(self.link) else [n for at, n in enumerate(_numbers(self.link.rest)) if at not in changed]
        return key_of("series", self.family, str(kept))

    def far_addresses(self) -> list[str]:
        """Where no real page is. A calendar may end in one direction only."""
        rest, origin = self.link.rest, origin_of(self.link.url)
        if span := _year_in(rest):
            future = next(filter(calendar.isleap, range(time.gmtime().tm_year + _FAR_YEARS, 9999)))
            return [origin + rest.replace(rest[span[0] : span[1]], str(year)) for year in (future, _FAR_PAST)]
        changed, numbers = self._changed(), iter(enumerate(_numbers(rest)))

        def far(found: re.Match[str]) -> str:
            at, number = next(numbers)
            return str(_far_from(number)) if at in changed else found[0]

        return [origin + _NUMBER.sub(far, rest)]

    def leads_on(self, far: Address, link: Address) -> bool:
        """Whether a link of the far page goes on from there, rather than back to the real pages."""
        if _plain_shape(far) != _plain_shape(link) or far.key == link.key:
            return False
        real, there, then = (_numbers(each.rest) for each in (self.link, far, link))
        moved = [(a, b, c) for a, b, c in zip(real, there, then, strict=False) if a != b]
        if is_dated(self.link):
            # The year has moved most, and a step in either direction stays near it.
            a, b, c = max(moved, key=lambda numbers: abs(numbers[0] - numbers[1]), default=(0, 0, 0))
            return 2 * abs(c - b) < abs(a - b)
        return all((c - b) * (b - a) > 0 for a, b, c in moved)

    def _changed(self) -> list[int]:
        pairs = zip(_numbers(self.page.rest), _numbers(self.link.rest), strict=False)
        return [at for at, (before, after) in enumerate(pairs) if before != after]


def _plain_shape(address: Address) -> str:
    """For far addresses, whose years are not known as such."""
    return address.site + _NUMBER.sub("\t", _MONTH_NAME.sub("0", address.rest))


def _numbers(rest: str) -> list[int]:
    return list(map(int, _NUMBER.findall(rest)))


def _far_from(number: int) -> int:
    """A multiple, since an offset has to be one of the page's size. A time in seconds or milliseconds stays a time."""
    for unit in (1, 1000):
        if 10**9 <= number // unit < 2 * 10**9:
            return number + _FAR_YEARS * _YEAR_SECONDS * unit
    return (number or 1) * _FAR_FACTOR
