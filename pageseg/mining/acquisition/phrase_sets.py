"""Finding an ontology's phrases in text of any script, whatever its case and accents. A `*` stands for any letters."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from pageseg.mining.acquisition.values import Words, without_accents
from pageseg.mining.phrases import label_words

_UNACCENTED = {"ß": "s", "ς": "σ", "ı": "i", "ł": "l", "ø": "o", "đ": "d", "ħ": "h", "º": "°"}
_STAR = "ꙮ"
"""A letter that holds the place of a `*` while a phrase is split into words."""

_MOST_STARS = 2
"""In one phrase. Each further one would multiply the ways to match."""

_Trie = dict[str, "_Trie"]


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFD", chr(code).lower())
        letter = parts[0] if all(map(unicodedata.combining, parts[1:])) else chr(code)
        return self.setdefault(code, _UNACCENTED.get(letter, letter))


_FOLDING = _Folding()


def folded(text: str) -> str:
    """In lower case and without accents, letter for letter, so that places in it are places in the text."""
    return text.lower() if text.isascii() else text.translate(_FOLDING)


@lru_cache(maxsize=16_384)
def stems(text: str) -> Words:
    return label_words(unicodedata.normalize("NFC", without_accents(folded(text))))


class Phrases:
    def __init__(self, phrases: Iterable[str]) -> None:
        self.words = {stems(phrase.replace("*", _STAR, _MOST_STARS)) for phrase in phrases} - {()}
        whole = _any_of([_steps(words, " ", "") for words in self.words])
        self._pattern = re.compile(rf"(?<!\S){whole}(?!\S)")

    def __bool__(self) -> bool:
        return bool(self.words)

    def __contains__(self, words: Words) -> bool:
        return bool(self._pattern.fullmatch(" ".join(words)))

    def spans(self, words: Words) -> Iterator[tuple[int, int]]:
        """From each word on, the longest phrase, counted in words."""
        text, position = " ".join(words), 0
        while match := self._pattern.search(text, position):
            start = text.count(" ", 0, match.start())
            yield start, start + match[0].count(" ") + 1
            position = match.start() + 1

    def occur_in(self, words: Words) -> bool:
        return bool(self._pattern.search(" ".join(words)))

    def open(self, words: Words) -> bool:
        return bool(self._pattern.match(" ".join(words)))


class Finder:
    """Finds phrases in running text, the longest first. Its matches are in the folded text."""

    def __init__(self, phrases: Iterable[Words]) -> None:
        spellings = _any_of([_steps(words, r"[\W_]{0,3}", r"(?:s|\(s\))?") for words in set(phrases)])
        self._pattern = re.compile(rf"(?<!\w){spellings}(?!\w)\.?(?: \([^)]{{1,15}}\))?")

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        return self._pattern.finditer(folded(text))

    def search(self, text: str) -> re.Match[str] | None:
        return self._pattern.search(folded(text))

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self._pattern.fullmatch(folded(text))


def _steps(words: Words, joint: str, ending: str) -> list[str]:
    steps: list[str] = []
    for word in words:
        steps += [joint] * bool(steps)
        steps += [r"\w{0,25}" if letter == _STAR else re.escape(letter) for letter in word[:60]]
        steps += [ending] * bool(ending)
    return steps[:200]


def _any_of(spellings: list[list[str]]) -> str:
    """Phrases that begin alike share their beginning, so a thousand cost little more than ten."""
    root: _Trie = {}
    for steps in spellings:
        node = root
        for step in (*steps, ""):
            node = node.setdefault(step, {})
    return f"(?:{_spelled(root)})" if root else "(?!)"


def _spelled(node: _Trie) -> str:
    # Letters come before what may be empty, and the end comes last, so that a longer phrase wins.
    order = sorted(node, key=lambda step: (not step, not step.isalnum(), step))
    branches = [step + _spelled(node[step]) for step in order]
    return "".join(branches) if len(branches) < 2 else f"(?:{'|'.join(branches)})"
