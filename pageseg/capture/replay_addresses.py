"""Pointing an archived page's addresses at its archive, so that a browser can show it with no script and no network.

This is about looks alone. What keeps the page harmless is the Content-Security-Policy that it is served with.
"""

import dataclasses
import html
from collections.abc import Callable
from html.parser import HTMLParser

from w3lib.encoding import html_to_unicode

from pageseg.addresses import absolute_address
from pageseg.dom.css import CssRewriter, decode_sheet, may_load
from pageseg.dom.parser import FRAME_HTML, parse_html
from pageseg.dom.resources import srcset_entries
from pageseg.files.archive import HTML_TYPES, UTF8_HTML, Archive, Resource

_UTF8_CSS = "text/css; charset=utf-8"
_LOADING_ATTRIBUTES = ("src", "poster", "background", "data", "href", "xlink:href")
_LINK_TAGS = ("a", "area")
_DROPPED_ATTRIBUTES = ("integrity", "crossorigin", "loading", FRAME_HTML)
_MAX_SRCDOC_DEPTH = 5


def rewrite(resource: Resource, archive: Archive, locate: Callable[[str], str]) -> Resource:
    """`locate` gives the address at which an archived address is served. Only HTML and CSS change."""
    if resource.media_type not in (*HTML_TYPES, "text/css"):
        return resource
    rewriter = _Rewriter(resource.url, archive, locate)
    if resource.media_type == "text/css":
        text, content_type = rewriter.sheet(decode_sheet(resource.body, resource.content_type)), _UTF8_CSS
    else:
        text, content_type = rewriter.html(html_to_unicode(resource.content_type, resource.body)[1]), UTF8_HTML
    return dataclasses.replace(resource, body=text.encode(errors="replace"), content_type=content_type)


class _Rewriter(HTMLParser):
    def __init__(self, base: str, archive: Archive, locate: Callable[[str], str], depth: int = 0) -> None:
        super().__init__()
        self._base = base
        self._archive = archive
        self._locate = locate
        self._depth = depth
        self._parts: list[str] = []
        self._raw_tag = ""
        self._css = CssRewriter(self._local, self._local)

    def html(self, text: str) -> str:
        # This refuses a page that is past the limit of elements.
        parse_html(text, keep_splints=True)
        # The parser gives up on a marked section that it does not know, where browsers see a comment.
        self.feed(text.replace("<![", "<!-["))
        return "".join([*self._parts, html.escape(self.rawdata, quote=False)])

    def sheet(self, css: str) -> str:
        return self._css.sheet(css) if may_load(css) else css

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._raw_tag = tag if tag in ("style", "script") else ""
        self._write_tag(tag, attrs, ">")

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._write_tag(tag, attrs, "/>")

    def handle_endtag(self, tag: str) -> None:
        self._raw_tag = ""
        self._parts.append("" if tag == "script" else f"</{tag}>")

    def handle_data(self, data: str) -> None:
        if self._raw_tag != "script":
            self._parts.append(self.sheet(data) if self._raw_tag else html.escape(data, quote=False))

    def handle_decl(self, decl: str) -> None:
        self._parts.append(f"<!{decl}>")

    def _write_tag(self, tag: str, attrs: list[tuple[str, str | None]], end: str) -> None:
        values = {name: value or "" for name, value in reversed(attrs) if name not in _DROPPED_ATTRIBUTES}
        if tag == "base":
            self._base = absolute_address(self._base, values.get("href", ""))
        is_hint = tag == "link" and "stylesheet" not in values.get("rel", "").lower()
        if tag in ("base", "script") or is_hint or (tag == "meta" and "http-equiv" in values):
            return
        written = (f' {name}="{html.escape(self._attribute(tag, name, value))}"' for name, value in values.items())
        self._parts.append(f"<{tag}{''.join(written)}{end}")

    def _attribute(self, tag: str, name: str, value: str) -> str:
        if name == "style" and may_load(value):
            return self._css.declarations(value)
        if name == "srcdoc" and self._depth < _MAX_SRCDOC_DEPTH:
            return _Rewriter(self._base, self._archive, self._locate, self._depth + 1).html(value)
        if name == "srcset":
            # Only the candidate that the capture chose is in the archive, and another screen would choose another.
            entries = ((absolute_address(self._base, url), size) for url, size in srcset_entries(value))
            kept = [(url, size) for url, size in entries if self._archive.find(url)]
            return ", ".join(f"{self._local(url)} {size}" for url, size in kept)
        if name in _LOADING_ATTRIBUTES:
            return "#" if tag in _LINK_TAGS and not value.startswith("#") else self._local(value)
        return value

    def _local(self, address: str) -> str:
        absolute = "" if address.startswith("#") or not address.strip() else absolute_address(self._base, address)
        if not absolute.startswith(("http://", "https://")):
            return address
        url, _mark, fragment = absolute.partition("#")
        return self._locate(url) + (f"#{fragment}" if fragment else "")
