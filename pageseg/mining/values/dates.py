"""A date that is a field's value: a day, or only a month or a year."""

import re
from datetime import date

from pageseg.mining.values.ambiguity import AmbiguousValueError
from pageseg.mining.values.cldr import date_order
from pageseg.mining.values.conventions import Conventions
from pageseg.mining.values.days import days_in, iso_day, month_of
from pageseg.translation import gettext as _

NUMERIC_DATE = re.compile(r"(?<![\d/])(?<!\d[.-])(\d\d?)([-/.])\s?(\d\d?)\2\s?([12]\d{3}|\d\d)(?![\d/]|[.-]\d)")

_YEARS = range(1000, 3000)
_YEARS_AHEAD = 20
_YEAR = r"[12]\d{3}"
_MONTH_AND_YEAR = re.compile(
    rf"(?P<day>\d\d?\W{{0,2}})?(?P<name>[^\W\d_]{{3,13}})[.,/-]?\s?(?P<day_after>\d\d?,?\s)?(?:del?\s)?(?P<y1>{_YEAR})(?!\d)"
    rf"|(?<![\d/.-])(?P<m2>\d\d?)[-/.](?P<y2>{_YEAR})(?!\d)"
    rf"|(?<!\d)(?P<y3>{_YEAR})(?:[-/]|\s?[年년]\s?)(?P<m3>\d\d?)(?![\d/-])"
)
_LONE_YEAR = re.compile(rf"(?<![\d/])(?<!\d[.,-]){_YEAR}(?![\d/]|[.,-]\d)")
_BESIDE_DATE = re.compile(r"(?:[^\W\d]{2,12}[.,]{0,2}\s)?\0\W{0,3}(?:[^\W\d]{1,2}\W{0,2})?(?:\d\d?:\d\d.{0,16})?")


def read_date(text: str, conventions: Conventions) -> str | None:
    """The first in the text, in ISO 8601, and as precise as the text."""
    day, numeric = next(days_in(text, conventions.region, _YEARS), None), NUMERIC_DATE.search(text)
    if numeric and (day is None or numeric.start() <= day.start):
        return _numeric(numeric, conventions)
    if day:
        return day.iso
    for found in _MONTH_AND_YEAR.finditer(text):
        if month := _month_in(found, conventions.locale):
            is_no_real_day = found["day"] or found["day_after"]
            return None if is_no_real_day else f"{found['y1'] or found['y2'] or found['y3']}-{month:02}"
    year = _LONE_YEAR.search(text)
    return year[0] if year else None


def is_date(text: str) -> bool:
    """A day, with or without its weekday and time, or a month of a year. A lone year is a number."""
    text = text.strip()
    if len(text) > 60:
        return False
    if numeric := NUMERIC_DATE.search(text):
        is_version = numeric[2] == "." and len(numeric[0]) < len("01.02.03")
        span = numeric.span() if _days(numeric) and not is_version else None
    else:
        span = next(((day.start, day.end) for day in days_in(text, "", _YEARS)), None)
    if span:
        return bool(_BESIDE_DATE.fullmatch(f"{text[: span[0]]}\0{text[span[1] :]}"))
    month = _MONTH_AND_YEAR.fullmatch(text)
    return bool(month and month["name"] and not (month["day"] or month["day_after"]) and _month_in(month, ""))


def shown_order(numeric: re.Match[str]) -> str:
    """`dm` or `md` where only one of them makes a date of it."""
    days = _days(numeric)
    return next(iter(days)) if len(days) == 1 and len(numeric[4]) == 4 else ""


def _days(numeric: re.Match[str]) -> dict[str, str]:
    first, second, year = int(numeric[1]), int(numeric[3]), int(numeric[4])
    if year < 100:
        year += 2000 if 2000 + year <= date.today().year + _YEARS_AHEAD else 1900
    days = {"dm": iso_day(year, second, first, _YEARS), "md": iso_day(year, first, second, _YEARS)}
    return {order: day for order, day in days.items() if day}


def _numeric(numeric: re.Match[str], conventions: Conventions) -> str | None:
    days, order = _days(numeric), conventions.date_order or date_order(conventions.region)
    if not days or order in days:
        return days.get(order)
    if len(set(days.values())) == 1 and len(numeric[4]) == 4:
        return next(iter(days.values()))
    raise AmbiguousValueError(
        _('"%(text)s" does not say which number is the day, and the page does not show its order of dates.')
        % {"text": numeric[0]}
    )


def _month_in(found: re.Match[str], locale: str) -> int | None:
    if found["name"]:
        return month_of(found["name"], locale.partition("-")[0])
    month = int(found["m2"] or found["m3"])
    return month if 1 <= month <= 12 else None
