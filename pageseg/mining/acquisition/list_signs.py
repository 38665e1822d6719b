"""What a page's markup and address say of its being a list, or one thing."""

import re
from urllib.parse import parse_qsl, urlsplit

from selectolax.lexbor import LexborHTMLParser

from pageseg.mining.acquisition.stated_things import StatedThings, is_one_offer, name_of
from pageseg.mining.acquisition.values import words_of

_LIST_TYPE = re.compile(r"product[.:]group|collection|category")
_CONTROLS = "select[name*=sort i], select[id*=sort i], select[name*=order i], link[rel=next], link[rel=prev]"
_CATEGORY = re.compile(r"/(?:collections|(?:[a-z]+-)?[ck]ategor(?:y|ie|ies|ien|ia|ias))/[^/.]+/?$", re.IGNORECASE)
_TYPED_AS_PRODUCT = "meta[property='og:type'][content$=product i], meta[property='og:type'][content='product.item']"
_VISIT = re.compile(r"utm_\w+|\w+clid|srsltid")


def open_graph_type(dom: LexborHTMLParser) -> str:
    tag = dom.css_first("meta[property='og:type']")
    return (tag.attrs.get("content") or "").lower() if tag else ""


def is_stated_as_one(dom: LexborHTMLParser, stated: StatedThings) -> bool:
    """It is what a title is about, or the tags price it. This spares most products' pages the search for cards."""
    if dom.css_first(_TYPED_AS_PRODUCT) and dom.css_first("meta[property$='price:amount']") and not stated.is_list:
        return True
    titles = (dom.css_first(tag) for tag in ("title", "h1"))
    words = {word for title in titles if title for word in words_of(title.text(separator=" ")[:500])}
    names = (words_of(name_of(thing)[:500]) for thing in stated.subjects if is_one_offer(thing))
    named = [name for name in names if name]
    return bool(named) and all(sum(word in words for word in name) > 0.6 * len(name) for name in named)


def is_marked_as_list(dom: LexborHTMLParser) -> bool:
    """By its type, a sort box or a link to another page of it."""
    return bool(_LIST_TYPE.search(open_graph_type(dom))) or dom.css_first(_CONTROLS) is not None


def is_address_of_many(url: str, *, is_stated: bool = False) -> bool:
    """A category's, or a site's front page, which many pages wrongly state as theirs. A query may pick a product."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    is_plain = bool(parts.netloc) and not parts.fragment
    is_plain = is_plain and all(_VISIT.fullmatch(name) for name, _ in parse_qsl(parts.query, keep_blank_values=True))
    return is_plain and (not (is_stated or parts.path.strip("/")) or bool(_CATEGORY.search(parts.path)))
