"""MHTML files (RFC 2557), read into an archive that replays as any other does."""

import email
import hashlib
import quopri
import re
from email.errors import CloseBoundaryNotFoundDefect
from email.message import Message
from typing import cast
from urllib.parse import urljoin

from pageseg.errors import InputError
from pageseg.files.archive import FILE_ORIGIN, HTML_TYPES, MAX_RESOURCES, Archive, Resource
from pageseg.translation import gettext as _
from pageseg.translation import grouped

_MAX_LINES = 3_000_000
_LOCAL_ROOT = re.compile(rb"file:///?")
_CONTENT_ID = re.compile(rb"cid:[^\s\"'<>()]+")
_SHADOW_MODE = re.compile(rb"(<template\b[^<>]*?\sshadow)(mode=)")
_PADDED_SOFT_BREAK = re.compile(rb"=[ \t]++(?=\r?\n)")
_BASE = re.compile(rb"<base\s[^<>]*?href=\"(https?://[^\"<>\[\]]+)\"")
# A browser runs no script in MHTML. This keeps it so in a replay.
_HEADERS = (("Content-Security-Policy", "script-src 'none'"), ("Access-Control-Allow-Origin", "*"))


def read(data: bytes) -> Archive:
    parts = _parts(data)
    page = _page_of(parts)
    page_url = _web_location(page, FILE_ORIGIN) or f"{FILE_ORIGIN}/page.html"
    parts.sort(key=lambda part: part is not page)
    bodies = list(map(_body, parts))
    # An inline style sheet is saved as a part, and its relative addresses still count from the document.
    base = match[1].decode(errors="replace") if (match := _BASE.search(bodies[0])) else page_url
    urls: dict[str, None] = {}
    by_content_id: dict[bytes, bytes] = {}
    for number, part in enumerate(parts):
        url = page_url if part is page else _web_location(part, page_url)
        if not url or url in urls:
            name = hashlib.sha256(b"%d" % number + bodies[number]).hexdigest()[:16]
            url = urljoin(url or base, f"mhtml-part-{name}")
        urls[url] = None
        for name in (_header(part, "Content-Location"), f"cid:{_header(part, 'Content-ID').strip('<>')}"):
            by_content_id[name.encode(errors="replace")] = url.encode(errors="replace")
    return Archive(page_url, tuple(map(_resource, parts, urls, bodies, [by_content_id] * len(parts))))


def read_page(data: bytes) -> Resource:
    """The page alone, exactly as it was saved."""
    page = _page_of(_parts(data))
    return Resource(_header(page, "Content-Location"), _body(page), _header(page, "Content-Type"))


def _page_of(parts: list[Message]) -> Message:
    page = next((part for part in parts if part.get_content_type() in HTML_TYPES), None)
    if page is None:
        raise InputError(_("The MHTML file holds no HTML page. Save the page again."))
    return page


def _parts(data: bytes) -> list[Message]:
    # The parser's time grows with the number of lines and parts, and not only with the size.
    if max(data.count(b"\n"), data.count(b"\r")) > _MAX_LINES or data.count(b"\n--") > 2 * MAX_RESOURCES:
        raise InputError(
            _("The MHTML file has over %(limit)s parts or %(lines)s lines. Use a smaller page.")
            % {"limit": grouped(MAX_RESOURCES), "lines": grouped(_MAX_LINES)}
        )
    # The decoder would take all that follows a soft line break of a lone CR for a part of it.
    data = data if b"\n" in data else data.replace(b"\r", b"\n")
    try:
        message = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip())
        parts = [part for part in message.walk() if not part.is_multipart()]
    except RecursionError as error:
        raise _damaged() from error
    if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects):
        raise _damaged()
    return parts


def _body(part: Message) -> bytes:
    if _header(part, "Content-Transfer-Encoding").lower() != "quoted-printable":
        return cast(bytes, part.get_payload(decode=True))
    # RFC 2045 allows spaces after a soft line break, which Python's decoder takes for text.
    del part["Content-Transfer-Encoding"]
    return quopri.decodestring(_PADDED_SOFT_BREAK.sub(b"=", cast(bytes, part.get_payload(decode=True))))


def _resource(part: Message, url: str, body: bytes, by_content_id: dict[bytes, bytes]) -> Resource:
    media_type, charset = part.get_content_type(), part.get_content_charset()
    if media_type in (*HTML_TYPES, "text/css"):
        body = _CONTENT_ID.sub(lambda match: by_content_id.get(match[0], match[0]), body)
        body = _SHADOW_MODE.sub(rb"\1root\2", _LOCAL_ROOT.sub(f"{FILE_ORIGIN}/".encode(), body))
    return Resource(url, body, f"{media_type}; charset={charset}" if charset else media_type, headers=_HEADERS)


def _web_location(part: Message, base: str) -> str:
    location = _header(part, "Content-Location")
    try:
        url = location and urljoin(base, re.sub("^file:///?", f"{FILE_ORIGIN}/", location))
    except ValueError:
        return ""
    return url if url.startswith(("http://", "https://")) else ""


def _header(part: Message, name: str) -> str:
    raw = next((value for key, value in part.raw_items() if key.lower() == name.lower()), "")
    return re.sub(r"\r?\n\s*", "", raw.encode(errors="surrogateescape").decode(errors="replace")).strip()


def _damaged() -> InputError:
    return InputError(_("The MHTML file is cut short or damaged. Save the page again."))
