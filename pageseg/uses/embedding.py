"""Making a page stand alone: its archived style sheets, pictures, fonts and frames go into the HTML itself."""

import base64
import re
from collections.abc import Callable, Sequence
from typing import Any
from urllib.parse import urljoin

import tinycss2
from selectolax.lexbor import LexborNode
from tinycss2.bytes import decode_stylesheet_bytes

from pageseg.capture import warc
from pageseg.capture.archive import FILE_ORIGIN, Archive, Resource
from pageseg.errors import InputError
from pageseg.markup import decode_html
from pageseg.snapshot import Snapshot
from pageseg.translation import gettext as _
from pageseg.uses.document import Document

SelectorRewriter = Callable[[Sequence[Any]], str]
"""Takes the tokens of a rule's selectors."""

MAX_EMBEDDED_BYTES = 200 * 2**20
_MAX_NESTING = 4
_GROUPING_RULES = frozenset({"media", "supports", "layer", "container", "scope"})
_ADDRESS_ATTRIBUTES = (
    ("img[src], input[src], embed[src]", "src"),
    ("video[poster]", "poster"),
    ("object[data]", "data"),
    ("[background]", "background"),
)
_SRCSET_ENTRY = re.compile(r"([^\s,]\S*?)(?:,+(?=\s|$)|\s+([^,]*)|$)")
_BRACKETS = {"() block": "()", "[] block": "[]", "{} block": "{}"}


def embed_resources(document: Document, snapshot: Snapshot, rewrite: SelectorRewriter = tinycss2.serialize) -> None:
    """What the archive lacks keeps its address."""
    archive = warc.read(snapshot.warc) if snapshot.warc else Archive(snapshot.url, ())
    try:
        _Embedder(archive).page(document, archive.url, rewrite, 0)
    except RecursionError as error:
        raise InputError(_("The page's style sheets are nested too deeply. Simplify them.")) from error


