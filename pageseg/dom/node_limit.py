"""The one limit on a page's size, `MOB_MAX_NODES`. Markup is measured before the parser may spend memory on it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from pageseg.errors import InputError
from pageseg.limits import USUAL_NODES, max_nodes
from pageseg.translation import gettext as _
from pageseg.translation import grouped

MAX_DEPTH = 10_000
"""The parser's time grows with the square of the depth. Walk a tree with a loop, never by recursion."""

_SAFE_TO_BUILD = 400_000
_SHORT_PAGE = 2_000_000
_MARKUP = re.compile(
    r"""<(/?)([a-z][^\s/>]*)((?:[^>=]++|=\s*+"[^"]*+"|=\s*+'[^']*+'|=)*+)"""
    r"|<!--(?:-?>|.*?(?:--!?>|\Z))|<[!?/][^>]*",
    re.DOTALL | re.IGNORECASE | re.ASCII,
)
_ATTRIBUTE = re.compile(r"""[^\s/=]++(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|\S*+))?""")
_LONG = 40_000
_LONG_TAG = re.compile(rf"<[a-zA-Z][^<>]{{{_LONG}}}")
_ESCAPED_TAG = re.compile(r"&(?:amp;)*lt;(?:[a-z]|!--)", re.IGNORECASE)
_END_OF_RAW_TEXT = {
    tag: re.compile(rf"</{tag}[\s/>]", re.IGNORECASE)
    for tag in ("iframe", "noembed", "noframes", "script", "style", "textarea", "title", "xmp")
}
_NEVER_PILE_UP = frozenset({
    "area", "base", "body", "br", "col", "dd", "dt", "embed", "frame", "head", "hr", "html", "img", "input", "li",
    "link", "meta", "optgroup", "option", "p", "param", "source", "td", "th", "tr", "track", "wbr",
})  # fmt: skip
_FORMATTING = frozenset({
    "a", "b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u",
})  # fmt: skip
# Only one link is reopened, so it matters only if it is very long. The lookaheads pass over most tags at once.
_FORMATTING_TAG = re.compile(
    rf"<(?=[{''.join(sorted({name[0] for name in _FORMATTING}))}])"
    rf"(?:(?:{'|'.join(sorted(_FORMATTING - {'a'}))})(?:[\s/][^<>]*+)?|a\s(?=[^>]{{2000}})[^<>]*+)>",
    re.IGNORECASE,
)


class TooManyNodes(InputError):
    """The page is past `MOB_MAX_NODES`."""


