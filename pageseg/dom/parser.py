"""HTML as a tree, built the way browsers build it."""

import re
from collections import Counter

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pageseg.errors import InputError
from pageseg.translation import gettext as _
from pageseg.translation import grouped

MAX_DEPTH = 10_000
"""The parser's time grows with the square of the depth. Walk a tree with a loop, never by recursion."""
SPLINT = "data-mob-splint"
"""Marks an element that a capture's HTML has only to keep a nesting together. See `static/capture/splints.js`."""

_SPLINT_TAGS = frozenset({"applet", "table", "tbody", "tr", "td"})
_MAX_REOPENED = 3_000_000
_TAGS_ALWAYS_SAFE = 2_000
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|textarea)\b.*?(?:</\1|\Z)|<(/?)([a-z][^\s/>]*)([^>]*)", re.DOTALL | re.IGNORECASE
)
_NEVER_PILE_UP = re.compile(
    "a|area|base|body|br|col|dd|dt|embed|head|hr|html|img|input|li|link|meta|optgroup|option|p|param|source|track|wbr"
)
_FORMATTING = frozenset({"b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u"})
_FORMATTING_TAG = re.compile(rf"<(?:{'|'.join(sorted(_FORMATTING))})[\s/>]", re.IGNORECASE)


def parse_html(html: str, *, keep_splints: bool = False) -> LexborHTMLParser:
    """A tree that is to be written out again must keep its splints."""
    tags = html.count("<")
    # These bounds on what the check counts spare it most pages.
    if tags > MAX_DEPTH or (tags > _TAGS_ALWAYS_SAFE and tags * len(_FORMATTING_TAG.findall(html)) > _MAX_REOPENED):
        _check_nesting(html)
    tree = LexborHTMLParser(html)
    if not keep_splints and SPLINT in html:
        for splint in filter(is_splint, tree.css(f"[{SPLINT}]")):
            splint.unwrap(delete_empty=True)
    return tree


def is_splint(node: LexborNode) -> bool:
    return node.tag in _SPLINT_TAGS and SPLINT in node.attrs


def _check_nesting(html: str) -> None:
    """Refuses, in linear time, the markup on which tree construction takes quadratic time or memory."""
    stack: list[str] = []
    opened: Counter[str] = Counter()
    # The parser copies each distinct unclosed formatting element into every later paragraph.
    unclosed: dict[str, dict[str, None]] = {}
    unclosed_count = reopened = 0
    for _raw_text_tag, closing, name, attributes in (match.groups() for match in _MARKUP.finditer(html)):
        if not name:
            continue
        name = name.lower()
        reopened += unclosed_count
        if closing:
            if unclosed.get(name):
                unclosed[name].popitem()
                unclosed_count -= 1
            while opened[name]:
                opened[innermost := stack.pop()] -= 1
                if innermost == name:
                    break
        elif name in ("td", "th", "tr"):
            while opened["table"] and stack[-1] != "table":
                opened[stack.pop()] -= 1
            unclosed, unclosed_count = {}, 0
        elif name in _FORMATTING:
            unclosed_count += attributes not in unclosed.setdefault(name, {})
            unclosed[name][attributes] = None
        elif not _NEVER_PILE_UP.fullmatch(name) and not (attributes.endswith("/") and opened["svg"]):
            stack.append(name)
            opened[name] += 1
        if len(stack) > MAX_DEPTH or reopened > _MAX_REOPENED:
            raise InputError(
                _(
                    "Its elements are nested too deeply (the limit is %(limit)s levels, and less for formatting "
                    "tags). Close the tags that are left open."
                )
                % {"limit": grouped(MAX_DEPTH)}
            )
