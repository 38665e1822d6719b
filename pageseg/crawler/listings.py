"""Files that list pages: sitemaps, feeds, and lists that people type."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import cast
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from pageseg.addresses import absolute_address, normalise_url
from pageseg.errors import InputError
from pageseg.files.address_list import Skip, read_addresses
from pageseg.files.compression import DAMAGE, PIECE, Allowance, joined, unpacked
from pageseg.files.html_text import decode_html, start_as_text
from pageseg.limits import DEFAULT_LIMITS
from pageseg.text_files import decode_text
from pageseg.translation import gettext as _
from pageseg.translation import grouped

LARGEST_LISTING = 50 * 2**20
"""As sitemaps.org has it."""
MOST_LISTED = 200_000
_XML_ROOT = re.compile(
    r"\s*+(?:<\?[^>]*+>\s*+|<!--.*?-->\s*+|<!DOCTYPE[^>]*+>\s*+)*+(<(?:\w+:)?(?:urlset|sitemapindex|rss|feed|RDF)[\s>/])",
    re.DOTALL | re.IGNORECASE,
)
# Sites often forget to escape an address's `&`, and feeds use the entities of HTML.
_BARE_AMPERSAND = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)", re.DOTALL
)
_XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"


@dataclass
class Listing:
    pages: list[str] = field(default_factory=list)
    sitemaps: list[str] = field(default_factory=list)
    problem: str = ""
    """What of it could not be read."""


def is_xml_listing(data: bytes) -> bool:
    """Servers send some as HTML."""
    return bool(_XML_ROOT.match(start_as_text(data[:2048])))


def read_listing(data: bytes, url: str = "", content_type: str = "") -> Listing:
    try:
        data = joined(unpacked(iter([data]), Allowance(DEFAULT_LIMITS)), LARGEST_LISTING)
    except DAMAGE as error:
        raise InputError(_("The packed file is damaged or cut short. Get it again.")) from error
    text = decode_html(data, content_type or None)
    if root := _XML_ROOT.match(text):
        return _read_xml(text[root.start(1) :], url)
    if text.lstrip().startswith(("<", "{")):
        return _read_json_feed(text, url)
    listed = read_addresses(decode_text(data), MOST_LISTED)
    unread = [str(line) for line, _text, reason in listed.skipped if reason == Skip.NO_ADDRESS]
    shown = ", ".join(unread[:10]) + (", …" if len(unread) > 10 else "")
    problem = _("These lines hold no web address, and are left out: %(lines)s.") % {"lines": shown} if unread else ""
    return Listing(listed.addresses, problem=problem)


def _read_xml(text: str, url: str) -> Listing:
    text = _BARE_AMPERSAND.sub(lambda found: found[1] or "&amp;", text)
    listing = Listing()
    parser: XMLPullParser[Element] = XMLPullParser(("start", "end"))
    ancestors: list[Element] = []
    try:
        for start in range(0, len(text), PIECE):
            parser.feed(text[start : start + PIECE])
            for event, element in cast(Iterator[tuple[str, Element]], parser.read_events()):
                if event == "start":
                    ancestors.append(element)
                    continue
                if _name(element) in ("url", "sitemap", "item", "entry") and (address := _address_in(element)):
                    base = url
                    for ancestor in ancestors:
                        base = absolute_address(base, ancestor.get(_XML_BASE, ""))
                    _add(listing, listing.sitemaps if _name(element) == "sitemap" else listing.pages, base, address)
                    element.clear()
                ancestors.pop()
                if not ancestors:
                    return listing
        parser.close()
    except ParseError as error:
        listing.problem = _("Its XML is damaged (%(error)s), so the rest is left out.") % {"error": error}
        if not listing.pages and not listing.sitemaps:
            raise InputError(_("Its XML is damaged (%(error)s). Get it again.") % {"error": error}) from error
    return listing


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2].lower()


def _address_in(entry: Element) -> str:
    permalink = ""
    for child in entry:
        text = (child.text or "").strip()
        is_link = _name(child) in ("loc", "link") and child.get("rel", "alternate") == "alternate"
        if is_link and (address := child.get("href") or text):
            return address
        if _name(child) == "guid" and child.get("isPermaLink") != "false" and text.startswith("http"):
            permalink = text
    return permalink


def _read_json_feed(text: str, url: str) -> Listing:
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        if "jsonfeed.org" in (feed := json.loads(text))["version"]:
            listing = Listing()
            for item in feed["items"]:
                _add(listing, listing.pages, url, item.get("url") or "")
            return listing
    raise InputError(_("This is no sitemap, feed or list of addresses. Give one of those, or the address of a page."))


def _add(listing: Listing, addresses: list[str], base: str, address: str) -> None:
    if len(addresses) >= MOST_LISTED:
        listing.problem = _("It lists over %(most)s addresses. The rest are left out.") % {"most": grouped(MOST_LISTED)}
        return
    try:
        addresses.append(normalise_url(absolute_address(base, address) if address else ""))
    except InputError:
        listing.problem = _("%(address)r is no web address, and is left out.") % {"address": address[:200]}
