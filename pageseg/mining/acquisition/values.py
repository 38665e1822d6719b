"""The normalised form of a value."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from pageseg.mining.acquisition.ontology import Piece
from pageseg.mining.phrases import WORD
from pageseg.mining.values import Conventions, read_currency, read_date, read_number, read_price

Normalised = str | int | float
Words = tuple[str, ...]

_COMPANY_FORMS = re.compile(
    r"(?:[\s,]+(?:inc|incorporated|corp|corporation|co|ltd|limited|llc|plc|gmbh|ag)\.?)+$", re.I
)
_NAME_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|ph\.?\s?d|m\.?d)\.?", re.IGNORECASE)


class _WithoutMarks(dict[int, int | None]):
    def __missing__(self, code: int) -> int | None:
        return self.setdefault(code, None if unicodedata.combining(chr(code)) else code)


_WITHOUT_MARKS = _WithoutMarks()


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFD", text).translate(_WITHOUT_MARKS)


def words_of(text: str) -> tuple[str, ...]:
    """Lower-case words without accents: the form in which texts are compared."""
    return _remembered_words(text) if len(text) < 200 else _words(text)


def _words(text: str) -> Words:
    return tuple(WORD.findall(without_accents(text).casefold()))


_remembered_words = lru_cache(maxsize=16_384)(_words)


def _isbn(text: str) -> str | None:
    """The 13 digits, or None where the check digit is wrong."""
    code = re.sub(r"[^0-9X]", "", text.upper())
    if re.fullmatch(r"\d{9}[\dX]", code):
        if sum(weight * "0123456789X".index(char) for weight, char in enumerate(code, 1)) % 11:
            return None
        return next(filter(None, (_isbn(f"978{code[:9]}{last}") for last in range(10))))
    is_valid = re.fullmatch(r"97[89]\d{10}", code) and sum(map(int, code + code[1::2] * 2)) % 10 == 0
    return code if is_valid else None


def _person(text: str) -> str:
    """`Meyer, Stephenie` gives `Stephenie Meyer`."""
    family, _, given = (part.strip() for part in text.partition(","))
    return f"{given} {family}" if given and "," not in given and not _NAME_SUFFIX.fullmatch(given) else text


def _organisation(text: str) -> str:
    return _COMPANY_FORMS.sub("", text) or text


FORMATS: dict[str, Callable[[str, Conventions], Normalised | None]] = {
    "isbn": lambda text, _: _isbn(text),
    "date": read_date,
    "currency": read_currency,
    "person": lambda text, _: _person(text),
    "organisation": lambda text, _: _organisation(text),
}
"""Each gives None for a text that is not of its kind."""


def read_value(piece: Piece, text: str, conventions: Conventions) -> Normalised | None:
    """By the piece's type and format. A text with two readings raises `AmbiguousValueError`."""
    if piece.type == "price" and (price := read_price(text, conventions)):
        return price.amount
    if piece.is_numeric():
        return read_number(text, conventions)
    return FORMATS[piece.format](text, conventions) if piece.format else text
