"""Many texts at once as hashed words and counts of signs, with no loop in Python."""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from pageseg.learners.arrays import Floats, Indices

BUCKETS = 1 << 17
SIGNS = ("other", "lower", "upper", "digit", "ideograph", "stop", "comma", "question", "colon", "currency", "joint")

_OTHER, _LOWER, _UPPER, _DIGIT, _IDEOGRAPH = range(5)
_PUNCTUATION = (".!…。！", ",;，、", "?？", ":：", "$€£¥₹%", "|·•›»>/→")
_IDEOGRAPHS = slice(0x3040, 0xA000)
_PLANE = 1 << 16
_LONGEST_WORD = 16
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_FACTORS = np.cumprod(np.full(_LONGEST_WORD + 1, _MIXER))


class Words:
    """Letter case and the values of digits are ignored. An ideograph is a word."""

    def __init__(self, texts: Sequence[str], *, are_names: bool = False) -> None:
        """In names, such as `mainNav2`, a capital starts a word and a digit ends one."""
        self._count = len(texts)
        self.lengths = np.fromiter(map(len, texts), np.int64, len(texts))
        self._starts = np.cumsum(self.lengths + 1) - self.lengths
        joined = " ".join(["", *texts, ""]).encode("utf-32-le", "replace")
        codes = np.minimum(np.frombuffer(joined, np.uint32), _PLANE - 1).astype(np.intp)
        kind_table, letter_table = _tables()
        self._kinds = kinds = kind_table.take(codes)
        in_word = (kinds > _OTHER) & (kinds <= (_UPPER if are_names else _IDEOGRAPH))
        parts = (kinds[1:] == _UPPER) & (kinds[:-1] == _LOWER) if are_names else kinds[1:] == _IDEOGRAPH
        opens = np.concatenate([[False], ~in_word[:-1] | parts])
        letters = np.flatnonzero(in_word)
        firsts = np.flatnonzero(opens.take(letters))
        places = np.arange(len(letters)) - np.repeat(firsts, np.diff(firsts, append=len(letters)))
        terms = letter_table.take(codes.take(letters)) * _FACTORS.take(places, mode="clip")
        self.hashes: NDArray[np.uint64] = np.add.reduceat(terms, firsts, dtype=np.uint64)
        self.counts: Indices = np.diff(np.searchsorted(letters.take(firsts), self._starts), append=len(firsts))
        """How many words each text has."""
        self.owners: Indices = np.repeat(np.arange(self._count), self.counts)
        """For each word, the text that it is in."""

    @cached_property
    def signs(self) -> Indices:
        """Texts × `SIGNS`."""
        rows = np.repeat(np.arange(self._count) * len(SIGNS), self.lengths + 1)
        return np.bincount(rows + self._kinds[1:], minlength=self._count * len(SIGNS)).reshape(-1, len(SIGNS))

    def distinct(self) -> NDArray[np.uint64]:
        """`np.unique` takes several times as long."""
        hashes = np.sort(self.hashes)
        return np.concatenate([hashes[:1], hashes[1:][hashes[1:] != hashes[:-1]]])

    def ends(self) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        """The kind of each text's first sign and of its last."""
        return self._kinds[self._starts], self._kinds[self._starts + self.lengths - 1]

    def pairs(self) -> tuple[NDArray[np.uint64], Indices]:
        """The hashes of neighbouring words, and their texts."""
        within = np.flatnonzero(self.owners[1:] == self.owners[:-1])
        return self.hashes[within] * _FACTORS[-1] + (self.hashes[within + 1] >> np.uint64(7)), self.owners[within]


class Bags:
    """Rows of hashed words, for a linear model. A row's values shrink with the root of its number of words."""

    def __init__(self, count: int, *parts: tuple[NDArray[np.uint64], Indices]) -> None:
        """Each part has hashes and their rows. The same word in another part is another feature."""
        salted = np.concatenate([hashes + _FACTORS[salt] for salt, (hashes, _) in enumerate(parts)])
        self.count = count
        self.buckets = ((salted * _MIXER >> np.uint64(40)) % np.uint64(BUCKETS)).astype(np.int32)
        self.rows = np.concatenate([rows for _, rows in parts]).astype(np.int32)

    @cached_property
    def scales(self) -> Floats:
        return 1 / np.sqrt(np.maximum(np.bincount(self.rows, minlength=self.count), 1))

    def scores(self, weights: NDArray[np.floating]) -> Floats:
        """Rows × columns, from `BUCKETS` × columns."""
        columns = weights.take(self.buckets, axis=0).T
        return np.column_stack([np.bincount(self.rows, each, self.count) for each in columns]) * self.scales[:, None]


@cache
def _tables() -> tuple[NDArray[np.uint8], NDArray[np.uint64]]:
    """For each character, its place in `SIGNS`, and the character that stands for it in a word."""
    signs = np.arange(_PLANE, dtype=np.uint32).view("U1")
    kinds = np.select([np.strings.isupper(signs), np.strings.isalpha(signs)], [_UPPER, _LOWER]).astype(np.uint8)
    kinds[_IDEOGRAPHS] = _IDEOGRAPH
    kinds[np.strings.isdecimal(signs)] = _DIGIT
    for kind, marks in enumerate(_PUNCTUATION, _IDEOGRAPH + 1):
        kinds[list(map(ord, marks))] = kind
    letters = np.arange(_PLANE, dtype=np.uint64)
    letters[kinds == _UPPER] = np.strings.lower(signs[kinds == _UPPER]).astype("U1").view(np.uint32)
    letters[kinds == _DIGIT] = ord("0")
    return kinds, letters
