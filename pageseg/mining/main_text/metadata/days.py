"""Days as pages write them, in the common European languages and in Chinese, Japanese and Korean."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from pageseg.mining.main_text.metadata.months import MONTH_NAMES

_YEARS = range(1900, 2100)
_HAS_YEAR = re.compile(r"(?:19|20)\d\d")
_WORD, _YEAR = r"[^\W\d_]{3,13}", r"(?:19|20)\d\d"
_DAY = re.compile(
    rf"""
    (?<![\d/])(?<!\d[.-])(?:
        (?P<y1>{_YEAR})(?:\s?[年년]\s?|[-/]|\.\s?)(?P<m1>\d\d?)(?:\s?[月월]\s?|[-/]|\.\s?)(?P<d1>\d\d?)(?![\d/]|\.\d)
      | (?P<a>\d\d?)(?P<joint>[-/.])\s?(?P<b>\d\d?)(?P=joint)\s?(?P<y2>{_YEAR})(?!\d)
      | (?P<d3>\d\d?)(?:st|nd|rd|th|er|\.?[º°])?[\s./-]{{0,2}}(?:of\s|de\s|d['’])?(?P<m3>{_WORD})
        [\s.,/-]{{1,3}}(?:del?\s)?(?P<y3>{_YEAR})(?!\d(?!\d?:))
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
_YEAR_FIRST_LANGUAGES = frozenset({"zh", "ja", "ko", "hu", "lt"})
_DAY_FIRST_ENGLISH = frozenset({"gb", "uk", "au", "nz", "ie", "in"})


class Day(NamedTuple):
    iso: str
    start: int
    end: int


def days_in(text: str, locale: str) -> Iterator[Day]:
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
            year, month, day = match["y3"], _month(match["m3"], language), int(match["d3"])
        elif match["y4"]:
            year, month, day = match["y4"], _month(match["m4"], language), int(match["d4"])
        else:
            year, day = match["y5"], int(match["d5"])
            if before := _MONTH_BEFORE.search(text, max(start - 14, 0), start):
                start, month = before.start(), _month(before[1], language)
        if month and (iso := iso_day(int(year), month, day)):
            yield Day(iso, start, match.end())


def stated_day(value: str, locale: str) -> str | None:
    """The day of a value that is meant to be a date, in the time zone in which it is written."""
    if compact := _COMPACT.match(value):
        return iso_day(*map(int, compact.groups()))
    value = _TIME_BEFORE_YEAR.sub("", value)
    iso = next((day.iso for day in days_in(value, locale)), None)
    return None if iso in _PLACEHOLDERS else iso


def iso_day(year: int, month: int, day: int) -> str | None:
    try:
        return date(year, month, day).isoformat() if year in _YEARS else None
    except ValueError:
        return None


def _month_and_day(first: int, second: int, locale: str) -> tuple[int | None, int]:
    if first > 12 or second > 12 or first == second:
        return min(first, second), max(first, second)
    language, _, country = locale.partition("-")
    if language == "en" and country == "us":
        return first, second
    is_known = country in _DAY_FIRST_ENGLISH if language == "en" else language in MONTH_NAMES and country != "us"
    return (second, first) if is_known and language not in _YEAR_FIRST_LANGUAGES else (None, 0)


@lru_cache(maxsize=1024)
def _month(word: str, language: str) -> int | None:
    """By the page's language, then English, then all that agree: `listopada` is November in Polish alone."""
    word = word.lower()
    for languages in ([language], ["en"], MONTH_NAMES):
        months = {
            number
            for each in languages
            for number, forms in enumerate(MONTH_NAMES.get(each, "").split(), 1)
            if any(form.startswith(word) for form in forms.split("/"))
        }
        if months:
            return months.pop() if len(months) == 1 else None
    return None
