"""What a page's structured data says that the page is: one thing, or a list of things."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from pageseg.mining.acquisition.microdata import Thing
from pageseg.mining.acquisition.own_things import kinds_of
from pageseg.mining.json_ld import json_ld

_LISTS = frozenset({"ItemList", "OfferCatalog", "CollectionPage", "SearchResultsPage"})
_TEXTS = ("Article", "BlogPosting", "ForumPosting", "QAPage", "Recipe", "HowTo")
_GOODS = frozenset({"Product", "ProductGroup", "IndividualProduct", "Book", "Car", "Vehicle"})
_WORKS = frozenset({"Movie", "Event", "Course", "JobPosting", "SoftwareApplication", "MusicAlbum", "VideoGame"})
_HOLDERS = ("@graph", "mainEntity", "hasOfferCatalog")
_DEEPEST = 6


@dataclass
class StatedThings:
    subjects: list[Thing] = field(default_factory=list)
    """Products, books and the like that stand in no list."""
    listed: list[Thing] = field(default_factory=list)
    is_list: bool = False
    is_text: bool = False
    """An article, a thread or a recipe."""


def stated_things(dom: LexborHTMLParser) -> StatedThings:
    stated = StatedThings()
    for thing in _things(list(json_ld(dom)), 0):
        types = set(kinds_of(thing))
        stated.is_list |= not _LISTS.isdisjoint(types)
        stated.is_text |= any(name.endswith(_TEXTS) for name in types)
        if not _LISTS.isdisjoint(types):
            stated.listed += _entries(thing)
        elif types & (_GOODS | _WORKS):
            stated.subjects.append(thing)
    return stated


def name_of(thing: Thing) -> str:
    return name.strip() if isinstance(name := thing.get("name"), str) else ""


def address_of(thing: Thing) -> str:
    offers = thing.get("offers")
    addresses = (thing.get("url"), offers.get("url") if isinstance(offers, dict) else None, thing.get("@id"))
    return next((each for each in addresses if isinstance(each, str) and "/" in each), "")


def is_described(thing: Thing) -> bool:
    """It is more than a link with a name."""
    return bool(name_of(thing)) and bool((_GOODS | _WORKS).intersection(kinds_of(thing)) or thing.get("offers"))


def is_one_offer(thing: Thing) -> bool:
    """Shops also describe a whole category as a product, with a range of prices and no code."""
    offers = thing.get("offers")
    is_range = isinstance(offers, dict) and "AggregateOffer" in kinds_of(offers)
    has_code = any(thing.get(key) for key in thing if key in ("sku", "mpn", "isbn") or key.startswith("gtin"))
    return has_code or (isinstance(offers, dict) and not is_range) or bool(thing.get("hasVariant"))


def _things(value: Any, depth: int) -> Iterator[Thing]:
    if isinstance(value, list) and depth < _DEEPEST:
        for each in value:
            yield from _things(each, depth + 1)
    elif isinstance(value, dict):
        yield value
        for key in _HOLDERS if depth < _DEEPEST else ():
            yield from _things(value.get(key), depth + 1)


def _entries(thing: Thing) -> Iterator[Thing]:
    for entry in _things(thing.get("itemListElement"), _DEEPEST - 1):
        inner = entry.get("item")
        around = {key: entry[key] for key in ("name", "url") if key in entry}
        yield around | inner if isinstance(inner, dict) else {"url": inner, **entry} if inner else entry