def tags_of(html: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each tag with its name, and each comment with none. The match's groups are `/`, the name and the attributes."""
    position = foreign = 0
    while match := _MARKUP.search(html, position):
        name, position = (match[2] or "").lower(), match.end()
        yield match, name
        if name in ("svg", "math"):
            foreign = max(0, foreign - 1) if match[1] else foreign + (not match[3].endswith("/"))
        elif name in _END_OF_RAW_TEXT and not match[1] and not foreign:
            end = _END_OF_RAW_TEXT[name].search(html, position)
            position = end.start() if end else len(html)


def cut_to_limit(html: str, limit: int) -> tuple[str, list[str]]:
    """A capture's HTML, which has one tag for each element, and the note on a cut. A tenth stays free for the uses."""
    if html.count("<") + html.count("lt;") <= limit:
        return html, []
    starts = list(islice(_element_starts(html), limit + 1))
    if len(starts) <= limit:
        return html, []
    kept = html[: starts[limit * 9 // 10]]
    note = _("The page has over %(limit)s elements, so its HTML was cut. Raise MOB_MAX_NODES to keep it whole.")
    # A cut within a frame's document lies in an attribute.
    return kept if html[len(kept)] == "<" else f'{kept}">', [note % {"limit": grouped(limit)}]


def _element_starts(html: str) -> Iterator[int]:
    for match, name in tags_of(html):
        if not match[1] and match[0][:3].lower() != "<!d":
            yield match.start()
            if name in ("frame", "iframe"):
                yield from (inner.start() for inner in _ESCAPED_TAG.finditer(html, *match.span()))


class NodeBudget:
    """What one page may hold, with its frames."""

    def __init__(self) -> None:
        self._limit = max_nodes()
        self._scale = max(self._limit, USUAL_NODES)
        self._elements = self._comments = self._small_parts = 0

    def build(self, html: str) -> LexborHTMLParser:
        if self._elements or not _is_plainly_small(html):
            self._measure(html)
        tree, elements = self._counted(html)
        self._elements += elements
        return tree

    def _counted(self, html: str) -> tuple[LexborHTMLParser, int]:
        # With events, the parser would copy a chosen option into each <selectedcontent>.
        tree = LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS)
        elements, contents = len(tree.css("*")), tree.template_fragments()
        for content in contents:
            elements += len(content.css("*"))
            contents += content.template_fragments()
        if self._elements + elements > self._limit:
            raise self._too_many_elements()
        return tree, elements

    def _measure(self, html: str) -> None:
        """Refuses in linear time what is too large, or would take the parser quadratic time or memory."""
        nesting = _Nesting()
        elements, at_most, next_trial = self._elements, 0, _SAFE_TO_BUILD
        # A short page has no room for too many attributes, but in one tag.
        uncounted = 1_000 if len(html) < _SHORT_PAGE and not self._elements else 0
        for match, name in tags_of(html):
            if not name:
                self._comments += 1
            elif match[1]:
                self._small_parts += 2
                at_most += name in ("p", "br")  # The parser makes up a start tag for these.
                nesting.close(name)
            else:
                at_most += 1
                elements += name not in ("html", "head", "body")
                nesting.open(name, attributes := match[3])
                if len(attributes) > uncounted:
                    # The parser compares each attribute with all before it.
                    count = _ATTRIBUTE.subn("", attributes, count=self._scale)[1]
                    self._small_parts += count + count**2 // 200
            if name not in _FORMATTING:
                at_most += nesting.reopened
            if elements > self._limit:
                raise self._too_many_elements()
            if self._comments > self._scale or self._small_parts > 10 * self._scale:
                raise TooManyNodes(
                    _(
                        "The page has too many comments, attributes or end tags for the limit of %(limit)s elements. "
                        "Remove them, or raise MOB_MAX_NODES."
                    )
                    % {"limit": grouped(self._limit)}
                )
            if len(nesting.stack) > MAX_DEPTH or at_most > 20 * self._scale:
                raise InputError(
                    _(
                        "Its elements are nested too deeply (the limit is %(limit)s levels, and less for formatting "
                        "tags). Close the tags that are left open."
                    )
                    % {"limit": grouped(MAX_DEPTH)}
                )
            if at_most > next_trial:
                # Only the parser knows how many elements it adds of its own, so it is tried on the page up to here.
                self._counted(html[: match.start()])
                next_trial = at_most + max(_SAFE_TO_BUILD, 2 * self._limit)

    def _too_many_elements(self) -> TooManyNodes:
        return TooManyNodes(
            _("The page has over %(limit)s elements. Divide it into smaller pages, or raise MOB_MAX_NODES.")
            % {"limit": grouped(self._limit)}
        )


def _has_long_tag(html: str) -> bool:
    """One would reach over a multiple of its length, so only the last tag before each of those is looked at."""
    starts = {html.rfind("<", 0, place) for place in range(_LONG, len(html), _LONG)}
    return any(start >= 0 and _LONG_TAG.match(html, start) for start in starts)


def _is_plainly_small(html: str) -> bool:
    """This spares most pages the measuring."""
    if len(html) > _SHORT_PAGE or (tags := html.count("<")) > MAX_DEPTH or _has_long_tag(html):
        return False
    if tags <= 2_000 and tags * len(html) < 300_000_000:
        return True
    # The parser reopens at most three formatting elements that are alike.
    return tags * sum(3 * _weight(tag) for tag in set(_FORMATTING_TAG.findall(html))) < 3 * _SAFE_TO_BUILD


def _weight(attributes: str) -> int:
    """How many plain elements a copy of one with these attributes is worth."""
    return 1 + len(attributes) // 64


class _Nesting:
    """A rough idea of the parser's open elements."""

    def __init__(self) -> None:
        self.stack: list[str] = []
        self.reopened = 0
        """The parser copies each unclosed formatting element into every later paragraph. This is their weight."""
        self._opened: defaultdict[str, int] = defaultdict(int)
        # The attributes of those, with the number of tables around each.
        self._unclosed: dict[str, dict[str, int]] = {name: {} for name in _FORMATTING}

    def open(self, name: str, attributes: str) -> None:
        tables = self._opened["table"]
        if name in _FORMATTING:
            if name == "a" and self._unclosed[name]:
                self.close(name)
            if attributes not in self._unclosed[name]:
                self._unclosed[name][attributes] = tables
                self.reopened += _weight(attributes)
        elif tables and name in ("td", "th", "tr"):
            while self.stack[-1] != "table":
                self._opened[self.stack.pop()] -= 1
            for tag, unclosed in self._unclosed.items() if self.reopened else ():
                while unclosed and next(reversed(unclosed.values())) >= tables:
                    self.close(tag)
        elif name not in _NEVER_PILE_UP and not (attributes.endswith("/") and self._opened["svg"]):
            self.stack.append(name)
            self._opened[name] += 1

    def close(self, name: str) -> None:
        if self._unclosed.get(name):
            self.reopened -= _weight(self._unclosed[name].popitem()[0])
        while self._opened.get(name):
            self._opened[innermost := self.stack.pop()] -= 1
            if innermost == name:
                break
