"""A stored message in its reader's language.

Messages are stored as plain text, in the language of whoever caused them. Each is recognised by the catalogues' texts
and written again with its own values. What no catalogue knows, such as a cause that Chromium gave, stays as it is.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

import polib
from django.conf import settings
from django.utils.translation import get_language

_PLACEHOLDER = re.compile(r"%\((\w+)\)[.\d]*[a-z]")
_SENTENCE_END = (".", "!", "?")
_PART_START = re.compile(r"^|(?<=[.!?:] )")
# Other placeholders hold people's own text, which is never translated. Nor is anything between quotation marks.
_NESTING = {"advice", "cause", "error", "kind", "loss", "name", "place", "reason", "remedy", "where"}
_NUMBERS = {"count", "line", "number"}
_OPENING_QUOTES = ("“", "«", '"', "'", "`")
_GROUP_MARK = ","
# Bounds the work on a message that quotes a long input.
_LONGEST, _MOST_PARTS = 2000, 20
_OPENING = 4


@dataclass(frozen=True)
class _Wording:
    """One text in one language: its fixed pieces, with a placeholder between each two."""

    language: str
    pieces: list[str]
    names: list[str]
    in_each_language: dict[str, "_Wording"]

    def written(self, values: dict[str, str]) -> str:
        return self.pieces[0] + "".join(
            values[name] + piece for name, piece in zip(self.names, self.pieces[1:], strict=True)
        )


@dataclass(frozen=True)
class _Found:
    wording: _Wording
    start: int
    end: int
    values: list[str]


def in_readers_language(message: str) -> str:
    if not message or len(message) > _LONGEST:
        return message
    return _translated(str(message), (get_language() or settings.LANGUAGE_CODE)[:2])


@lru_cache(maxsize=2048)
def _translated(text: str, language: str) -> str:
    """The widest wording wins, so that a message is found before the one that it quotes."""
    starts = [part.start() for part in _PART_START.finditer(text)]
    if len(starts) > _MOST_PARTS:
        return text
    matches = (
        found
        for start in starts
        for opening in ("", text[start : start + _OPENING])
        for clue, wording in _wordings().get(opening, ())
        if clue in text and language in wording.in_each_language and (found := _match(wording, text, start))
    )
    best = max(matches, key=lambda each: (each.end - each.start, len("".join(each.wording.pieces))), default=None)
    if best is None:
        return text
    before, after = text[: best.start], text[best.end :]
    return (before and _translated(before, language)) + _rewritten(best, language) + _rest(after, language)


def _rest(text: str, language: str) -> str:
    rest = text.lstrip(": ")
    return text[: len(text) - len(rest)] + (rest and _translated(rest, language))


def _match(wording: _Wording, text: str, start: int) -> _Found | None:
    """Each value ends where the next piece first fits, so the time is linear."""
    first, *others = wording.pieces
    if not text.startswith(first, start):
        return None
    end, values = start + len(first), []
    for number, (name, piece) in enumerate(zip(wording.names, others, strict=True), 1):
        stop = text.find(piece, end) if piece or number < len(others) else _open_end(name, text, end)
        if stop < 0:
            return None
        values.append(text[end:stop])
        end = stop + len(piece)
    # With no first piece, nothing else would keep the first value from taking in earlier messages.
    if not first and (". " in values[0] or ": " in values[0]):
        return None
    if not wording.pieces[-1].endswith(_SENTENCE_END) and _is_chance(wording, values, start == 0 and end == len(text)):
        return None
    follower = " " if text[:end].endswith(_SENTENCE_END) else ": "
    return _Found(wording, start, end, values) if end == len(text) or text.startswith(follower, end) else None


def _is_chance(phrase: _Wording, values: list[str], is_whole_text: bool) -> bool:
    """A file or a page may be called "My work" or "Top 10 pages", which are no messages."""
    if not values:
        return not is_whole_text
    numbers = (value for name, value in zip(phrase.names, values, strict=True) if name in _NUMBERS)
    return not all(re.fullmatch(r"\d[\d.,\s]*", number) for number in numbers)


def _open_end(name: str, text: str, start: int) -> int:
    """A place, such as "a.csv, line 3", ends at the colon before its message."""
    colon = text.find(": ", start)
    return len(text) if name in _NESTING or colon < 0 else colon


def _rewritten(found: _Found, language: str) -> str:
    source, marks = found.wording, _group_marks()
    values = {}
    for name, value, before in zip(source.names, found.values, source.pieces[:-1], strict=True):
        if before.rstrip().endswith(_OPENING_QUOTES):
            values[name] = value
        elif re.fullmatch(rf"\d{{1,3}}({marks[source.language]}\d{{3}})+", value):
            values[name] = value.replace(marks[source.language], marks[language])
        else:
            values[name] = _translated(value, language) if name in _NESTING else value
    return source.in_each_language[language].written(values)


@cache
def _texts() -> list[dict[str, str]]:
    """Each text of the catalogues, by language. A singular and its plural are two."""
    texts: dict[tuple[str | None, str], dict[str, str]] = {}
    for language, _ in settings.LANGUAGES:
        if language != settings.LANGUAGE_CODE:
            for context, english, translation in _catalogue(language):
                texts.setdefault((context, english), {settings.LANGUAGE_CODE: english})[language] = translation
    return list(texts.values())


def _catalogue(language: str) -> Iterator[tuple[str | None, str, str]]:
    for entry in polib.mofile(str(settings.LOCALE_PATHS[0] / language / "LC_MESSAGES" / "django.mo")):
        yield entry.msgctxt, entry.msgid, entry.msgstr or entry.msgstr_plural[0]
        if entry.msgid_plural:
            yield entry.msgctxt, entry.msgid_plural, entry.msgstr_plural[1]


@cache
def _group_marks() -> dict[str, str]:
    return next(text for text in _texts() if text[settings.LANGUAGE_CODE] == _GROUP_MARK)


@cache
def _wordings() -> dict[str, list[tuple[str, _Wording]]]:
    """By their first letters, where these are fixed. Each comes with its longest piece, which rules most out."""
    wordings: dict[str, list[tuple[str, _Wording]]] = {}
    for text in _texts():
        versions: dict[str, _Wording] = {}
        for language, worded in text.items():
            parts = _PLACEHOLDER.split(worded)
            versions[language] = _Wording(
                language, [part.replace("%%", "%") for part in parts[::2]], parts[1::2], versions
            )
        if len({frozenset(each.names) for each in versions.values()}) == 1 and _is_telling(
            text[settings.LANGUAGE_CODE]
        ):
            for each in versions.values():
                opening = each.pieces[0][:_OPENING] if len(each.pieces[0]) >= _OPENING else ""
                wordings.setdefault(opening, []).append((max(each.pieces, key=len), each))
    return wordings


def _is_telling(english: str) -> bool:
    """A lone word could be anybody's, and mere punctuation fits everything."""
    return " " in english.strip() and len(re.findall(r"[a-z]", _PLACEHOLDER.sub("", english))) >= 3
