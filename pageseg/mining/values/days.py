"""Days as pages write them, in their own language."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from pageseg.mining.values.cldr import date_order, month_names
from pageseg.mining.values.months import MONTH_NAMES

_YEARS = range(1900, 2100)
_WORD, _YEAR = r"[^\W\d_]{3,13}", r"(?:1\d|20)\d\d"
_HAS_YEAR = re.compile(_YEAR)
_DAY = re.compile(
    rf"""
    (?<![\d/])(?<!\d[.-])(?:
        (?P<y1>{_YEAR})(?:\s?[年년]\s?|[-/]|\.\s?)(?P<m1>\d\d?)(?:\s?[月월]\s?|[-/]|\.\s?)(?P<d1>\d\d?)(?![\d/]|\.\d)
      | (?P<a>\d\d?)(?P<joint>[-/.])\s?(?P<b>\d\d?)(?P=joint)\s?(?P<y2>{_YEAR})(?!\d)
      | (?P<d3>\d\d?)(?:st|nd|rd|th|er|\.?[º°])?[\s./-]{{0,2}}(?:of\s|de\s|d['’]|ta['’]\s)?(?P<m3>{_WORD}(?:\sfómhair)?)
        [\s.,/-]{{1,3}}(?:del?\s)?(?P<y3>{_YEAR})(?!\d(?!\d?:))
      | (?P<y6>{_YEAR})\.\sgada\s(?P<d6>\d\d?)\.\s(?P<m6>{_WORD})
      | (?P<y4>{_YEAR})(?:\.\s?|\sm\.\s|[\s/-])(?P<m4>{_WORD})[\s./-]{{1,2}}(?P<d4>\d\d?)(?!\d|(?:th)?,?\s{_YEAR})
      | (?P<d5>\d\d?)(?:st|nd|rd|th)?(?:\s?,\s?|\s)(?P<y5>{_YEAR})(?!\d(?!\d?:))
    )""",
    re.VERBOSE | re.IGNORECASE,
)
# A month may be glued to the text of the element before it, as in `PublishedMarch 8, 2026`.
_MONTH_BEFORE = re.compile(r"([A-Z]?[^\W\d_A-Z]{2,12}|[A-Z]{3,9})\.?\s?$")
_COMPACT = re.compile(rf"({_YEAR})(\d\d)(\d\d)(?:T?\d{{4,6}}\b|Z?$)")
_TIME_BEFORE_YEAR = re.compile(r"(?<=\d) \d\d:\d\d:\d\d(?: [A-Z]{3,4})?(?= \d{4}$)")
_PLACEHOLDERS = frozenset({"1970-01-01", "1969-12-31", "1900-01-01"})


class Day(NamedTuple):
    iso: str
    start: int
    end: int


def days_in(text: str, locale: str, years: range = _YEARS) -> Iterator[Day]:
    """The whole dates in a line. `locale`, such as `en-gb`, decides on 03/04/2026, which is otherwise passed over."""
    if not _HAS_YEAR.search(text):
        return
    language = locale.partition("-")[0]
    for match in _DAY.finditer(text):
        start, month = match.start(), None
        if match["y1"]:
            year, month, day = match["y1"], int(match["m1"]), int(match["d1"])
        elif match["y2"]:
            year, (month, day) = match["y2"], _month_and_day(int(match["a"]), int(match["b"]), locale)
        elif match["y3"]:
            year, month, day = match["y3"], month_of(match["m3"], language), int(match["d3"])
        elif match["y4"]:
            year, month, day = match["y4"], month_of(match["m4"], language), int(match["d4"])
        elif match["y6"]:
            year, month, day = match["y6"], month_of(match["m6"], language), int(match["d6"])
        else:
            year, day = match["y5"], int(match["d5"])
            if before := _MONTH_BEFORE.search(text, max(start - 14, 0), start):
                start, month = before.start(), month_of(before[1], language)
        if month and (iso := iso_day(int(year), month, day, years)):
            yield Day(iso, start, match.end())


def stated_day(value: str, locale: str) -> str | None:
    """The day of a value that is meant to be a date, in the time zone in which it is written."""
    if compact := _COMPACT.match(value):
        return iso_day(int(compact[1]), int(compact[2]), int(compact[3]))
    value = _TIME_BEFORE_YEAR.sub("", value)
    iso = next((day.iso for day in days_in(value, locale)), None)
    return None if iso in _PLACEHOLDERS else iso


def iso_day(year: int, month: int, day: int, years: range = _YEARS) -> str | None:
    try:
        return date(year, month, day).isoformat() if year in years else None
    except ValueError:
        return None


def _month_and_day(first: int, second: int, locale: str) -> tuple[int | None, int]:
    if first > 12 or second > 12 or first == second:
        return min(first, second), max(first, second)
    return {"md": (first, second), "dm": (second, first)}.get(date_order(locale), (None, 0))


@lru_cache(maxsize=1024)
def month_of(word: str, language: str) -> int | None:
    """By the page's language, then English, then all that agree: `listopada` is November in Polish alone."""
    word = word.lower()
    for tables in (_own_months(language), _own_months("en"), map(_listed_months, MONTH_NAMES)):
        months = {
            number
            for table in tables
            for number, forms in enumerate(table, 1)
            if any(form.startswith(word) for form in forms)
        }
        if months:
            return months.pop() if len(months) == 1 else None
    return None


def _listed_months(language: str) -> list[set[str]]:
    return [set(forms.split("/")) for forms in MONTH_NAMES.get(language, "").split()]


def _own_months(language: str) -> Iterator[list[set[str]]]:
    yield _listed_months(language)
    if language not in ("", "en"):
        yield month_names(language)
