"""HTML that an untrusted notebook's sanitiser keeps. Text takes the theme's colours, and nothing is fetched."""

import html
import re
from collections.abc import Iterable, Sequence

MOST_ROWS = 60

# Jupyter gives the text between these to MathJax, so "$5 to $9" would become a formula.
_STARTS_MATHS = re.compile(r"\$|\\")
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]+")


def shortened(words: str, longest: int) -> str:
    """On one line."""
    line = _UNPRINTABLE.sub(" ", words).strip()
    return line if len(line) <= longest else line[: longest - 1] + "…"


def text(words: str, longest: int = 600) -> str:
    return _STARTS_MATHS.sub(r"<span>\g<0></span>", html.escape(shortened(words, longest)))


def whole(*parts: str) -> str:
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def paragraph(*parts: str) -> str:
    """The parts are markup."""
    return f'<p style="margin:0.4em 0">{" · ".join(filter(None, parts))}</p>' if any(parts) else ""


def swatch(colour: str) -> str:
    return f'<span style="color:{colour}">■</span>&nbsp;'


def table(titles: Sequence[str], rows: Sequence[Sequence[str]], numbers: Iterable[int], total: int) -> str:
    """The cells are markup. `numbers` are the columns to set on the right, and `total` counts unshown rows too."""
    on_the_right = set(numbers)

    def line(tag: str, cells: Sequence[str]) -> str:
        sides = ("right" if column in on_the_right else "left" for column in range(len(cells)))
        written = (f'<{tag} style="text-align:{side}">{cell}</{tag}>' for side, cell in zip(sides, cells, strict=True))
        return f"<tr>{''.join(written)}</tr>"

    body = "".join(line("td", row) for row in rows)
    rest = f"The first {len(rows):,} of {total:,} rows." if total > len(rows) else ""
    return f"<table><thead>{line('th', titles)}</thead><tbody>{body}</tbody></table>{paragraph(rest)}"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"
