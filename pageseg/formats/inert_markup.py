"""Taking from a page whatever would still make a request once its archived resources are in it."""

import re
from html import escape

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pageseg.dom.document import children_of
from pageseg.dom.parser import parse_html
from pageseg.formats.images import data_address

NOTHING = "data:,"
"""An address that loads, and is empty."""

# The second line of defence. Alone it would not do: browsers connect ahead and refresh, whatever it says.
_POLICY = "default-src data:; style-src data: 'unsafe-inline'; script-src 'none'"
_HEAD = (
    {"charset": "utf-8"},
    {"http-equiv": "Content-Security-Policy", "content": _POLICY},
    {"http-equiv": "x-dns-prefetch-control", "content": "off"},
)
_IDLE_RELATIONS = frozenset({"canonical", "alternate", "author", "license", "help", "me"})
_CALLS = re.compile(r"on[a-z]+|ping|attributionsrc")
_CALLS_BY_TAG = {
    "html": {"manifest"},
    "object": {"archive", "classid", "codebase"},
    "embed": {"code"},
    "param": {"value"},
    "script": {"src", "href", "xlink:href"},
}
_PLAYED = "video[src], audio[src], source[src], track[src]"
_DATA_TYPE = "application/ld+json"


def is_data(address: str) -> bool:
    return address.lstrip()[:5].lower() == "data:"


def make_inert(tree: LexborHTMLParser) -> None:
    """For one document, without its frames and shadow roots. Elements stay in their places, as selectors count them."""
    for element in tree.css("meta[charset], meta[http-equiv]"):
        element.decompose()
    for element in tree.css("script, noscript"):
        if element.tag == "noscript" or (element.attrs.get("type") or "").lower() != _DATA_TYPE:
            for child in children_of(element):
                child.decompose()
    for link in tree.css("link"):
        if not _IDLE_RELATIONS.issuperset((link.attrs.get("rel") or "").lower().split()):
            _drop(link, {"rel", "href", "imagesrcset"})
    for element in tree.css(_PLAYED):
        if not is_data(element.attrs["src"] or ""):
            del element.attrs["src"]
    for element in tree.css("set, animate"):
        values = "".join(element.attrs.get(name) or "" for name in ("from", "to", "values")).lower()
        if (element.attrs.get("attributeName") or "").endswith("href") or "url(" in values:
            _drop(element, {"attributeName", "from", "to", "values"})
    for element in tree.css("*"):
        if names := element.attributes:
            _drop(element, {*filter(_CALLS.fullmatch, names), *_CALLS_BY_TAG.get(element.tag or "", ())})


def forbid_requests(tree: LexborHTMLParser) -> None:
    """Starts the page with its encoding, and with a policy that its frames inherit."""
    if (head := tree.head) is None:
        return
    for attributes in reversed(_HEAD):
        meta = tree.create_node("meta")
        for name, value in attributes.items():
            meta.attrs[name] = value
        head.first_child.insert_before(meta) if head.first_child else head.insert_child(meta)


def inert_drawing(svg: bytes) -> str:
    """An address for a frame or an object. There an SVG file may load others, but as a picture in one it may not."""
    root = parse_html(svg.decode(errors="replace")).css_first("svg")
    own = root.attributes if root else {}
    size = "".join(f' {name}="{escape(own[name] or "")}"' for name in ("width", "height", "viewBox") if name in own)
    x, y, *_size = [*(own.get("viewBox") or "").replace(",", " ").split(), "0", "0"]
    picture = f'x="{escape(x)}" y="{escape(y)}" width="100%" height="100%" href="{data_address(svg, "image/svg+xml")}"'
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg"{size}><image {picture}/></svg>'
    return data_address(drawing.encode(), "image/svg+xml")


def _drop(element: LexborNode, names: set[str]) -> None:
    for name in names.intersection(element.attributes) if names else ():
        del element.attrs[name]
