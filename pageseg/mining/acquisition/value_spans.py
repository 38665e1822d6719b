"""Where a text holds values of a piece's type."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter

from pageseg.mining.acquisition.document import Document
from pageseg.mining.acquisition.ontology import Piece
from pageseg.mining.values import NUMBER, PRICE
from pageseg.mining.values.dates import NUMERIC_DATE
from pageseg.mining.values.days import days_in, month_of

Span = tuple[int, int]

_DIGIT = re.compile(r"\d")
_YEAR = r"(?:1[5-9]|20)\d\d"
_HAS_YEAR = re.compile(_YEAR)
_YEARS = range(1500, 2100)
_MONTH_AND_YEAR = re.compile(rf"(?<!\w)([^\W\d_]{{3,13}})\.?,?[ /-](?:del? )?{_YEAR}(?!\d)")
_YEAR_OR_MONTH = re.compile(rf"(?<![\w$£€./-])(?:\d\d?[-/.])?{_YEAR}(?:[-/]\d\d?)?(?![\w/]|[-.,]\d)")


def has_spans(piece: Piece) -> bool:
    """Whether its values can be told in running text."""
    return bool(piece.pattern) or piece.is_numeric() or piece.format == "date"


def spans_of(piece: Piece, text: str, document: Document) -> list[Span]:
    if piece.pattern:
        return list(piece.pattern.spans(text))
    if piece.type == "price":
        return list(price_spans(text))
    if piece.format == "date":
        return _date_spans(text, document.conventions.locale)
    return [match.span() for match in NUMBER.finditer(text)]


@lru_cache(maxsize=8192)
def price_spans(text: str) -> tuple[Span, ...]:
    return tuple(match.span() for match in PRICE.finditer(text)) if _DIGIT.search(text) else ()


def prices_between(text: str, start: int, end: int) -> tuple[Span, ...]:
    """Those that reach into that stretch."""
    spans = price_spans(text)
    return spans[bisect_right(spans, start, key=itemgetter(1)) : bisect_left(spans, end, key=itemgetter(0))]


def sign_spans(text: str) -> Iterator[Span]:
    """The currency's sign or code in each price."""
    for match in PRICE.finditer(text) if price_spans(text) else ():
        if group := next((name for name in ("code", "before", "after") if match[name]), ""):
            yield match.span(group)
        elif match["cents"]:
            yield match.start("cents") - 1, match.start("cents")


def _date_spans(text: str, locale: str) -> list[Span]:
    """The most precise form comes first, and the others give what lies outside it."""
    spans = [match.span() for match in NUMERIC_DATE.finditer(text)]
    if _HAS_YEAR.search(text):
        days = [(day.start, day.end) for day in days_in(text, locale, _YEARS)]
        language = locale.partition("-")[0]
        months = [match.span() for match in _MONTH_AND_YEAR.finditer(text) if month_of(match[1], language)]
        taken = {index for span in spans for index in range(*span)}
        for span in (*days, *months, *(match.span() for match in _YEAR_OR_MONTH.finditer(text))):
            if taken.isdisjoint(range(*span)):
                taken.update(range(*span))
                spans.append(span)
    return sorted(spans)
