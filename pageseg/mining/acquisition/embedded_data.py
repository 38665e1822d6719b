"""The data that a page holds for its own scripts: JSON in scripts and attributes, data attributes, hidden fields."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from pageseg.mining.acquisition.microdata import Thing
from pageseg.mining.acquisition.own_things import Subject
from pageseg.mining.acquisition.statements import Source, Statement, statements_of, text_of
from pageseg.mining.acquisition.text import Element
from pageseg.mining.json_ld import DECODER, json_values

MOST_CHARACTERS = 3_000_000
"""Of a page's scripts. The rest is not searched."""

_NAME_KEYS = frozenset(
    {"name", "title", "productName", "product_name", "displayName", "productTitle", "item_name", "Name"}
)
_ID_KEYS = frozenset({"id", "sku", "code", "productId", "product_id", "item_id", "handle", "slug"})
_ASSIGNED = re.compile(r"""[=(:]\s*(?=\[?\s*\{\s*")|(?:JSON\.parse\(|\.push\(\[\d,)(?="[^"]*\\")""")
_OBJECT = re.compile(r'(?=\{")')
_MOST_FAILURES = 30
_SAME_NAME = 0.8
_MOST_OWN = 6
_LONGEST_ATTRIBUTE = 80


def embedded_statements(dom: LexborHTMLParser, elements: list[Element], subject: Subject) -> list[Statement]:
    plain: defaultdict[str, dict[str, None]] = defaultdict(dict)
    values = list(_in_scripts(dom, subject))
    for element in elements:
        if len(element.attributes) <= ("class" in element.attributes):
            continue
        for key, value in _data_of(element):
            if value[0] in "{[":
                values += json_values(value)[0] if len(value) > _LONGEST_ATTRIBUTE and _may_tell(value, subject) else []
            elif len(value) <= _LONGEST_ATTRIBUTE:
                plain[key][value] = None
    statements = [each for thing in _own_objects(values, subject) for each in statements_of(thing, Source.JSON)]
    for key, found in plain.items():
        # A key with several values stands on other things too.
        own = found if len(found) == 1 else [value for value in found if value.lower() in subject.codes]
        statements += [Statement((key,), text_of(value), Source.ATTRIBUTE) for value in own]
    return statements


def _data_of(element: Element) -> Iterator[tuple[str, str]]:
    attributes = element.attributes
    for key, value in attributes.items():
        if value and key.startswith("data-"):
            yield key[5:], value
    if element.tag == "input" and attributes.get("type") == "hidden":
        name, value = attributes.get("name") or attributes.get("id"), attributes.get("value")
        if name and value:
            yield name, value


def _may_tell(text: str, subject: Subject) -> bool:
    """Spares the parsing of what names neither the thing nor its id."""
    words = [max(filter(str.isascii, name), key=lambda word: (len(word), word), default="") for name in subject.names]
    lowered = text.lower()
    return "\\u0" in text or not text.isascii() or any(word in lowered for word in (*words, *subject.codes))


def _in_scripts(dom: LexborHTMLParser, subject: Subject) -> Iterator[Any]:
    left = MOST_CHARACTERS
    for script in dom.css("script:not([src])"):
        kind = (script.attributes.get("type") or "").lower()
        if "ld+json" in kind or len(text := script.text()) > left or not _may_tell(text, subject):
            continue
        left -= len(text)
        yield from json_values(text)[0] if "json" in kind or kind.endswith("-init") else _in_code(text, _ASSIGNED)


def _in_code(code: str, opening: re.Pattern[str]) -> Iterator[Any]:
    """The JSON that code assigns or passes on, also as a string."""
    position = failures = 0
    while failures < _MOST_FAILURES and (match := opening.search(code, position)):
        position = match.end() + 1
        failures += 1
        with suppress(ValueError, RecursionError):
            value, position = DECODER.raw_decode(code, match.end())
            failures -= 1
            yield from _in_code(value, _OBJECT) if isinstance(value, str) else [value]


def _own_objects(values: list[Any], subject: Subject) -> list[Thing]:
    """Those with the page's id, or else those with its name. Other colours of a thing share the name."""
    by_id: list[Thing] = []
    by_name: list[tuple[float, Thing]] = []
    slugs = subject.codes | {path.rpartition("/")[2] for path in subject.paths}
    waiting = list(values)
    for value in waiting:
        if isinstance(value, list):
            waiting += [member for member in value if isinstance(member, dict | list)]
        elif isinstance(value, dict):
            if not _ID_KEYS.isdisjoint(value) and any(_lowered(value[key]) in slugs for key in _ID_KEYS & value.keys()):
                by_id.append(value)
            elif len(value) > 2 and (names := [value[key] for key in _NAME_KEYS & value.keys()]):
                likeness = max(subject.likeness(name) if isinstance(name, str) else 0 for name in names)
                by_name += [(likeness, value)] if likeness >= _SAME_NAME else []
            waiting += [member for member in value.values() if isinstance(member, dict | list)]
    best = max((likeness for likeness, _ in by_name), default=0.0)
    named = [thing for likeness, thing in by_name if likeness == best]
    return (by_id + named if len(named) <= 2 or not by_id else by_id)[:_MOST_OWN]


def _lowered(value: object) -> str:
    return str(value).lower() if isinstance(value, str | int) else ""
