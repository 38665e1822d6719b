"""Controls, and the buttons that are text all the same: an accordion's questions, and terms in a sentence."""

import re

from selectolax.lexbor import LexborNode

from pageseg.dom.elements import HEADINGS

CONTROLS = frozenset({"button", "embed", "input", "option", "select"})
"""They show, but as a rule are no part of what the page says."""
PERMALINK_SIGNS = frozenset({"¶", "#", "§", "🔗"})

_TITLES = HEADINGS | {"dt", "summary"}
_ACCORDION = re.compile(r"accordion|faq|question|collapsible", re.IGNORECASE)
_SHORTEST_QUESTION = 15


def is_in_title(button: LexborNode) -> bool:
    """Whether it is most of a heading, and no tool beside the heading's text."""
    title = button.parent
    if title is not None and title.tag in ("span", "div"):
        title = title.parent
    return title is not None and title.tag in _TITLES and 2 * len(button.text(strip=True)) > len(title.text(strip=True))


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
