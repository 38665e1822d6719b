"""Microdata and RDFa as the nested things that JSON-LD would give."""

from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pageseg.dom.elements import is_hidden
from pageseg.dom.struck import is_struck

Thing = dict[str, Any]

_MOST_PROPERTIES = 5_000
_LONGEST_VALUE = 300
_MOST_CHILDREN = 8


def marked_things(dom: LexborHTMLParser) -> list[Thing]:
    """Properties outside every scope make one thing with no type, where they are not read as text."""
    things: list[Thing] = []
    loose: Thing = {}
    scopes: dict[int, Thing | None] = {}
    for node in dom.css("[itemscope], [itemprop], [typeof], body [property]")[:_MOST_PROPERTIES]:
        attributes = node.attributes
        keys = [_term(key) for key in (attributes.get("itemprop") or attributes.get("property") or "").split()]
        owner = _scope_around(node, scopes)
        value: Thing | str
        if "itemscope" in attributes or "typeof" in attributes:
            if scopes.get(node.mem_id) is not None:
                continue
            kinds = (attributes.get("itemtype") or attributes.get("typeof") or "").split()
            value = scopes[node.mem_id] = {"@type": [_term(kind) for kind in kinds]}
            if owner is None or not keys:
                things.append(value)
                continue
            value["@text"] = attributes.get("content") or _text(node)
        elif (
            owner is None and not (node.first_child is None or "content" in attributes or _is_in_hidden(node))
        ) or is_struck(node.tag or "", attributes):
            continue
        else:
            given = attributes.get("content") or attributes.get("datetime") or attributes.get("resource")
            address = attributes.get("href") or ""
            is_reference = node.tag == "link" or "url" in keys or "schema.org/" in address
            value = given or (address if is_reference else "") or _text(node) or attributes.get("value") or ""
        for key in keys if value else ():
            (loose if owner is None else owner).setdefault(key, []).append(value)
    return [*things, loose] if loose else things


def _term(name: str) -> str:
    """`https://schema.org/Offer` and `schema:Offer` are `Offer`."""
    return name.rstrip("/").rpartition("/")[2].rpartition("#")[2].rpartition(":")[2]


def _scope_around(node: LexborNode, scopes: dict[int, Thing | None]) -> Thing | None:
    """`scopes` remembers the answer for each element on the way up."""
    passed = []
    parent = node.parent
    while parent is not None and parent.mem_id not in scopes:
        passed.append(parent.mem_id)
        parent = parent.parent
    scope = scopes[parent.mem_id] if parent is not None else None
    scopes.update(dict.fromkeys(passed, scope))
    return scope


def _text(node: LexborNode) -> str:
    """Only that of a shallow element: a deep one holds more than a value, and nested ones would be read many times."""
    parts: list[str] = []
    waiting = [node]
    for _ in range(3 * _MOST_CHILDREN):
        if not waiting:
            text = " ".join(" ".join(parts).split())
            return text if len(text) <= _LONGEST_VALUE else ""
        next_node = waiting.pop()
        if next_node.is_text_node:
            parts.append(next_node.text_content or "")
        elif next_node.tag not in ("script", "style", "svg"):
            waiting += reversed(list(next_node.iter(include_text=True, skip_empty=True)))
    return ""


def _is_in_hidden(node: LexborNode | None, levels: int = 3) -> bool:
    if node is None or not node.is_element_node or not levels:
        return False
    return is_hidden(node.attributes) or _is_in_hidden(node.parent, levels - 1)
