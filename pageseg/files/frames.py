"""A page's HTML with the same-origin frames that its archive holds, put where `parse_html` finds them."""

import re
from collections.abc import Callable
from functools import cache
from html import escape

from pageseg.addresses import absolute_address
from pageseg.dom.node_limit import tags_of
from pageseg.dom.parser import FRAME_HTML, MAX_FRAME_DEPTH, parse_html
from pageseg.errors import InputError
from pageseg.files.archive import FILE_ORIGIN, Archive
from pageseg.files.html_text import decode_html

_FRAME = re.compile(r"<i?frame\s", re.IGNORECASE)


def with_frames(html: str, url: str, archive: Callable[[], Archive]) -> str:
    """`archive` is called only if a frame needs it. An address that several frames show is read once."""
    return _filled(html, url, cache(archive), {url}, MAX_FRAME_DEPTH)


def page_with_frames(archive: Archive) -> str:
    page = archive.page()
    return with_frames(decode_html(page.body, page.content_type), archive.url, lambda: archive) if page else ""


def _filled(html: str, url: str, archive: Callable[[], Archive], seen: set[str], levels: int) -> str:
    parts, done, base = [], 0, ""
    end = max((match.start() for match in _FRAME.finditer(html)), default=-1) if levels else -1
    for match, tag in tags_of(html):
        if match.start() > end:
            break
        if tag not in ("base", "frame", "iframe") or match[1] or not (parsed := parse_html(f"<p{match[3]}>").css("p")):
            continue
        attributes, framed = parsed[0].attributes, ""
        if tag == "base":
            base = base or attributes.get("href") or ""
        elif FRAME_HTML in attributes:
            continue
        elif written := attributes.get("srcdoc"):
            filled = _filled(written, url or base, archive, seen, levels - 1)
            framed = "" if filled == written else filled
        elif source := attributes.get("src"):
            # A capture's HTML has its own address as its base.
            page = _archived(absolute_address(base, source), url or base, archive, seen)
            framed = _filled(*page, archive, seen, levels - 1) if page else ""
        if framed:
            parts += [html[done : match.end(2)], f' {FRAME_HTML}="{escape(framed)}"']
            done = match.end(2)
    return "".join([*parts, html[done:]])


def _archived(source: str, url: str, archive: Callable[[], Archive], seen: set[str]) -> tuple[str, str] | None:
    """The frame's HTML, with a base for its links, and its address."""
    url = url or archive().url
    origin, address = _origin(url), absolute_address(url, source)
    found = archive().find(address) if _origin(address) == origin else None
    if found is None or not found.is_page or _origin(found.url) != origin or found.url in seen:
        return None
    seen.add(found.url)
    try:
        html = decode_html(found.body, found.content_type)
    except InputError:
        return None  # Tracking pixels are served as HTML.
    # The first base counts, so the frame's own goes before this one.
    return html if origin == _origin(FILE_ORIGIN) else f'{html}<base href="{escape(found.url)}">', found.url


def _origin(url: str) -> str:
    """With no scheme, as in archives: browsers turn http into https by themselves."""
    return re.split("[/?#]", url.partition("://")[2])[0].lower()
