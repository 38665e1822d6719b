"""A chunk's text in Markdown, such that a CommonMark parser reads the same text, links and emphasis back."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby

from pageseg.mining.main_text.render.runs import tidied
from pageseg.mining.outline import Run
from pageseg.mining.outline.model import LINE_BREAK
from pageseg.mining.outline.scripts import spelled_out

_DELIMITERS = {"del": "~~", "strong": "**", "em": "*"}
_ENTITY = r"&(?=#?\w+;)"
_SIGNS = re.compile(rf"[\\`*\[\]<>~]|{_ENTITY}|(?<![^\W_])_|_(?![^\W_])")
_TEX = re.compile(
    r"(\$\$[^$]{1,2000}\$\$|(?<![\w$\\])\$(?=[^\s$])(?=[^$]{0,500}[\\^_])[^$]{1,500}(?<![\s\\])\$(?![\w$])"
    r"|\\\((?:(?!\\\().){1,500}?\\\)|\\\[(?:(?!\\\[).){1,2000}?\\\]"
    r"|\\begin\{[a-zA-Z]+\*?\}.{1,2000}?\\end\{[a-zA-Z]+\*?\}(?:(?:(?!\\begin).){0,200}?\\end\{[a-zA-Z]+\*?\})*)"
)
# TeX ignores a space, and it keeps a parser that knows no formulas from reading a tag or a link.
_MARKUP_IN_TEX = re.compile(r"<(?=[^\s=])|\](?=[(:])")
_LOOSE_PUNCTUATION = ".,:;?!%\"'“”„‘’«»¿¡–—…。，、：；？！「」『』（）《》"


def inline_markdown(runs: Iterable[Run], base: str) -> str:
    """With a bare line end for each line break."""
    text = ""
    for href, linked in groupby(tidied(spelled_out(list(runs)), base), key=lambda run: run.href):
        lead, core, trail = _edges(_emphasised(list(linked), tuple(_DELIMITERS)))
        if href and core:
            text = f"{text[:-1]}\\!" if text.endswith("!") and not lead else text
            core = f"[{core}]({_destination(href)})"
        text += lead + core + trail
    return text


def longest_ticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)


def _emphasised(runs: list[Run], styles: Sequence[str]) -> str:
    if not styles or not any(run.styles for run in runs):
        return _unemphasised(runs)
    style = styles[0]
    groups = [(has, _emphasised(list(alike), styles[1:])) for has, alike in groupby(runs, lambda r: style in r.styles)]
    text = ""
    for index, (has_style, inner) in enumerate(groups):
        lead, core, trail = _edges(inner)
        if has_style and core:
            following = groups[index + 1][1] if index + 1 < len(groups) else ""
            core = _delimited(core, style, (lead or text or " ")[-1], (trail or following or " ")[0])
        text += lead + core + trail
    return text


def _delimited(core: str, style: str, before: str, after: str) -> str:
    """A delimiter between a letter outside and punctuation inside is no delimiter, as in `**Note:**this`."""
    sign = _DELIMITERS[style]
    opens, closes = _is_edge(before) or not _is_edge(core[0]), _is_edge(after) or not _is_edge(core[-1])
    if style == "del":
        return f"{'' if opens else ' '}{sign}{core}{sign}{'' if closes else ' '}"
    start = 0 if opens else len(core) - len(core.lstrip(_LOOSE_PUNCTUATION))
    end = len(core) if closes else len(core.rstrip(_LOOSE_PUNCTUATION))
    inner = core[start:end]
    is_stuck = not inner or (not opens and _is_edge(inner[0])) or (not closes and _is_edge(inner[-1]))
    if is_stuck or "*" in (before, after) or (inner[0] == "*" and inner.count("*") > 2):
        return f"<{style}>{core}</{style}>"
    return f"{core[:start]}{sign}{inner}{sign}{core[end:]}"


def _is_edge(character: str) -> bool:
    """White space or punctuation, as CommonMark has them."""
    return character.isspace() or unicodedata.category(character)[0] in "PS"


def _unemphasised(runs: list[Run]) -> str:
    parts = []
    for kind, alike in groupby(runs, key=_kind):
        if kind == "image":
            parts += [f"![{_escaped(run.text)}]({_destination(run.image)})" for run in alike]
            continue
        text = "".join(run.text for run in alike)
        lead, core, trail = _edges(text)
        if kind == "code" and core:
            ticks = "`" * (longest_ticks(core) + 1)
            parts.append(lead + (f"{ticks} {core} {ticks}" if "`" in core else f"`{core}`") + trail)
        elif kind == "math":
            parts.append(_harmless(text))
        else:
            parts += [_harmless(part) if place % 2 else _escaped(part) for place, part in enumerate(_TEX.split(text))]
    return "".join(parts)


def _kind(run: Run) -> str:
    if run.image or run == LINE_BREAK:
        return "image" if run.image else "break"
    return "math" if "math" in run.styles else "code" if "code" in run.styles else ""


def _escaped(text: str) -> str:
    return _SIGNS.sub(r"\\\g<0>", text)


def _harmless(tex: str) -> str:
    return _MARKUP_IN_TEX.sub(r"\g<0> ", tex).replace("`", "‘")


def _destination(address: str) -> str:
    return re.sub(_ENTITY, r"\\&", address)


def _edges(text: str) -> tuple[str, str, str]:
    """The white space before it, the rest, and the white space after it."""
    core = text.strip()
    start = len(text) - len(text.lstrip())
    return text[:start], core, text[start + len(core) :]
