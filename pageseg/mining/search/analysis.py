"""Text as search terms: without case or accents, stemmed, and in pairs of characters where words have no spaces."""

import re
import threading
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import Stemmer  # type: ignore[import-not-found]

_UNSPACED = (
    r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17d3"  # Thai, Lao, Burmese, Khmer
    r"\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff\U00020000-\U0003134f"  # kana, Han, Hangul
)
_ACCENTS = r"\u0300-\u036f\u05b0-\u05bd\u064b-\u0652\u00ad"
_WORD = re.compile(rf"[{_UNSPACED}]+|(?:[^\W_{_UNSPACED}]+|[{_ACCENTS}\u0900-\u0963\u0970-\u0dff])+")
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_IS_UNSPACED = re.compile(rf"[{_UNSPACED}]").match
_ACCENT_OR_SPACE = re.compile(rf"[{_ACCENTS}\s]")
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
_LONGEST_TERM = 60
_ENGLISH = """
    a about also an and any are as at be been being but by can could did do does for from had has have he her his how i
    if in into is it its may more must no not of on or our s she should so some such than that the their them then
    there these they this those to was we were what when where which while who why will with would you your
"""
_SPANISH_AND_FRENCH = """
    al como con de del el en es la las lo los para por que se su un una y au aux ce d dans des du est et l le les pour
    qui sur une à
"""
STOP_WORDS = frozenset((_ENGLISH + _SPANISH_AND_FRENCH).split())

_stemmer = Stemmer.Stemmer("english", 0)
_stemmer_lock = threading.Lock()


@lru_cache(maxsize=1 << 16)
def _term(word: str) -> str:
    plain = _ACCENT_OR_SPACE.sub("", unicodedata.normalize("NFKD", word[:_LONGEST_TERM]).casefold())
    with _stemmer_lock:
        return _stemmer.stemWord(plain.translate(_PLAIN_LETTERS))


def tokens(text: str) -> Iterator[tuple[str, int, int]]:
    """Each term, with where its word starts and ends."""
    for match in _WORD.finditer(text):
        start, end = match.span()
        if _IS_UNSPACED(text, start):
            yield from ((text[at], at, at + 1) for at in range(start, end))
            yield from ((text[at : at + 2], at, at + 2) for at in range(start, end - 1))
        elif term := _term(match[0]):
            yield term, start, end


def terms(text: str) -> list[str]:
    if text.isascii():
        return list(map(_term, _ASCII_WORD.findall(text.lower())))
    return [term for term, _, _ in tokens(text)]


def telling_words(text: str) -> Iterator[tuple[str, str]]:
    """Each term that says something, with the word as it is written."""
    for term, start, end in tokens(text):
        word = text[start:end].lower()
        is_half_of_a_pair = (
            end - start == 1
            and _IS_UNSPACED(word)
            and (_IS_UNSPACED(text, end) or (start > 0 and _IS_UNSPACED(text, start - 1)))
        )
        if word not in STOP_WORDS and not is_half_of_a_pair:
            yield term, word


def query_terms(query: str) -> list[str]:
    """Stop words count only in a query that has nothing else."""
    return [term for term, _ in telling_words(query)] or terms(query)
