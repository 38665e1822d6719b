"""The addresses that a page and a style sheet load, with no browser."""

import re

from selectolax.lexbor import LexborHTMLParser

from pageseg.addresses import absolute_address
from pageseg.dom.css import CssRewriter, may_load
from pageseg.dom.parser import parse_html

ADDRESS_ATTRIBUTES = (
    ("img[src], input[src], embed[src]", "src"),
    ("video[poster]", "poster"),
    ("object[data]", "data"),
    ("[background]", "background"),
    ("image, feImage", "href"),
    ("image, feImage", "xlink:href"),
)
"""The selectors of what shows a picture, each with the attribute that names it."""
SHEET_LINKS = "link[rel~=stylesheet i][href]:not([rel~=alternate i]):not([disabled])"

_OTHER_ATTRIBUTES = ((SHEET_LINKS, "href"), ("iframe, frame", "src"), ("use", "href"), ("use", "xlink:href"))
_SRCSET_ENTRY = re.compile(r"([^\s,]\S*?)(?:,+(?=\s|$)|\s+([^,]*)|$)")


def base_address(tree: LexborHTMLParser, url: str) -> str:
    base = tree.css_first("base[href]")
    return absolute_address(url, base.attributes["href"] or "") if base else url


def own_address(tree: LexborHTMLParser) -> str:
    """The web address that a page gives itself, which is all that is known of one saved as a file. It may be empty."""
    stated = [link.attrs.get("href") for link in tree.css('link[rel~="canonical" i]')]
    stated += [meta.attrs.get("content") for meta in tree.css('meta[property="og:url"]')]
    addresses = (address.strip() for address in stated if address)
    return next((address for address in addresses if address.lower().startswith(("http://", "https://"))), "")


def srcset_entries(srcset: str) -> list[tuple[str, str]]:
    """Each address with its size, which may be empty."""
    return _SRCSET_ENTRY.findall(srcset)


def sheet_addresses(css: str, url: str) -> list[str]:
    """Its pictures, fonts and imported sheets: absolute, once each, and with no fragment."""
    return _on_the_web(url, _written_in(css))


def page_addresses(html: str, url: str, also: tuple[tuple[str, str], ...] = ()) -> list[str]:
    """As `sheet_addresses`: its sheets, pictures and frames, and what its own styles load.

    Scripts are left out. `also` has more selectors, each with its attribute.
    """
    return tree_addresses(parse_html(html), url, also)


def tree_addresses(tree: LexborHTMLParser, url: str, also: tuple[tuple[str, str], ...] = ()) -> list[str]:
    written = [
        element.attributes.get(name) or ""
        for selector, name in (*_OTHER_ATTRIBUTES, *ADDRESS_ATTRIBUTES, *also)
        for element in tree.css(selector)
    ]
    for element in tree.css("[srcset]"):
        written += [address for address, _size in srcset_entries(element.attributes["srcset"] or "")]
    for element in tree.css("style"):
        written += _written_in(element.text())
    for element in tree.css("[style]"):
        written += _written_in(f"*{{{element.attributes['style']}}}")
    return _on_the_web(base_address(tree, url), written)


def _written_in(css: str) -> list[str]:
    found: list[str] = []

    def note(address: str) -> str:
        found.append(address)
        return address

    if may_load(css):
        CssRewriter(note, note).sheet(css)
    return found


def _on_the_web(base: str, written: list[str]) -> list[str]:
    absolute = (absolute_address(base, address) for address in written if address.strip()[:1] not in ("", "#"))
    return list(dict.fromkeys(url.partition("#")[0] for url in absolute if url.startswith(("http://", "https://"))))
