"""Controls, and the buttons that are text all the same: an accordion's questions, and terms in a sentence."""

import re
from itertools import islice

from selectolax.lexbor import LexborNode

from pageseg.dom.elements import HEADINGS

CONTROLS = frozenset({"button", "embed", "input", "option", "select"})
"""They show, but as a rule are no part of what the page says."""
PERMALINK_SIGNS = frozenset({"¶", "#", "§", "🔗", "\u200b", "↩", "↩\ufe0e", "↩\ufe0f"})
"""Of a heading's link to itself, and of a note's link back."""

_TITLES = HEADINGS | {"dt", "summary"}
_ACCORDION = re.compile(r"accordion|faq|question|collapsible", re.IGNORECASE)
_SHORTEST_QUESTION = 15
_FEW_CHILDREN = 6


def is_in_title(button: LexborNode) -> bool:
    """Whether it is most of a heading, and no tool beside the heading's text."""
    title = button.parent
    if title is not None and title.tag in ("span", "div") and _has_few_children(title):
        title = title.parent
    if title is None or title.tag not in _TITLES or not _has_few_children(title):
        return False
    return 2 * len(button.text(strip=True)) > len(title.text(strip=True))


def _has_few_children(node: LexborNode) -> bool:
    return next(islice(node.iter(), _FEW_CHILDREN, None), None) is None


def is_in_sentence(button: LexborNode) -> bool:
    if (before := button.prev) is None or not (before.text_content or "").strip():
        return False
    return (after := button.next) is not None and bool((after.text_content or "").strip())


def is_question(button: LexborNode) -> bool:
    """Whether it is the title of the text that it unfolds."""
    if not (text := button.text(strip=True)):
        return False
    if len(text) >= _SHORTEST_QUESTION and text.rstrip("+-−–▼▾›> ").endswith(("?", "？")):
        return True
    is_named = bool(_ACCORDION.search(button.attrs.get("class") or ""))
    return is_named or any(node.tag in HEADINGS for node in button.traverse())
