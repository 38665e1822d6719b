"""What an element's classes and inline style tell of how its text is drawn. No style sheet is read."""

import re
from enum import Enum, auto
from functools import lru_cache


class Hint(Enum):
    FORMULA = auto()
    LISTING = auto()
    """It holds lines of code, though it is no `pre`."""
    LINE = auto()
    LINE_NUMBER = auto()
    COPY_BUTTON = auto()
    TOOL = auto()
    """A link that a generator adds to each heading or signature."""
    EMOJI = auto()
    STRUCK = auto()
    OLD_PRICE = auto()
    CENTS = auto()
    RAISED = auto()
    LOWERED = auto()
    APART = auto()
    """It is drawn as a block, though its tag is inline."""


_CLASSES = {
    Hint.FORMULA: """katex mathjax mathjax_preview mathjax_display mathjax_svg mathjax_svg_display mathjax_chtml
        mathjax_mathml mjxc-display mwe-math-element latex tex ql-img-inline-formula ql-img-displayed-equation""",
    Hint.LISTING: """syntaxhighlighter codemirror-code cm-content js-file-line-container crayon-table
        urvanov-syntax-highlighter-table ace_text-layer hljs-ln""",
    Hint.LINE: "line code-line token-line",
    Hint.LINE_NUMBER: """ln lnt lineno linenos linenum linenumber line-num line-number line-numbers line-numbers-rows
        code-line-number gutter rouge-gutter blob-num hljs-ln-numbers crayon-nums urvanov-syntax-highlighter-nums
        codemirror-linenumber select-none""",
    Hint.COPY_BUTTON: "copy copybtn copy-btn btn-copy copy-button copy-code copy-code-button copy-to-clipboard",
    Hint.TOOL: "mw-editsection viewcode-link",
    Hint.EMOJI: "emoji wp-smiley",
    Hint.STRUCK: "line-through text-decoration-line-through text-line-through strikethrough strike-through",
    Hint.OLD_PRICE: """strike struck text-strike a-text-strike old-price oldprice price-old price--old price__old
        was-price price-was price--was compare-at-price price--compare price__compare""",
    Hint.CENTS: "cents price-cents price__cents price-fraction price-decimal price-decimals a-price-fraction",
    Hint.RAISED: "sup superscript",
    Hint.LOWERED: "subscript",
    Hint.APART: "block d-block classifier a-offscreen screen-reader-text",
}
_BY_CLASS = {name: hint for hint, names in _CLASSES.items() for name in names.split()}
HINTING_CLASSES = frozenset(_BY_CLASS)
_STYLES = {
    Hint.STRUCK: r"text-decoration(?:-line)?\s*:[^;]*line-through",
    Hint.RAISED: r"vertical-align\s*:\s*super",
    Hint.LOWERED: r"vertical-align\s*:\s*sub",
    Hint.LINE_NUMBER: r"user-select\s*:\s*none",
    Hint.APART: r"display\s*:\s*(?:block|flex|grid|table|list-item)",
}
_BY_STYLE = [(hint, re.compile(rf"(?<![\w-]){pattern}")) for hint, pattern in _STYLES.items()]


@lru_cache(maxsize=4096)
def hint_of(classes: str | None, style: str | None) -> Hint | None:
    """Of several, the one that `Hint` names first."""
    hints = [_BY_CLASS[name] for name in _BY_CLASS.keys() & classes.lower().split()] if classes else []
    if style:
        style = style.lower()
        if "line-through" in style or "-align" in style or "-select" in style or "display" in style:
            hints += [hint for hint, pattern in _BY_STYLE if pattern.search(style)]
    return min(hints, key=lambda hint: hint.value) if hints else None