class _Embedder:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._embedded_bytes = 0

    def page(self, document: Document, url: str, rewrite: SelectorRewriter, depth: int) -> None:
        tree = document.tree
        base = tree.css_first("base[href]")
        url = _absolute(url, base.attributes["href"] or "") if base else url
        if base and url.startswith(FILE_ORIGIN):
            base.decompose()
        for style in tree.css("style"):
            _set_text(style, self._sheet(style.text(), url, rewrite, depth))
        for link in tree.css("link[rel~=stylesheet i][href]:not([rel~=alternate i]):not([disabled])"):
            if sheet := self._find(url, link.attributes["href"]):
                style = tree.create_node("style")
                for name in link.attributes.keys() & {"media", "title"}:
                    style.attrs[name] = link.attributes[name]
                _set_text(style, self._sheet(_css_text(sheet), sheet.url, rewrite, depth))
                link.replace_with(style)
        for element in tree.css("[style*='url(' i]"):
            element.attrs["style"] = self._values(tinycss2.parse_component_value_list(element.attributes["style"]), url)
        for selector, name in _ADDRESS_ATTRIBUTES:
            for element in tree.css(selector):
                if resource := self._find(url, element.attributes[name]):
                    element.attrs[name] = self._data_address(resource.body, resource.media_type)
        for element in tree.css("[srcset]"):
            self._source_set(element, url)
        for frame in tree.css("iframe[src]:not([srcdoc])") if depth < _MAX_NESTING else ():
            self._frame(frame, url, depth + 1)

    def _frame(self, frame: LexborNode, url: str, depth: int) -> None:
        resource = self._find(url, frame.attributes["src"])
        if resource is None or not resource.is_page:
            return
        try:
            inner = Document(decode_html(resource.body, resource.content_type))
        except InputError:
            # Tracking pixels are served as HTML. Such a frame keeps its address.
            return
        inner.tree.strip_tags(["script"])
        self.page(inner, resource.url, tinycss2.serialize, depth)
        frame.attrs["src"] = self._data_address(inner.html().encode(errors="replace"), "text/html;charset=utf-8")

    def _source_set(self, element: LexborNode, url: str) -> None:
        """The archive has the one picture of the set that was shown."""
        for address, size in _SRCSET_ENTRY.findall(element.attributes["srcset"] or ""):
            if resource := self._find(url, address):
                element.attrs["srcset"] = f"{self._data_address(resource.body, resource.media_type)} {size}".strip()
                return

    def _sheet(self, css: str, url: str, rewrite: SelectorRewriter, depth: int) -> str:
        return self._rules(tinycss2.parse_stylesheet(css), url, rewrite, depth)

    def _rules(self, rules: Sequence[Any], url: str, rewrite: SelectorRewriter, depth: int) -> str:
        parts = []
        for rule in rules:
            if rule.type == "qualified-rule":
                parts.append(f"{rewrite(rule.prelude)}{{{self._values(rule.content, url)}}}")
            elif rule.type != "at-rule":
                parts.append("" if rule.type == "error" else rule.serialize())
            elif rule.lower_at_keyword == "import":
                parts.append(self._import(rule, url, rewrite, depth + 1))
            elif rule.content is None:
                parts.append(f"@{rule.at_keyword}{_text(rule.prelude)};")
            elif rule.lower_at_keyword in _GROUPING_RULES:
                inner = self._rules(tinycss2.parse_rule_list(rule.content), url, rewrite, depth)
                parts.append(f"@{rule.at_keyword}{_text(rule.prelude)}{{{inner}}}")
            else:
                parts.append(f"@{rule.at_keyword}{_text(rule.prelude)}{{{self._values(rule.content, url)}}}")
        return "".join(parts)

    def _import(self, rule: Any, url: str, rewrite: SelectorRewriter, depth: int) -> str:
        tokens = [token for token in rule.prelude if token.type != "comment"]
        first = next((place for place, token in enumerate(tokens) if token.type != "whitespace"), None)
        if first is None or depth > _MAX_NESTING:
            return ""
        written = tokens[first].value if tokens[first].type == "string" else _address_in(tokens[first]) or ""
        address = _absolute(url, written)
        if sheet := self._find(url, written):
            css = self._sheet(_css_text(sheet), sheet.url, rewrite, depth)
            address = self._data_address(css.encode(errors="replace"), "text/css;charset=utf-8")
        return f"@import {_url_token(address)}{_text(tokens[first + 1 :])};"

    def _values(self, tokens: Sequence[Any], url: str) -> str:
        parts = []
        for token in tokens:
            if written := _address_in(token):
                found = self._find(url, written)
                is_local = written.startswith(("#", "data:")) or url.startswith(FILE_ORIGIN)
                fallback = written if is_local else _absolute(url, written)
                parts.append(_url_token(self._data_address(found.body, found.media_type) if found else fallback))
            elif token.type == "function":
                parts.append(f"{token.name}({self._values(token.arguments, url)})")
            elif token.type in _BRACKETS:
                parts.append(self._values(token.content, url).join(_BRACKETS[token.type]))
            else:
                parts.append(_text([token]))
        return "".join(parts)

    def _find(self, url: str, address: str | None) -> Resource | None:
        if not address or address.startswith(("#", "data:")):
            return None
        resource = self._archive.find(_absolute(url, address))
        if resource is None or resource.status != 200:
            return None
        self._embedded_bytes += len(resource.body) + 1_000
        if self._embedded_bytes > MAX_EMBEDDED_BYTES:
            raise InputError(
                _("The page and its resources take over %(megabytes)s MB. Use a smaller page.")
                % {"megabytes": MAX_EMBEDDED_BYTES >> 20}
            )
        return resource

    @staticmethod
    def _data_address(body: bytes, media_type: str) -> str:
        return f"data:{media_type};base64,{base64.b64encode(body).decode()}"


def _absolute(base: str, address: str) -> str:
    try:
        return urljoin(base, address.strip())
    except ValueError:
        return address


def _address_in(token: Any) -> str | None:
    if token.type == "function" and token.lower_name == "url":
        return next((argument.value for argument in token.arguments if argument.type == "string"), None)
    return token.value if token.type == "url" else None


def _url_token(address: str) -> str:
    return 'url("{}")'.format(re.sub(r'["\\\n\r\f]', lambda match: f"\\{ord(match[0]):x} ", address))


def _text(tokens: Sequence[Any]) -> str:
    # tinycss2 cannot write back the marks that it leaves for a string or an address that never ends.
    return tinycss2.serialize(token for token in tokens if not (token.type == "error" and token.kind.startswith("eof")))


def _css_text(sheet: Resource) -> str:
    charset = sheet.content_type.partition("charset=")[2].strip("\"' ") or None
    return decode_stylesheet_bytes(sheet.body, charset)[0]


def _set_text(style: LexborNode, css: str) -> None:
    while style.first_child is not None:
        style.first_child.decompose()
    style.insert_child(re.sub(r"</(?=style)", r"<\\/", css, flags=re.IGNORECASE))
