"""A shop often keeps its table of facts in a closed tab. A visitor would open it, so it counts as visible."""

import re

from selectolax.lexbor import LexborNode

_VALUE_CELLS = ":is(dt + dd, th + td, :first-child + :last-child)"
_LABELLED_LINE = re.compile(r"^[^\n:：]{2,40}\n?(?::\s|：\s?)[^\n:：]{1,200}$", re.MULTILINE)
_MOST_ROWS_TRIED = 50


def is_closed_tab(hidden: LexborNode) -> bool:
    """Whether the hidden element has two or more rows of a label and its value."""
    rows = sum(map(_follows_label, hidden.css(_VALUE_CELLS)[:_MOST_ROWS_TRIED]))
    return rows > 1 or len(_LABELLED_LINE.findall(hidden.text(separator="\n", strip=True, skip_empty=True))) > 1


def _follows_label(value: LexborNode) -> bool:
    label = value.prev
    while label is not None and not label.is_element_node:
        label = label.prev
    if label is None or label.css_first("a") is not None:
        return False
    return 0 < len(label.text(strip=True)) <= 40 and 0 < len(value.text(strip=True)) <= 200
