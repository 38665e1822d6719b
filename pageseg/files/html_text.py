"""An HTML file as text, read the way browsers read it."""

import codecs
import re

from w3lib.encoding import html_to_unicode

from pageseg.errors import InputError
from pageseg.translation import gettext as _

_SNIFFED = 4096
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0e-\x1a\x1c-\x1f]")
_EMPTY_TAG = re.compile(r"<([a-z][\w:-]*+)[^<>]*/>", re.IGNORECASE)
_XML_START = re.compile(rb"\W*<\?xml\s")
_EMPTY_RAW_TAG = re.compile(rb"<(script|title|textarea|iframe)\b[^<>]*/>")
_VOID = frozenset(
    {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "wbr"}
)


def decode_html(data: bytes, content_type: str | None = None) -> str:
    """The text of a page, by its byte order mark, its declared charset, or else a browser's guess."""
    text = html_to_unicode(content_type, _marked(data))[1]
    if text.startswith("%PDF-") or is_binary(text):
        raise InputError(_("This is binary data, not HTML. Save the page as an HTML file."))
    return text


def start_as_text(start: bytes) -> str:
    """Enough to tell a format by, which takes only ASCII."""
    return html_to_unicode("text/html; charset=utf-8", _marked(start))[1]


def _marked(data: bytes) -> bytes:
    """UTF-16 that is served with its charset needs no byte order mark. Its first `<` tells the order."""
    return {b"<\0": codecs.BOM_UTF16_LE, b"\0<": codecs.BOM_UTF16_BE}.get(data[:2], b"") + data


def is_binary(text: str) -> bool:
    # Compressed data is a tenth control characters. A real page may hold a stray one.
    return len(_CONTROL.findall(text, 0, _SNIFFED)) > 1 + min(len(text), _SNIFFED) // 50


def is_xhtml(start: bytes) -> bool:
    return bool(_XML_START.match(start) or (b"/xhtml" in start and _EMPTY_RAW_TAG.search(start)))


def xhtml_as_html(text: str) -> str:
    """Gives `<script/>` and the like an end tag. An HTML parser would take the rest of the page for their content."""

    def closed(tag: re.Match[str]) -> str:
        return tag[0] if tag[1].lower() in _VOID else f"{tag[0][:-2]}></{tag[1]}>"

    return _EMPTY_TAG.sub(closed, text)
