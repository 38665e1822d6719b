"""What the Unicode CLDR says of a locale and a currency, through Babel."""

from functools import cache, lru_cache

from babel import Locale, UnknownLocaleError
from babel.core import get_global
from babel.numbers import get_decimal_symbol

_RECENT = 2000


@lru_cache(maxsize=512)
def known_locale(locale: str) -> Locale | None:
    """For `de-ch`, or else for its language alone."""
    language, _, country = locale.partition("-")
    for name in (f"{language}_{country.upper()}", language) if country else (language,):
        try:
            return Locale.parse(name)
        except (UnknownLocaleError, ValueError):
            continue
    return None


def decimal_sign(locale: str) -> str:
    known = known_locale(locale)
    return get_decimal_symbol(known) if known else ""


def date_order(locale: str) -> str:
    """`dm` or `md`. Empty where the year comes first, and for English of no known country."""
    known = known_locale(locale)
    if known is None or (known.language == "en" and not known.territory):
        return ""
    return {"d": "dm", "M": "md"}.get(known.date_formats["short"].pattern[0], "")


@lru_cache(maxsize=64)
def month_names(language: str) -> list[set[str]]:
    """The forms of each month, in lower case."""
    known = known_locale(language)
    tables = [known.months[use][width] for use in known.months for width in ("wide", "abbreviated")] if known else []
    return [{table[month].lower().rstrip(".") for table in tables} for month in range(1, 13)]


def _likely(name: str) -> list[str]:
    return str(get_global("likely_subtags").get(name, "")).lower().split("_")


def main_country(language: str) -> str:
    return _likely(language)[-1]


def main_language(country: str) -> str:
    """English where CLDR names no other."""
    return _likely(f"und_{country.upper()}")[0] or "en"


@cache
def _currencies() -> dict[str, list[str]]:
    """Of each country: those of this century, the newest first."""
    return {
        country.lower(): [
            code
            for code, _, end, is_tender in sorted(rows, key=lambda row: row[1] or (), reverse=True)
            if is_tender and (end is None or end[0] > _RECENT)
        ]
        for country, rows in get_global("territory_currencies").items()
    }


def currencies_of(country: str) -> list[str]:
    return _currencies().get(country, [])


@cache
def currency_codes() -> frozenset[str]:
    """Those that a page of today may still show: in use, or given up for the euro in the last years."""
    current = {codes[0] for codes in _currencies().values() if codes}
    return frozenset(current | {"BGN", "HRK"})
