"""Listings of code: their lines and language, and what highlighters add that is no code."""

import re

from selectolax.lexbor import LexborNode

LINE_START, LINE_END = "\0<", "\0>"
"""Stand for the edges of a block in a listing. A parsed text never holds NUL."""

_LANGUAGE = re.compile(
    r"(?:^|\s)(?:lang(?:uage)?-|highlight-(?:source-|text-)?|brush:\s*|sourceCode\s+|syntaxhighlighter\s+|mw-highlight-lang-)"
    r"([\w+#.-]+)"
)
_NAME = re.compile(r"[a-z][a-z\d+#._-]{0,23}")
_NO_LANGUAGE = frozenset({"auto", "default", "none", "nogutter", "undefined", "wrapper", "container", "code", "block"})
_NUMBERS = re.compile(r"[\d\s.:|]*")
_COPY = re.compile(r"\W*(?:copy|copied|copiar|copier|kopieren)(?: code| to clipboard)?\W*", re.IGNORECASE)
_LEVELS_UP = 6
_WRAPPERS = frozenset({"div", "figure", "td", "tr", "tbody", "table"})


def listing_text(text: str) -> str:
    """A block in a listing is a line. The line ends that the markup has around such blocks do not count twice."""
    pieces = f"{text.removeprefix(LINE_START)}{LINE_END}".replace("\xa0", " ").split("\0")
    lines = []
    for piece, following in zip([f"<{pieces[0]}", *pieces[1:]], pieces[1:], strict=False):
        edge, line = piece[0], piece[1:]
        if line.strip() or (edge == "<" and following[0] == ">"):
            lines.append((line.removeprefix("\n") if edge == ">" else line).removesuffix("\n"))
        else:
            lines += [""] * (line.count("\n") - 1)
    text = "\n".join(lines).rstrip()
    return text[text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1 :]


def language_of(listing: LexborNode) -> str:
    """As the listing names it, or its `code`, or the wrappers that begin with it."""
    nodes = [*[child for child in listing.iter() if child.tag == "code"][:1], listing]
    parent = listing.parent
    while len(nodes) < _LEVELS_UP and parent is not None and parent.tag in _WRAPPERS:
        # Line numbers make a table of it.
        nodes += [parent] if parent.tag in ("div", "figure") else []
        parent = parent.parent
    for node in nodes:
        attributes = node.attributes
        names = [attributes.get("data-language"), attributes.get("data-lang")]
        names += _LANGUAGE.findall(attributes.get("class") or "")
        for name in (name.lower() for name in names if name):
            # Further out, `lang-en` is the language of the prose.
            is_spoken = node.tag in ("div", "figure") and name in ("en", "es", "fr", "de", "en-us", "en-gb")
            if _NAME.fullmatch(name) and name not in _NO_LANGUAGE and not is_spoken:
                return name
    return ""


def is_line_numbers(node: LexborNode, *, in_listing: bool) -> bool:
    """For an element that is named like them. They stand in a listing, or just before one."""
    if not in_listing:
        beside = node.next
        while beside is not None and not beside.is_element_node:
            beside = beside.next
        if beside is None or node.tag not in ("td", "div", "pre") or beside.css_first("pre, code") is None:
            return False
    return bool(_NUMBERS.fullmatch(node.text()))


def is_copy_button(node: LexborNode) -> bool:
    """For an element that is named like one."""
    return bool(_COPY.fullmatch(node.text()))
