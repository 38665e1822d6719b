"""The signs that a page offers one thing: a price of its own, and cards that are only its variants."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from urllib.parse import parse_qsl, urlsplit

from pageseg.addresses import absolute_address
from pageseg.mining.acquisition.text import Element, Fragment
from pageseg.mining.acquisition.values import words_of
from pageseg.mining.values import PRICE

_RANGE = re.compile(r"\d\D{0,12}(?:[-–—]|\s\w{1,4}\s)\D{0,6}\d|\(\d+\)")
_FILTER = re.compile(r"filter|facet|refine|^sort|minicart|announcement")
_VARIANT = re.compile(r"variant|variation|size|colou?r|option|attribute", re.IGNORECASE)
_LARGEST_FILTER = 40


def is_own_price(part: Fragment, *, is_above: bool) -> bool:
    """A filter's price is none, nor a slogan's. `is_above` the headline, slogans are likelier."""
    line, around = part.line.text, list(_around(part.runs[0].element))
    if not any(amount.strip("0.,") for amount in re.findall(r"\d[\d.,]*", line)):
        return False
    if any(_FILTER.search(name) for element in around for name in element.names):
        return False
    tags = {element.tag for element in islice(around, 3)}
    words = _words(line)
    if ("a" in tags or "label" in tags or "li" in tags) and (_RANGE.search(line) or (words and tags & {"a", "label"})):
        return False
    if any("price" in element.names or element.property == "price" for element in around[:2]):
        return words <= 8
    if is_above:
        return not words
    return words <= (3 if ":" in line or not _words(part.text) or PRICE.match(line) else 2)


def _around(element: Element | None) -> Iterator[Element]:
    """A name on what holds a large part of the page says nothing about a price in it."""
    while element and element.line_count < _LARGEST_FILTER and element.tag not in ("body", "main"):
        yield element
        element = element.parent


def _words(text: str) -> int:
    return sum(word.isalpha() for word in words_of(PRICE.sub(" ", text[:300])))


def lead_to_variants(addresses: Sequence[str], url: str) -> bool:
    """They all lead to one page, with a query that picks a variant or only adds to the page's own."""
    try:
        here, links = urlsplit(url), [urlsplit(absolute_address(url, address)) for address in addresses if address]
    except ValueError:
        return False
    if len({link.path for link in links}) != 1 or len(links) < 2:
        return False
    queries = [set(parse_qsl(link.query)) for link in links]
    differing = {name for name, _ in set.union(*queries) - set.intersection(*queries)}
    stays = links[0].path == here.path and all(query >= set(parse_qsl(here.query)) for query in queries)
    is_script = not here.path.strip("/") or "." in here.path.rpartition("/")[2]
    return all(map(_VARIANT.search, differing)) or (stays and (bool(here.query) or not is_script))
