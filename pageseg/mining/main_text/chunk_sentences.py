"""Cuts the renderer's inline Markdown at sentences, then at words. A link or emphasis that is cut is opened again."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import regex

from pageseg.mining.main_text.render.markdown_inline import inline_markdown
from pageseg.mining.outline import Run
from pageseg.mining.phrases import ABBREVIATION

_LEAST_ROOM = 10
"""Markup that leaves its text less than this is dropped."""
# A mask has these in place of what must not be looked into. No parsed text holds them.
_START, _REST = "\0", "\ud800"
_ESCAPE = re.compile(r"\\.")
_LITERAL = re.compile(
    r"\\\(.{1,500}?\\\)|\\.|(`+)(?!`).+?(?<!`)\1(?!`)|!\[(?:\\.|[^\]\\])*+\]\([^)]*\)"
    r"|\$\$[^$]+\$\$|(?<![\d$])\$(?=\S)[^$]+(?<=[^\s*~\[])\$(?!\d)"
)
_SPAN = re.compile(
    rf"{_START}{_REST}*|\[[^\[\]]*\]\([^)]*\)|~~[^~]+~~|\*\*(?:[^*]|\*[^*]+\*)+?\*\*|\*[^*]+\*|<(strong|em)>.+?</\1>"
)
_GAP = re.compile(r"(?:\s|<br>)+|(?<=[。！？，、；])(?![」』”）。！？])")
_SENTENCE_END = re.compile(r"(?:[.!?…。！？؟।]|(?<=[.!?])\\\[\w{1,3}\\\])[\"'”’»」』）)*~]*$")
_LINK_SIGNS = re.compile(r"(?<!\\)\[|(?<!\\)\]\([^)]*\)")
_CHARACTER = regex.compile(r".[\p{M}\u200d]{0,4}", regex.DOTALL)


class _Word(NamedTuple):
    gap: str
    """What stands before it."""
    text: str


def cut_inline(text: str, room: int, first_room: int, *, is_literal: bool = False) -> list[str]:
    """Each piece fits `room`, and the first also `first_room` if a word does. The inside of code `is_literal`."""
    words = list(_words(text, room, first_room, is_literal=is_literal))
    pieces, start = [], 0
    limit = first_room if words and len(words[0].text) <= first_room else room
    while start < len(words):
        end, length = start + 1, len(words[start].text)
        while end < len(words) and (length := length + len(words[end].gap) + len(words[end].text)) <= limit:
            end += 1
        if end < len(words):
            end = next((n for n in range(end, start, -1) if _begins_sentence(words[n - 1], words[n])), end)
        pieces.append(words[start].text + "".join(gap + word for gap, word in words[start + 1 : end]))
        start, limit = end, room
    return pieces


def _begins_sentence(last: _Word, word: _Word) -> bool:
    if "\n" in word.gap or "<br>" in word.gap:
        return True
    ending = _LINK_SIGNS.sub("", last.text)[-20:]
    is_lower = word.text.lstrip("[*~(\"'“‘")[:1].islower()
    is_joined = not word.gap and last.text.isascii()
    return bool(_SENTENCE_END.search(ending)) and not (is_lower or is_joined or ABBREVIATION.search(ending))


def _words(text: str, room: int, first_room: int, *, is_literal: bool = False) -> Iterator[_Word]:
    """Each fits `room`. Markup that fits is never cut, so a word may hold spaces."""
    mask = (_ESCAPE if is_literal else _LITERAL).sub(_masked, text)
    solid = mask if is_literal else _SPAN.sub(_masked, mask)
    gap, start = "", 0
    for end, following in [*(found.span() for found in _GAP.finditer(solid)), (len(text), len(text))]:
        if end > start:
            word = text[start:end]
            if len(word) <= first_room or (len(word) <= room and solid[start] != _START):
                yield _Word(gap, word)
            else:
                for part in _parts(word, solid[start:end], room, first_room):
                    yield _Word(part.gap or gap, part.text)
                    gap = ""
            gap, first_room = "", room
        gap, start = gap + text[end:following], following


def _masked(found: re.Match[str]) -> str:
    return _START + _REST * (len(found[0]) - 1)


def _parts(word: str, solid: str, room: int, first_room: int) -> Iterator[_Word]:
    """Of a word that is too long: its spans of markup, and its other characters one by one."""
    for found in re.finditer(rf"{_START}{_REST}*|[^{_START}]+", solid):
        part = word[found.start() : found.end()]
        if found[0][0] != _START:
            yield from (_Word("", character) for character in _CHARACTER.findall(part))
        elif len(part) <= first_room or (len(part) <= room and part[0] not in "[*~<"):
            yield _Word("", part)
        else:
            yield from _opened_up(part, room, first_room)
        first_room = room


def _opened_up(span: str, room: int, first_room: int) -> Iterator[_Word]:
    opening, inner, closing = _unwrapped(span)
    if opening == "![" and room - len(opening + closing) < _LEAST_ROOM:
        closing = "]()"  # Its description must not pass for the page's text.
    is_code, signs = opening.startswith("`"), len(opening) + len(closing)
    crowds_picture = opening == "[" and "![" in inner and len(span) > room
    if span[0] in "$\\":
        yield from _words(span, room, first_room, is_literal=True)
    elif crowds_picture or room - signs < min(_LEAST_ROOM, len(inner)):
        yield from _words(inline_markdown([Run(inner)], "") if is_code else inner, room, first_room)
    else:
        pieces = cut_inline(inner, room - signs, first_room - signs, is_literal=is_code)
        yield from (_Word(" " if place else "", opening + piece + closing) for place, piece in enumerate(pieces))


def _unwrapped(span: str) -> tuple[str, str, str]:
    """Its opening sign, its text and its closing sign."""
    if span[0] in "![":
        start, end = span.index("[") + 1, span.rindex("](")
    elif span[0] == "<":
        start, end = span.index(">") + 1, span.rindex("<")
    else:
        # The spaces that part code from its backticks belong to the sign.
        start = len(span) - len(span.lstrip("`").removeprefix(" ")) if span[0] == "`" else 1 + (span[1] == span[0])
        end = len(span) - start
    return span[:start], span[start:end], span[end:]
