"""What a page shows of the way it writes its values."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pageseg.dom.resources import own_address
from pageseg.mining.languages import locale_of, locale_of_tag
from pageseg.mining.values.cldr import currencies_of, currency_codes, main_language
from pageseg.mining.values.conventions import Conventions
from pageseg.mining.values.dates import NUMERIC_DATE, shown_order
from pageseg.mining.values.numerals import readings
from pageseg.mining.values.prices import PRICE, numeral_of

_LONGEST_TEXT = 200_000
_MOST_SIGNS = 60
_CLEAR_SHARE = 0.8
_SAMPLE = 1200
_CENTS = re.compile(r"[.,]\d\d(?![.,]?\d)")
_DATE_END = re.compile(r"[-/.]\s?[12]\d{3}\b")
_TOP_LEVEL = re.compile(r"https?://[^/?#]+\.([a-z]{2})\.?(?::\d+)?(?:[/?#]|$)", re.IGNORECASE)
_SOLD_WORLDWIDE = frozenset({"ai", "cc", "co", "eu", "fm", "gg", "io", "ly", "me", "nu", "sh", "so", "to", "tv", "ws"})
_LOCALE_TAGS = 'meta[property="og:locale"], meta[http-equiv="content-language" i]'
_CURRENCY_TAGS = '[itemprop="priceCurrency"], meta[property$="price:currency"]'
_STATED_CURRENCY = re.compile(r'"priceCurrency"\s*:\s*"(\w{3})"')


def conventions_of(tree: LexborHTMLParser, url: str = "") -> Conventions:
    text, prose = _texts(tree)
    tags = [tree.root.attrs.get("lang") or "" if tree.root else "", *_values(tree, _LOCALE_TAGS)]
    declared = list(filter(None, map(locale_of_tag, tags)))
    country = _country_of(url) or _country_of(own_address(tree))
    locale = locale_of(next(iter(declared), ""), lambda: prose) or (main_language(country) if country else "")
    language = locale.partition("-")[0]
    regions = (each.partition("-")[2] for each in declared if each.partition("-")[0] == language)
    dates = (NUMERIC_DATE.search(text, *span) for span in _around(_DATE_END, text))
    return Conventions(
        locale=locale,
        country=country or next(filter(None, regions), ""),
        decimal=_agreed(_decimal_signs(text)),
        currency=_agreed(code for code in map(str.upper, _stated_currencies(tree)) if code in currency_codes()),
        date_order=_agreed(shown_order(found) for found in dates if found),
    )


def _texts(tree: LexborHTMLParser) -> tuple[str, str]:
    """All of it, and a sample of its sentences."""
    text = _without_code(tree.body)[: 5 * _LONGEST_TEXT] if tree.body else ""
    lines = [line for line in map(str.strip, text.split("\n")) if line]
    sentences = islice((line[: _SAMPLE // 3] for line in lines if len(line) > 60), 20)
    return "\n".join(lines)[:_LONGEST_TEXT], (" ".join(sentences) + " " + " ".join(lines[:100]))[:_SAMPLE]


def _without_code(body: LexborNode) -> str:
    """Cut from the whole text, which the parser joins far quicker than a walk would."""
    text, kept, start = body.text(separator="\n"), [], 0
    for node in body.css("script, style"):
        if (code := node.text(separator="\n").strip()) and (at := text.find(code, start)) >= 0:
            kept.append(text[start:at])
            start = at + len(code)
    return "".join(kept) + text[start:]


def _values(tree: LexborHTMLParser, selector: str) -> list[str]:
    nodes = tree.css(selector)[:_MOST_SIGNS]
    return [(node.attrs.get("content") or node.text()).strip() for node in nodes]


def _country_of(url: str) -> str:
    found = _TOP_LEVEL.match(url)
    country = found[1].lower().replace("uk", "gb") if found else ""
    return country if country not in _SOLD_WORLDWIDE and currencies_of(country) else ""


def _around(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, int]]:
    """Short stretches of a line, since the whole patterns are too slow for a page's text."""
    for found in islice(pattern.finditer(text), _MOST_SIGNS):
        start = max(found.start() - 24, 0)
        yield max(start, text.rfind("\n", start, found.start())), found.end() + 8


def _decimal_signs(text: str) -> Iterator[str]:
    # Shops put the currency's sign into an element of its own.
    for span in _around(_CENTS, text.replace("\n", " ")):
        for price in PRICE.finditer(text[slice(*span)]):
            if len(values := readings(numeral := numeral_of(price))) == 1 and _CENTS.search(numeral):
                yield next(iter(values))


def _stated_currencies(tree: LexborHTMLParser) -> Iterator[str]:
    yield from _values(tree, _CURRENCY_TAGS)
    for script in tree.css('script[type^="application/ld+json" i]')[:_MOST_SIGNS]:
        yield from _STATED_CURRENCY.findall(script.text())[:_MOST_SIGNS]


def _agreed(votes: Iterable[str]) -> str:
    counts = Counter(filter(None, votes))
    return next((vote for vote, count in counts.items() if count >= _CLEAR_SHARE * counts.total()), "")
