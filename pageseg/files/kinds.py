"""Telling pages and their archives from each other and from other files, by what they hold."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import PurePath

from pageseg.errors import InputError
from pageseg.files.html_text import is_binary, start_as_text
from pageseg.translation import gettext as _
from pageseg.translation import grouped

SNIFFED = 2**14
HTML_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")
PAGE_SUFFIXES = (*HTML_SUFFIXES, ".mhtml", ".mht", ".warc", ".arc", ".wacz")
_SIGNATURES = re.compile(
    rb"(?P<crawl>\s*(WARC/\d|filedesc://))|(?P<zip>PK\x03\x04)|(?P<pdf>\s*%PDF-)"
    rb"|(?P<picture>\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(avif|heic)|\0\0\1\0|II\*\0|MM\0\*)",
    re.DOTALL,
)
_MIME = re.compile(r"([\w-]+:.*\n([ \t].*\n)*+)+?content-type:\s*(multipart/|text/html)|content-type:\s*multip", re.I)
_JSON = re.compile(r'\{\s*["}]|\[\s*[\[\]{"]|\[[-\d\s.,]+\]?$')
_ROOT = re.compile(r"(?:\s+|<\?.*?>|<!--.*?-->|<!doctype (?!html)[^>]*>)*+<(?:\w+:)?([\w-]+)", re.I | re.S)
_ROOTS = {"urlset": "sitemap", "sitemapindex": "sitemap", "rss": "feed", "feed": "feed", "rdf": "feed"}
_HTML_TAG = re.compile(
    r"<(!doctype\s+html|html|head|body|frameset|div|p|a|b|h[1-6]|span|table|ul|ol|main|article|section|nav|form|pre|meta"
    r"|img|br|script|style|button|iframe|header|footer|aside|figure|blockquote|li|dl|tr|td|em|strong)[\s/>]",
    re.IGNORECASE,
)
_ANY_TAG = re.compile(r"<[a-z!]", re.IGNORECASE)
_NAMED = 3

OnSkip = Callable[[str, str], None]
"""Takes the name of what is not read, and the reason. That is a failure unless the reason is a `Notice`."""


class Notice(str):
    """A reason that is nobody's fault, such as that a crawl holds pictures."""


class NotAPage(InputError):
    def __init__(self, kind: str) -> None:
        message = _("It is %(kind)s, not a web page. Give an HTML, MHTML, WARC, ARC or WACZ file.")
        super().__init__(message % {"kind": _described(kind)})
        self.kind = kind


class PassedOver:
    """Sums up what a folder or a crawl holds besides pages, in one notice for each kind."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._names: dict[str, list[str]] = {}

    def add(self, kind: str, name: str) -> None:
        self._counts[kind] += 1
        if self._counts[kind] <= _NAMED + 1:
            self._names.setdefault(kind, []).append(name[:200] if self._counts[kind] <= _NAMED else "…")

    def tell(self, whole: str, on_skip: OnSkip) -> None:
        for kind, count in self._counts.items():
            facts = {"kind": _described(kind), "count": grouped(count), "names": ", ".join(self._names[kind])}
            on_skip(whole, Notice(_("Passed over as %(kind)s (%(count)s): %(names)s") % facts))


def suffix_of(name: str) -> str:
    return PurePath(re.sub(r"(\.(gz|zstd?))+$", "", name.lower())).suffix


def kind_of(data: bytes, suffix: str = "") -> str:
    """`html`, `mhtml`, `crawl`, `zip`, or what else it is. The suffix decides only where the start leaves a doubt."""
    if signature := _SIGNATURES.match(data):
        return signature.lastgroup or ""
    text = start_as_text(data[:SNIFFED]).lstrip()
    if not text:
        return "empty" if len(data) < SNIFFED else "html"
    if _MIME.match(text) or (suffix in (".mhtml", ".mht") and re.match(r"[\w-]+:", text)):
        return "mhtml"
    if is_binary(text):
        return "binary"
    if _JSON.match(text):
        return "json"
    if root := _ROOT.match(text):
        return _kind_of_markup(text, root[1].lower(), suffix)
    # Scripts and notes quote tags, so a page that begins with text must not be named as one of them.
    may_be_page = suffix in HTML_SUFFIXES or (not suffix and _HTML_TAG.search(text))
    return "html" if (text[0] == "<" or may_be_page) and _ANY_TAG.search(text) else "text"


def _kind_of_markup(text: str, root: str, suffix: str) -> str:
    if root in _ROOTS:
        return _ROOTS[root]
    if root == "svg":
        # A page may begin with its icons, and they may be longer than what is sniffed.
        _icons, end, rest = text.rpartition("</svg>")
        if not (_HTML_TAG.search(rest) if end else suffix in HTML_SUFFIXES and len(text) > SNIFFED // 2):
            return "picture"
    if suffix in (".md", ".txt", ".vue") and root != "html":
        return "text"
    if text.startswith("<?xml") or suffix == ".xml":
        return "html" if root in ("html", "body", "div", "p") else "xml"
    return "html" if suffix in HTML_SUFFIXES or _HTML_TAG.search(text) else "xml"


def _described(kind: str) -> str:
    return {
        "binary": _("binary data"),
        "empty": _("an empty file"),
        "error": _("an error answer"),
        "feed": _("a feed"),
        "frame": _("a frame or a part of another page"),
        "hidden": _("a hidden file or folder"),
        "json": _("JSON"),
        "link": _("a link to a folder, or a special file"),
        "pdf": _("a PDF"),
        "picture": _("a picture"),
        "redirect": _("a redirect"),
        "repeat": _("an unchanged repeat"),
        "robots": _("a robots.txt"),
        "sitemap": _("a sitemap"),
        "text": _("plain text"),
        "belonging": _("a page's style sheet, script or other belonging"),
        "xml": _("XML"),
        "zip": _("a ZIP archive"),
    }.get(kind, _("an archive of pages"))
