"""What a page says about itself: its titles, meta tags, JSON-LD and the microdata that does not show."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pageseg.dom.elements import is_hidden
from pageseg.formats.fields import storable
from pageseg.mining.json_ld import json_ld

_TITLE_KEYS = ("og:title", "twitter:title", "title")
_SUMMARY_KEYS = ("description", "og:description", "keywords")
_ADDRESS = "base[href], link[rel=canonical][href]"
# Under these keys JSON-LD goes on describing the same thing. Under others it describes reviews or related items.
_SAME_THING = ("@graph", "mainEntity", "offers", "workExample", "priceSpecification")
_ABOUT_THE_SITE = ("WebSite", "WebPage", "Organization", "BreadcrumbList", "ItemList", "Review", "Store", "Person")
_DEEPEST = 6


@dataclass(frozen=True)
class Metadata:
    titles: tuple[str, ...]
    summary: str
    """The description and the keywords."""
    address: str
    site_name: str
    statements: tuple[tuple[str, str], ...]
    """Keys with their values."""


def read_metadata(dom: LexborHTMLParser) -> Metadata:
    tags: dict[str, str] = {}
    statements = []
    for meta in dom.css("meta[content]"):
        attributes = meta.attributes
        key = attributes.get("property") or attributes.get("itemprop") or attributes.get("name") or ""
        content = " ".join((attributes.get("content") or "").split())
        tags.setdefault(key.lower(), content)
        # A plain `author` or `publisher` tag is about the site.
        if content and (":" in key or "itemprop" in attributes) and key.lower() not in _TITLE_KEYS:
            statements.append((key, content))
    for item in dom.css("[itemprop]:not(meta, [itemscope])"):
        # What shows is judged where it stands, since it may belong to another item.
        if item.first_child is None or _is_in_hidden(item):
            content = " ".join((item.attrs.get("content") or item.text(deep=False)).split())
            statements += [(item.attrs["itemprop"] or "", content)] if content else []
    for value in json_ld(dom):
        statements += _statements(value, 0)
    title, address = dom.css_first("title"), dom.css_first(_ADDRESS)
    titles = [" ".join(title.text().split()) if title else "", *(tags.get(key, "") for key in _TITLE_KEYS)]
    return Metadata(
        titles=tuple(dict.fromkeys(text[:500] for text in titles if text)),
        summary=" ".join(tags.get(key, "") for key in _SUMMARY_KEYS),
        address=(address.attributes.get("href") or "") if address else tags.get("og:url", ""),
        site_name=tags.get("og:site_name", ""),
        statements=tuple(statements),
    )


def _is_in_hidden(node: LexborNode | None, levels: int = 3) -> bool:
    if node is None or not node.is_element_node or not levels:
        return False
    return is_hidden(node.attributes) or _is_in_hidden(node.parent, levels - 1)


def _statements(node: Any, depth: int) -> Iterator[tuple[str, str]]:
    for thing in node if isinstance(node, list) else [node]:
        if not isinstance(thing, dict) or depth > _DEEPEST:
            continue
        for key, value in thing.items():
            if key in _SAME_THING:
                yield from _statements(value, depth + 1)
            elif thing.get("@type") not in _ABOUT_THE_SITE and not key.startswith("@"):
                for item in value if isinstance(value, list) else [value]:
                    name = item.get("name") if isinstance(item, dict) else item
                    if isinstance(name, str | int) and (text := " ".join(storable(str(name)).split())):
                        yield key, text
