"""A page often keeps facts or answers in a closed tab. A visitor would open it, so it counts as visible."""

import re

from selectolax.lexbor import LexborNode

_VALUE_CELLS = ":is(dt + dd, th + td, :first-child + :last-child)"
_LABELLED_LINE = re.compile(r"^[^\n:：]{2,40}\n?(?::\s|：\s?)[^\n:：]{1,200}$", re.MULTILINE)
_STREAMED = re.compile(r"S:[\da-f]+")
"""React sends a slow part of a page last, hidden under such an id, and a script puts it in place."""
_MOST_ROWS_TRIED = 50


def is_closed_tab(hidden: LexborNode) -> bool:
    """Whether the hidden element is a panel by its role, or has two or more rows of a label and its value."""
    attributes = hidden.attributes
    role = attributes.get("role")
    if role == "tabpanel" or (role == "region" and "aria-labelledby" in attributes):
        return True
    if _STREAMED.fullmatch(attributes.get("id") or ""):
        return True
    rows = sum(map(_follows_label, hidden.css(_VALUE_CELLS)[:_MOST_ROWS_TRIED]))
    return rows > 1 or len(_LABELLED_LINE.findall(hidden.text(separator="\n", strip=True, skip_empty=True))) > 1


def _follows_label(value: LexborNode) -> bool:
    label = value.prev
    while label is not None and not label.is_element_node:
        label = label.prev
    if label is None or label.css_first("a") is not None:
        return False
    return 0 < len(label.text(strip=True)) <= 40 and 0 < len(value.text(strip=True)) <= 200
