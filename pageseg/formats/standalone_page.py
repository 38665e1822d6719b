"""Making a page stand alone: its archived style sheets, pictures, fonts and frames go into the HTML itself.

What the archive lacks loses its address, so that the page asks for nothing when it is opened.
"""

import base64
from collections.abc import Callable
from functools import partial
from urllib.parse import unquote_to_bytes

import tinycss2
from selectolax.lexbor import LexborNode

from pageseg.addresses import absolute_address
from pageseg.dom.css import CssRewriter, Tokens, decode_sheet
from pageseg.dom.document import Document, framed_html
from pageseg.dom.parser import FRAME_HTML, SHADOW_ROOTS, parse_html
from pageseg.dom.resources import ADDRESS_ATTRIBUTES, SHEET_LINKS, base_address, srcset_entries
from pageseg.errors import InputError
from pageseg.files import warc
from pageseg.files.archive import FILE_ORIGIN, Archive, Resource, ascii_address
from pageseg.files.html_text import decode_html
from pageseg.formats.images import data_address
from pageseg.formats.inert_markup import NOTHING, forbid_requests, inert_drawing, is_data, make_inert
from pageseg.snapshot import Snapshot
from pageseg.translation import gettext as _

SelectorRewriter = Callable[[Tokens], str]
"""Takes the tokens of a rule's selectors."""

MAX_EMBEDDED_BYTES = 200 * 2**20
MAX_CSS_CHARACTERS = 50_000_000
_MAX_NESTING = 4
_MAX_SHADOW_NESTING = 40
# SVG's attributes that hold CSS values, and its elements that name another by its address.
_PAINTS = ("fill", "stroke", "filter", "mask", "clip-path", "cursor", "marker-start", "marker-mid", "marker-end")
_REFERRERS = "use, pattern, linearGradient, radialGradient, filter, textPath, mpath"


def embed_resources(document: Document, snapshot: Snapshot, rewrite: SelectorRewriter = tinycss2.serialize) -> None:
    Embedder.of(snapshot).write_into(document, rewrite)


