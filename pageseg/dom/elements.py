"""What mining's readers of HTML know of elements: which are inline, which are hidden, and what their names say."""

import re
from collections.abc import Mapping
from functools import lru_cache

Attributes = Mapping[str, str | None]

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
EMPHASIS = frozenset({"b", "strong", "em", "i", "mark", "sup", "sub", "u"})
STRUCK = frozenset({"s", "strike", "del"})
INLINE = EMPHASIS | STRUCK | {
    "a", "abbr", "acronym", "bdi", "bdo", "big", "cite", "code", "data", "dfn", "font", "ins", "kbd", "label", "nobr",
    "q", "samp", "small", "span", "time", "tt", "var", "wbr",
}  # fmt: skip
UNSEEN = frozenset({
    "iframe", "noembed", "noframes", "noscript", "object", "script", "style", "svg", "template", "textarea", "title",
})  # fmt: skip
"""A reader of the page does not see their text."""

_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_NAME_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


def is_hidden(attributes: Attributes) -> bool:
    """By its own attributes. No style sheet is read."""
    style = attributes.get("style")
    return attributes.get("hidden", "until-found") != "until-found" or bool(style and _HIDING_STYLE.search(style))


@lru_cache(maxsize=16_384)
def name_words(names: str) -> tuple[str, ...]:
    """The words of ids and classes: `lblListPrice2` and `lbl-list_price` are the same three."""
    return tuple(map(str.lower, _NAME_WORD.findall(names)))
