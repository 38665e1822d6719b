"""The one meaning of visible, inline and named."""

import re
from collections.abc import Mapping
from functools import lru_cache

Attributes = Mapping[str, str | None]

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
EMPHASIS = frozenset({"b", "strong", "em", "i", "mark", "sup", "sub", "u"})
STRUCK = frozenset({"s", "strike", "del"})
BLOCKS = HEADINGS | {
    "address", "article", "aside", "blockquote", "body", "br", "button", "caption", "center", "col", "colgroup", "dd",
    "details", "dialog", "dir", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "frame",
    "frameset", "header", "hgroup", "hr", "iframe", "legend", "li", "listing", "main", "marquee", "menu", "nav", "ol",
    "optgroup", "option", "p", "plaintext", "pre", "search", "section", "select", "summary", "table", "tbody", "td",
    "tfoot", "th", "thead", "tr", "ul", "xmp",
}  # fmt: skip
"""Each ends a line of text."""
UNSEEN = frozenset({
    "annotation", "annotation-xml", "audio", "canvas", "datalist", "head", "noembed", "noframes", "noscript", "object",
    "rp", "script", "style", "svg", "template", "textarea", "title", "video",
})  # fmt: skip
"""What they hold is no text of the page."""
ORDINAL_WORDS = frozenset({"first", "last", "odd", "even", "alt", "active", "selected"})
"""In a class, they tell a row's place or state in its list, and nothing about what it holds."""

_HIDING_STYLE = re.compile(r"(?:^|[;\s])(?:display\s*:\s*none|(?:content-)?visibility\s*:\s*(?:hidden|collapse))")
_NAME_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_ORDINAL_CLASS = re.compile(rf"(?:^|[-_])(?:{'|'.join(sorted(ORDINAL_WORDS))})(?:$|[-_])|^clear", re.IGNORECASE)


def is_hidden(attributes: Attributes) -> bool:
    """By its own attributes. No style sheet is read."""
    if attributes.get("hidden", "until-found") != "until-found":
        return True
    style = (attributes.get("style") or "").lower()
    return ("display" in style or "visibility" in style) and bool(_HIDING_STYLE.search(style))


def is_closed(tag: str, attributes: Attributes) -> bool:
    """A dialog or popover that waits to be opened. A closed `details` is not: its text is there for the reader."""
    return (tag == "dialog" or "popover" in attributes) and "open" not in attributes


def is_inline(tag: str, *, is_beside_text: bool = False) -> bool:
    """Whether it continues a line. A custom element does so within a sentence, and is a block elsewhere."""
    return tag not in BLOCKS and (is_beside_text or "-" not in tag)


def is_ordinal(class_name: str) -> bool:
    return bool(_ORDINAL_CLASS.search(class_name))


@lru_cache(maxsize=4096)
def name_words(names: str) -> tuple[str, ...]:
    """The words of ids and classes: `lblListPrice2` and `lbl-list_price` are the same three."""
    return tuple(map(str.lower, _NAME_WORD.findall(names)))
