"""Which chunks of a page a given main text was made of."""

import re
from bisect import bisect
from collections import defaultdict

import numpy as np

from pageseg.learners.arrays import Floats
from pageseg.mining.outline import Outline

_WORD = re.compile(r"\w+")
_SHINGLE = 4
_MOST_PLACES = 50
_NEAR_WORDS, _NEAR_CHUNKS = 60, 12


def shares_in(outline: Outline, text: str) -> Floats:
    """For each chunk, the share of its words that the text has. Each word of the text is used once."""
    gold = _Gold(text)
    chunks = [tuple(_WORD.findall(chunk.text.lower())) for chunk in outline.chunks]
    shares, places = np.zeros(len(chunks)), {}
    for index in sorted(range(len(chunks)), key=lambda index: -len(chunks[index])):
        if len(chunks[index]) > _SHINGLE and (taken := gold.take_passage(chunks[index])):
            shares[index], places[index] = len(taken) / len(chunks[index]), taken
    anchors = sorted(places)

    def neighbours(index: int) -> list[int]:
        place = bisect(anchors, index)
        return anchors[max(place - 1, 0) : place + 1]

    def distance(index: int) -> int:
        return min((abs(index - other) for other in neighbours(index)), default=0)

    # A menu may have the same few words as a heading, so those nearest to the passages choose first.
    for index in sorted((n for n, words in enumerate(chunks) if 0 < len(words) <= _SHINGLE), key=distance):
        expected = [places[other][-1 if other < index else 0] for other in neighbours(index)]
        shares[index] = gold.take_phrase(chunks[index], expected, is_near=distance(index) <= _NEAR_CHUNKS)
    return shares


class _Gold:
    def __init__(self, text: str) -> None:
        self._words: list[str] = []
        self._lines = set()
        for line in text.lower().splitlines():
            words = _WORD.findall(line)
            self._lines.add((len(self._words), len(words)))
            self._words += words
        self._is_used = [False] * len(self._words)
        self._places: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
        for size in range(1, _SHINGLE + 1):
            for start in range(len(self._words) - size + 1):
                self._places[tuple(self._words[start : start + size])].append(start)

    def take_passage(self, words: tuple[str, ...]) -> list[int]:
        """The places of its words, if a good part of them is there."""
        taken: dict[int, None] = {}
        start = 0
        while start <= len(words) - _SHINGLE:
            found = self._free(words[start : start + _SHINGLE])
            size, place = max(((self._run(words, start, at), -at) for at in found if at not in taken), default=(0, 0))
            taken.update(dict.fromkeys(range(-place, size - place)))
            start += size or 1
        if len(taken) < 0.4 * len(words) and len(taken) < 5 * _SHINGLE:
            return []
        for place in taken:
            self._is_used[place] = True
        return list(taken)

    def take_phrase(self, words: tuple[str, ...], expected: list[int], *, is_near: bool) -> bool:
        def gap(place: int) -> int:
            return min((abs(place - other) for other in expected), default=0)

        fitting = [
            place
            for place in self._free(words)
            if (place, len(words)) in self._lines or (is_near and gap(place) <= _NEAR_WORDS)
        ]
        if fitting:
            place = min(fitting, key=gap)
            self._is_used[place : place + len(words)] = [True] * len(words)
        return bool(fitting)

    def _free(self, words: tuple[str, ...]) -> list[int]:
        places = self._places.get(words, ())
        return [place for place in places if not any(self._is_used[place : place + len(words)])][:_MOST_PLACES]

    def _run(self, words: tuple[str, ...], start: int, place: int) -> int:
        size, most = 0, min(len(words) - start, len(self._words) - place)
        while size < most and words[start + size] == self._words[place + size] and not self._is_used[place + size]:
            size += 1
        return size
