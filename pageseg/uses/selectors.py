"""Keeping a page's CSS selectors true while its elements change their tags.

A migrated element has the attribute `data-was`, with its old tag, or empty where it is new. The rewritten selectors
match what they matched before, with the same specificity.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import tinycss2
from selectolax.lexbor import LexborHTMLParser, SelectolaxError

MARK = "data-was"
NEW_TAGS = ("header", "nav", "main", "article", "section", "aside", "footer")

_ONCE_DIV = f":where(div,[{MARK}=div])"
_TAKE_SELECTORS = frozenset({"not", "is", "where", "has", "matches"})
_AS_CHILD = {
    "first-of-type": f":nth-child(1 of {_ONCE_DIV})",
    "last-of-type": f":nth-last-child(1 of {_ONCE_DIV})",
    "only-of-type": f":nth-child(1 of {_ONCE_DIV}):where(:nth-last-child(1 of {_ONCE_DIV}))",
}
_STRUCTURAL = re.compile(r"[>+~]|-child|-of-type|:has|:empty")
_PSEUDO_ELEMENT = re.compile(r"::[\w-]+|:(?:before|after|first-line|first-letter)\b")


class Selectors:
    def __init__(self) -> None:
        self.structural: set[str] = set()
        """The selectors seen so far that a new element could upset, as they were written."""

    def rewrite(self, tokens: Sequence[Any]) -> str:
        group: list[Any] = []
        for token in (*tokens, None):
            if token is not None and token != ",":
                group.append(token)
                continue
            selector, group = _PSEUDO_ELEMENT.sub(":not(mob-none)", tinycss2.serialize(group)).strip(), []
            if _STRUCTURAL.search(selector):
                self.structural.add(selector)
        return _rewritten(tokens)


def matches(tree: LexborHTMLParser, selectors: Iterable[str]) -> dict[str, frozenset[int]]:
    """The elements that each selector matches, new ones apart. Selectors that cannot be read are left out."""
    new = {node.mem_id for node in tree.css(f"[{MARK}='']")}
    found = {}
    for selector in selectors:
        try:
            found[selector] = frozenset(node.mem_id for node in tree.css(selector)) - new
        except SelectolaxError:
            continue
    return found


def _rewritten(tokens: Sequence[Any]) -> str:
    parts: list[str] = []
    for token in tokens:
        previous = parts[-1] if parts else ""
        if token.type == "ident" and previous not in (".", ":", "|"):
            parts.append(_type_selector(token))
        elif previous == ":" and (as_child := _as_child(token)):
            parts.append(f"is({_ONCE_DIV}{as_child},:where(:not({_ONCE_DIV})):{token.serialize()})")
        elif token.type == "function" and token.lower_name in _TAKE_SELECTORS:
            parts.append(f"{token.name}({_rewritten(token.arguments)})")
        else:
            parts.append(token.serialize())
    return "".join(parts)


def _type_selector(token: Any) -> str:
    if token.lower_value == "div":
        return f":is(div,:where([{MARK}=div]))"
    return f"{token.value}:where(:not([{MARK}]))" if token.lower_value in NEW_TAGS else token.serialize()


def _as_child(token: Any) -> str | None:
    """What counts a former div among the divs, in place of a pseudo-class that counts by tag."""
    if token.type == "function" and token.lower_name in ("nth-of-type", "nth-last-of-type"):
        return f":{token.lower_name.replace('of-type', 'child')}({tinycss2.serialize(token.arguments)} of {_ONCE_DIV})"
    return _AS_CHILD.get(token.lower_value) if token.type == "ident" else None