class Embedder:
    _STYLED = r"[style*='url(' i], [style*='image-set(' i], [style*='\\']"
    """The elements whose `style` may change."""

    def __init__(self, archive: Archive, max_bytes: int, max_css_characters: int) -> None:
        self._archive = archive
        self._max_bytes, self._max_css_characters = max_bytes, max_css_characters
        self._embedded_bytes = self._css_characters = self._shadow_depth = 0
        self._sheets: dict[tuple[object, ...], str] = {}
        self._sprites: dict[str, dict[str, LexborNode]] = {}

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Embedder":
        archive = warc.read(snapshot.warc) if snapshot.warc else Archive(snapshot.url, ())
        return cls(archive, MAX_EMBEDDED_BYTES, MAX_CSS_CHARACTERS)

    def write_into(self, document: Document, rewrite: SelectorRewriter = tinycss2.serialize) -> None:
        """As `embed`, for a page that is a file of its own."""
        self.embed(document, rewrite)
        forbid_requests(document.tree)

    def embed(self, document: Document, rewrite: SelectorRewriter = tinycss2.serialize) -> None:
        self._page(document, self._archive.url, rewrite, 0)

    def _context(self) -> object:
        """What else the text of an embedded sheet depends on."""
        return None

    def _rewriter(self, url: str, rewrite: SelectorRewriter = tinycss2.serialize, depth: int = 0) -> CssRewriter:
        def imported(written: str) -> str | None:
            if depth >= _MAX_NESTING:
                return None
            if (sheet := self._find_sheet(url, written)) is None:
                return NOTHING
            css = self._sheet(decode_sheet(sheet.body, sheet.content_type), sheet.url, rewrite, depth + 1)
            return data_address(css.encode(errors="replace"), "text/css;charset=utf-8")

        return CssRewriter(partial(self._picture, url), imported, rewrite)

    def _page(self, document: Document, url: str, rewrite: SelectorRewriter, depth: int) -> None:
        tree = document.tree
        url = base_address(tree, url)
        if url.startswith(FILE_ORIGIN) and (base := tree.css_first("base[href]")):
            base.decompose()
        for use in tree.css("use"):
            self._symbol(use, url)
        for style in tree.css("style"):
            _set_text(style, self._sheet(style.text(), url, rewrite, depth))
        for link in tree.css(SHEET_LINKS):
            if sheet := self._find_sheet(url, link.attributes["href"] or ""):
                style = tree.create_node("style")
                for name in sorted(link.attributes.keys() & {"media", "title"}):
                    style.attrs[name] = link.attributes[name]
                _set_text(style, self._sheet(decode_sheet(sheet.body, sheet.content_type), sheet.url, rewrite, depth))
                link.replace_with(style)
        rewriter = self._rewriter(url)
        for element in tree.css(self._STYLED):
            self._count_css(css := element.attributes["style"] or "")
            element.attrs["style"] = rewriter.declarations(css)
        for name in _PAINTS:
            for element in tree.css(f"[{name}*='(']"):
                element.attrs[name] = rewriter.declarations(element.attributes[name] or "")
        for element in tree.css("[srcset]"):
            self._source_set(element, url)
        for selector, name in ADDRESS_ATTRIBUTES:
            for element in tree.css(selector):
                self._address(element, name, url, depth)
        for element in tree.css(_REFERRERS):
            for name in element.attributes.keys() & {"href", "xlink:href"}:
                if not (element.attributes[name] or "").startswith("#"):
                    del element.attrs[name]
        for frame in tree.css("iframe, frame"):
            self._frame(document, frame, url, depth + 1)
        for template in tree.css(SHADOW_ROOTS):
            self._shadow_root(document, template, url, depth)
        make_inert(tree)

    def _address(self, element: LexborNode, name: str, url: str, depth: int) -> None:
        address = element.attributes.get(name)
        if not address or (element.tag == "feImage" and address.startswith("#")):
            return
        if element.tag not in ("object", "embed") or name == "background":
            element.attrs[name] = self._picture(url, address)
        elif shown := self._find_document(url, address, depth + 1):
            html = self._html_of(shown, depth + 1)
            element.attrs[name] = _page_address(html) if html else _file_address(shown)
        elif element.tag == "object":
            # It then shows its fallback, as it does when its address fails.
            del element.attrs[name]
        else:
            element.attrs[name] = NOTHING

    def _frame(self, document: Document, frame: LexborNode, url: str, depth: int) -> None:
        inner = document.inner(frame) if framed_html(frame) and depth <= _MAX_NESTING else None
        is_written, address = bool(frame.attrs.get("srcdoc")), frame.attrs.get("src") or ""
        for name in frame.attributes.keys() & {"src", "srcdoc", FRAME_HTML}:
            del frame.attrs[name]
        if inner and is_written:
            frame.attrs["srcdoc"] = self._framed(inner, url, depth)
        elif inner:
            self._fill_frame(frame, self._framed(inner, absolute_address(url, address), depth))
        elif shown := self._find_document(url, address, depth):
            if html := self._html_of(shown, depth):
                self._fill_frame(frame, html)
            elif shown.media_type.startswith("image/"):
                frame.attrs["src"] = _file_address(shown)

    def _html_of(self, resource: Resource, depth: int) -> str | None:
        if not resource.is_page:
            return None
        try:
            html = decode_html(resource.body, resource.content_type)
        except InputError:
            # Tracking pixels are served as HTML.
            return None
        return self._framed(Document(html), resource.url, depth)

    def _fill_frame(self, frame: LexborNode, html: str) -> None:
        frame.attrs["src"] = _page_address(html)

    def _framed(self, inner: Document, url: str, depth: int) -> str:
        inner.tree.strip_tags(["script"])
        self._page(inner, url, tinycss2.serialize, depth)
        return inner.html()

    def _shadow_root(self, document: Document, template: LexborNode, url: str, depth: int) -> None:
        if self._shadow_depth >= _MAX_SHADOW_NESTING:
            template.decompose()
            return
        self._count(len(template.html or ""))
        inner = document.inner(template)
        self._shadow_depth += 1
        self._page(inner, url, tinycss2.serialize, depth)
        self._shadow_depth -= 1
        content = inner.html().partition("<body>")[2].removesuffix("</body></html>")
        document.replace_with_markup(template, f'<template shadowrootmode="open">{content}</template>')

    def _symbol(self, use: LexborNode, url: str) -> None:
        """Browsers take no `data:` address here, so the drawing that it names is copied in beside it."""
        name = "href" if "href" in use.attributes else "xlink:href"
        address, _mark, symbol = (use.attributes.get(name) or "").partition("#")
        if not address:
            return
        if (key := absolute_address(url, address)) not in self._sprites:
            sheet = self._find(url, address)
            drawings = parse_html(sheet.body.decode(errors="replace")).css("svg [id], svg[id]") if sheet else []
            self._sprites[key] = {drawing.id or "": drawing for drawing in reversed(drawings)}
        if (drawing := self._sprites[key].get(symbol)) is None:
            return
        self._count(len(markup := drawing.html or ""))
        use.attrs[name] = f"#{symbol}"
        if definitions := parse_html(f"<svg><defs>{markup}</defs></svg>").css_first("defs"):
            use.insert_before(definitions)

    def _source_set(self, element: LexborNode, url: str) -> None:
        """The archive has the one picture of the set that was shown."""
        entries = srcset_entries(element.attributes["srcset"] or "")
        source = element.attributes.get("src") or ""
        # An address that differs only in its query is found too, but stands for another size.
        exact = [entry for entry in entries if self._is_archived(url, entry[0])]
        has_source = self._is_archived(url, source)
        for address, size in exact or ([] if has_source else entries):
            if embedded := address if is_data(address) else self._embedded(url, address):
                element.attrs["srcset"] = f"{embedded} {size}".strip()
                if source and not has_source:
                    del element.attrs["src"]
                return
        del element.attrs["srcset"]

    def _sheet(self, css: str, url: str, rewrite: SelectorRewriter, depth: int) -> str:
        # Each instance of a web component repeats its sheet.
        if (key := (css, url, rewrite, self._context())) in self._sheets:
            self._count(len(self._sheets[key]))
        else:
            self._count_css(css)
            self._sheets[key] = self._rewriter(url, rewrite, depth).sheet(css)
        return self._sheets[key]

    def _is_archived(self, url: str, address: str) -> bool:
        resource = self._archive.find(absolute_address(url, address)) if address else None
        if resource is None or resource.status != 200:
            return False
        path, _mark, query = ascii_address(absolute_address(url, address)).partition("?")
        found_path, _mark, found_query = ascii_address(resource.url).partition("?")
        return query == found_query or path != found_path

    def _picture(self, url: str, address: str) -> str:
        return address if is_data(address) else self._embedded(url, address) or NOTHING

    def _embedded(self, url: str, address: str) -> str | None:
        if (resource := self._find(url, address)) is None:
            return None
        # A fragment chooses a view of an SVG file.
        fragment = "".join(address.partition("#")[1:]) if "svg" in resource.media_type else ""
        return data_address(resource.body, resource.media_type) + fragment

    def _find_sheet(self, url: str, address: str) -> Resource | None:
        sheet = self._find_document(url, address, 0)
        return None if sheet is None or sheet.is_page else sheet

    def _find_document(self, url: str, address: str, depth: int) -> Resource | None:
        """What may load more in its turn, and so must be read even where it is written out in its address."""
        if depth > _MAX_NESTING:
            return None
        return _written_out(url, address) if is_data(address) else self._find(url, address)

    def _find(self, url: str, address: str | None) -> Resource | None:
        if not address or address.startswith(("#", "data:")):
            return None
        resource = self._archive.find(absolute_address(url, address))
        if resource is None or resource.status != 200:
            return None
        self._count(len(resource.body) + 1_000)
        return resource

    def _count(self, size: int) -> None:
        self._embedded_bytes += size
        if self._embedded_bytes > self._max_bytes:
            raise _too_large(self._max_bytes >> 20)

    def _count_css(self, css: str) -> None:
        self._css_characters += len(css)
        if self._css_characters > self._max_css_characters:
            raise _too_large(self._max_css_characters // 10**6)


def _written_out(url: str, address: str) -> Resource | None:
    kind, _comma, content = address.strip()[len("data:") :].partition(",")
    body = unquote_to_bytes(content.encode(errors="replace"))
    try:
        return Resource(url, base64.b64decode(body + b"==") if kind.lower().endswith(";base64") else body, kind)
    except ValueError:
        return None


def _page_address(html: str) -> str:
    return data_address(html.encode(errors="replace"), "text/html;charset=utf-8")


def _file_address(resource: Resource) -> str:
    """For a frame or an object that shows no page. Other markup would be a document too, and is left out."""
    if "svg" in resource.media_type:
        return inert_drawing(resource.body)
    is_markup = resource.is_page or resource.media_type.endswith(("xml", "xsl"))
    return NOTHING if is_markup else data_address(resource.body, resource.media_type)


def _too_large(megabytes: int) -> InputError:
    return InputError(
        _("The page and its resources take over %(megabytes)s MB. Use a smaller page.") % {"megabytes": megabytes}
    )


def _set_text(style: LexborNode, css: str) -> None:
    while style.first_child is not None:
        style.first_child.decompose()
    style.insert_child(css)
