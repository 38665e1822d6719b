"""Raised, lowered and struck text, spelled so that it keeps its meaning with no markup."""

import re
from collections.abc import Sequence
from itertools import groupby

from pageseg.mining.outline.model import Run

SCRIPTS = ("sup", "sub")

_PLAIN = "0123456789+-−–=()"
_SMALL = {
    "sup": dict(zip(_PLAIN + "niaeo", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿⁱᵃᵉᵒ", strict=True)),
    "sub": dict(zip(_PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎", strict=True)),
}
_SIGNS = {"sup": "^", "sub": "_"}
_TRADE_MARKS = {"TM": "™", "SM": "℠"}
_WORD_ENDING = re.compile(r"st|nd|rd|th|ers?|[eè]?res?|i?[eè]?mes?|nde|lles?", re.IGNORECASE)
_WORDS = re.compile(r"[^\W\d_]{3}\S*\s|\s\S*[^\W\d_]{3}")
_NOTE_NUMBERS = re.compile(r"\d+(?:\s?[,–-]\s?\d+)*")
_CURRENCY = r"(?:[$€£¥₹₩₽₺₪]|\b(?:USD|EUR|GBP|CHF|kr|zł|Kč|lei|Rs)\b\.?)"
_PRICE_BEFORE = re.compile(rf"{_CURRENCY}\s?\d[\d.,]*\s?$")
_CURRENCY_AFTER = re.compile(rf"\s?{_CURRENCY}(?!\s?\d)")
_CONTEXT = 24


def plain_text(runs: Sequence[Run]) -> str:
    """With struck text between `~~`."""
    parts = []
    for is_struck, alike in groupby(spelled_out(runs), key=lambda run: "del" in run.styles):
        text = "".join(run.text for run in alike)
        core = text.strip()
        parts.append(text.replace(core, f"~~{core}~~", 1) if is_struck and core else text)
    return "".join(parts)


def spelled_out(runs: Sequence[Run]) -> list[Run]:
    """The runs with no `sup` or `sub` among their styles: 10⁶, H₂O, e^(-kt), 1st, $9.99, and [2] for a linked note."""
    groups = [(script, list(alike)) for script, alike in groupby(runs, key=_outer_script)]
    spelled: list[Run] = []
    for index, (script, alike) in enumerate(groups):
        if not script:
            spelled += alike
            continue
        inner = spelled_out([_without(script, run) for run in alike])
        text = "".join(run.text for run in inner if not run.image)
        before = "".join(run.text[-_CONTEXT:] for run in spelled[-_CONTEXT:] if not run.image)[-_CONTEXT:]
        following = (run.text for _, group in groups[index + 1 : index + 3] for run in group if not run.image)
        after = "".join(following)[:_CONTEXT]
        links = [run.href for run in inner if run.href]
        # A link that began before the script is not a note's.
        is_note = bool(links) and not (spelled and spelled[-1].href == links[0])
        if core := text.strip():
            inner = _respelled(inner, core, _spelling(script, core, before, after, is_note=is_note))
        spelled += inner
    return spelled


def _respelled(runs: list[Run], old: str, new: str) -> list[Run]:
    """Each sign keeps its link and its styles. `new` is `old` with signs around it, or in other signs."""
    places = [place for place, run in enumerate(runs) if run.text.strip() and not run.image]
    texts = [run.text for run in runs]
    if old in new:
        opening, _, closing = new.partition(old)
        first, last = places[0], places[-1]
        texts[first] = texts[first].replace(core := texts[first].lstrip(), opening + core, 1)
        texts[last] = texts[last].replace(core := texts[last].rstrip(), core + closing, 1)
    else:
        signs = iter(new)
        for place in places:
            texts[place] = re.sub(r"\S", lambda _: next(signs, ""), texts[place])
    return [run._replace(text=text) for run, text in zip(runs, texts, strict=True)]


def _outer_script(run: Run) -> str:
    return next((style for style in run.styles if style in SCRIPTS), "") if run.styles else ""


def _without(script: str, run: Run) -> Run:
    place = run.styles.index(script)
    return run._replace(styles=run.styles[:place] + run.styles[place + 1 :])


def _spelling(script: str, text: str, before: str, after: str, *, is_note: bool) -> str:
    small, last = _SMALL[script], before[-1:]
    if text[0] == "[" or not (any(map(str.isalnum, text)) or text[0] in "+-−–"):
        return text
    if script == "sup":
        if text in _TRADE_MARKS or (last.isalnum() and _WORD_ENDING.fullmatch(text)):
            return _TRADE_MARKS.get(text, text)
        if is_note and len(text) < _CONTEXT:
            return f"[{text}]"
    if (cents := _cents(text, before, after)) is not None:
        return cents
    if all(sign in small for sign in text):
        return "".join(small[sign] for sign in text)
    is_attached = last.isalnum() or last in (")", "]")
    if _WORDS.search(text) or not is_attached:
        if script == "sup" and before.strip() and _NOTE_NUMBERS.fullmatch(text):
            return f"[{text}]"
        return f" {text}" if is_attached else text  # Small print.
    is_whole = text.isalnum() and (text.isascii() or len(text) == 1) and not after[:1].isalnum()
    return _SIGNS[script] + (text if is_whole else f"({text})")


def _cents(text: str, before: str, after: str) -> str | None:
    if re.fullmatch(r"[.,](?:\d\d|-+)\s?\D{0,3}", text) and before[-1:].isdigit():
        return text
    if not re.fullmatch(rf"\d\d\s?{_CURRENCY}?", text):
        return None
    if re.search(r"\d\s?[$€£]$", before):
        return text
    is_price = _PRICE_BEFORE.search(before) or _CURRENCY_AFTER.match(text[2:] + after)
    whole = re.search(r"\d[\d.,]*$", before)
    if not is_price or not whole or re.search(r"[.,]\d\d[.,]?$", whole[0]):
        return None
    if whole[0] == "10" and "10" <= text[:2] <= "24":
        return None  # It may as well be a power.
    return text if whole[0][-1] in ".," else ("," if "." in whole[0] else ".") + text
