"""HTML files as text and as trees, read the way browsers read them."""

from selectolax.lexbor import LexborHTMLParser
from w3lib.encoding import html_to_unicode


def decode_html(data: bytes, content_type: str | None = None) -> str:
    return html_to_unicode(content_type, data)[1]


def parse_html(html: str) -> LexborHTMLParser:
    return LexborHTMLParser(html)
