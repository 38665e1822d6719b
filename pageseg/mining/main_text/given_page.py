"""What a program passes as a page and its address, with a plain answer to each usual mistake."""

import os
import re

from pageseg.addresses import web_address
from pageseg.errors import InputError
from pageseg.files.html_text import decode_html, is_xhtml, xhtml_as_html
from pageseg.files.kinds import PAGE_SUFFIXES, SNIFFED, kind_of, suffix_of
from pageseg.translation import gettext as _

_ADDRESS = re.compile(r"([a-z][a-z0-9+.-]*://|www\.)\S*|[\w-]+(\.[\w-]+)*\.[a-z]{2,}(:\d+)?(/\S*)?", re.IGNORECASE)
_PATH = re.compile(r"(~?/|\.\.?[/\\]|[a-z]:\\).*|[\w.-]+(/[\w.-]*)+", re.IGNORECASE)
_GZIP = b"\x1f\x8b"


def given_html(html: object) -> str:
    if isinstance(html, os.PathLike):
        raise _path_error(str(html))
    if isinstance(html, bytes | bytearray | memoryview):
        data = bytes(html)
        if data.startswith(_GZIP):
            raise InputError(_("The page is compressed. Unpack it first, or read its file with read_pages."))
        text = decode_html(data)
    elif isinstance(html, str):
        text = html.removeprefix("\ufeff")
    else:
        raise InputError(
            _("The page must be HTML as str or bytes, not %(type)s. Pass a file's content or a response's body.")
            % {"type": "None" if html is None else type(html).__name__}
        )
    start = text[:SNIFFED].encode(errors="replace")
    _refuse_other_kinds(kind_of(start, ".html"), text)
    return xhtml_as_html(text) if is_xhtml(start) else text


def given_url(url: object) -> str:
    if url is None:
        return ""
    if not isinstance(url, str):
        raise InputError(_("The address must be a str or None, not %(type)s.") % {"type": type(url).__name__})
    return url.strip() if not url.strip() or re.match(r"\s*[\w+.-]+://", url) else web_address(url)


def _refuse_other_kinds(kind: str, text: str) -> None:
    if kind == "text" and len(text) < SNIFFED and "\n" not in (line := text.strip()):
        is_address = _ADDRESS.fullmatch(line)
        if "://" not in line and (suffix_of(line) in PAGE_SUFFIXES or (_PATH.fullmatch(line) and not is_address)):
            raise _path_error(line)
        if is_address:
            raise InputError(
                _("%(address)r is an address, not HTML. Fetch the page, and pass its HTML and then its address.")
                % {"address": line[:200]}
            )
    elif kind in ("mhtml", "crawl", "zip"):
        raise InputError(_("This is an archive, not HTML. Read its pages with read_pages, and pass each one's text()."))
    elif kind in ("binary", "pdf", "picture"):
        raise InputError(_("This is binary data, not HTML. Save the page as an HTML file."))
    elif kind in ("json", "feed", "sitemap", "xml"):
        raise InputError(_("This is JSON or XML, not HTML. Pass the HTML of one page."))


def _path_error(path: str) -> InputError:
    return InputError(
        _("%(path)r is a path, not HTML. Pass the file's content, as Path(…).read_bytes() gives it.")
        % {"path": path[:200]}
    )
