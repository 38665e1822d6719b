"""Yes and no that are drawn with no text: a task list's boxes, and the icons in a table that compares things."""

import re
from itertools import islice

from selectolax.lexbor import LexborNode

from pageseg.dom.elements import Attributes, is_hidden, name_words

_LABEL = re.compile(r"yes|no|true|false|(?:not |un)?(?:included|available|supported)", re.IGNORECASE)
_SIGNS = {
    "✓": re.compile(r"(?<![a-z])(?:check(?:mark)?|tick|yes)(?![a-z])"),
    "✗": re.compile(r"(?<![a-z])(?:cross|times|xmark|close|(?:bi|lucide|icon|octicon|feather)-x)(?![a-z])"),
}
_FADED = frozenset({"disabled", "inactive", "muted", "gray", "grey", "off", "not", "no", "hidden", "invisible"})
_ICONS = frozenset({"i", "span", "svg", "use", "img"})
_MOST_ELEMENTS = 12


def task_box(node: LexborNode, attributes: Attributes) -> str:
    """Of an `input`. Empty for one that a visitor can change, which says nothing."""
    if attributes.get("type") != "checkbox" or "disabled" not in attributes or (parent := node.parent) is None:
        return ""
    names = f"{attributes.get('class')} {parent.attrs.get('class')}"
    if parent.tag not in ("li", "td") and "task-list" not in names:
        return ""
    return "☑ " if "checked" in attributes else "☐ "


def tick_in(cell: LexborNode) -> str:
    """Of a cell with no text: its icon's label, else the sign that the icon is named for. In doubt, empty."""
    signs, is_faded = set(), False
    for node in islice(cell.traverse(), _MOST_ELEMENTS):
        attributes = node.attributes
        if node.tag in ("a", "button") or is_hidden(attributes):
            return ""
        labels = [attributes.get(name) for name in ("aria-label", "alt", "title")]
        for label in (*labels, node.text() if node.tag == "title" else None):
            if label and _LABEL.fullmatch(label := label.strip()):
                return label
        file = (attributes.get("src") or attributes.get("href") or attributes.get("xlink:href") or "")[-60:]
        names = f"{attributes.get('class') or ''} {file.rpartition('/')[2]}"
        is_faded = is_faded or not _FADED.isdisjoint(name_words(names))
        if node.tag in _ICONS:
            signs |= {sign for sign, pattern in _SIGNS.items() if pattern.search(names.lower())}
    # A grey tick may well mean no.
    return signs.pop() if len(signs) == 1 and not (is_faded and "✓" in signs) else ""
