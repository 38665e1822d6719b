"""The normalised form of a value."""

import re
import unicodedata
from collections.abc import Callable
from datetime import date

from pageseg.mining.phrases import MONTHS, WORD

Normalised = str | int | float
Words = tuple[str, ...]

_NUMBER = re.compile(r"(?<![\w.,])([-−]?)[$€£¥₹]?(\d{1,18}(?:[.,'’ ]\d{3}(?!\d)){0,6})(?:[.,](\d{1,18}))?|(\d{1,18})")
_COMPANY_FORMS = re.compile(
    r"(?:[\s,]+(?:inc|incorporated|corp|corporation|co|ltd|limited|llc|plc|gmbh|ag)\.?)+$", re.I
)
_NAME_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|ph\.?\s?d|m\.?d)\.?", re.IGNORECASE)


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(char for char in unicodedata.normalize("NFD", text) if not unicodedata.combining(char))


def words_of(text: str) -> tuple[str, ...]:
    """Lower-case words without accents: the form in which texts are compared."""
    return tuple(WORD.findall(without_accents(text).casefold()))


def parse_number(text: str) -> int | float | None:
    """`1,299.50`, `1.299,50` and `1 299,50` are one number. `1.299` is whole only beside a currency sign."""
    match = _NUMBER.search(text)
    if match is None:
        return None
    sign, whole, fraction = match[1], match[2] or match[4], match[3]
    is_money = any(unicodedata.category(char) == "Sc" for char in text)
    if not fraction and re.fullmatch(r"0[.,]\d{3}" if is_money else r"\d+\.\d{3}|0,\d{3}", whole):
        whole, fraction = whole[:-4], whole[-3:]
    digits = re.sub(r"\D", "", whole)
    number = float(f"{digits}.{fraction}") if fraction else int(digits)
    return -number if sign else number


def _isbn(text: str) -> str | None:
    """The 13 digits, or None where the check digit is wrong."""
    code = re.sub(r"[^0-9X]", "", text.upper())
    if re.fullmatch(r"\d{9}[\dX]", code):
        if sum(weight * "0123456789X".index(char) for weight, char in enumerate(code, 1)) % 11:
            return None
        return next(filter(None, (_isbn(f"978{code[:9]}{last}") for last in range(10))))
    is_valid = re.fullmatch(r"97[89]\d{10}", code) and sum(map(int, code + code[1::2] * 2)) % 10 == 0
    return code if is_valid else None


def _date(text: str) -> str | None:
    """ISO 8601, as precise as the text. `01/02/2010` gives only its year, since its order is unknown."""
    numbers = re.findall(r"\d+", re.sub(r"T\d\d:.*", "", text))
    years = [number for number in numbers if len(number) == 4]
    if not years:
        return None
    rest = [int(number) for number in numbers if len(number) <= 2][:2]
    month = next((MONTHS.index(word[:3]) + 1 for word in words_of(text) if word[:3] in MONTHS), None)
    if month:
        rest = [month, *rest[:1]]
    elif len(rest) == 2 and numbers[0] != years[0]:
        rest = sorted(rest) if max(rest) > 12 or rest[0] == rest[1] else []
    try:
        date(int(years[0]), *[*rest, 1, 1][:2])
    except ValueError:
        return None
    return "-".join([years[0], *(f"{part:02}" for part in rest)])


def _person(text: str) -> str:
    """`Meyer, Stephenie` gives `Stephenie Meyer`."""
    family, _, given = (part.strip() for part in text.partition(","))
    return f"{given} {family}" if given and "," not in given and not _NAME_SUFFIX.fullmatch(given) else text


def _organisation(text: str) -> str:
    return _COMPANY_FORMS.sub("", text) or text


FORMATS: dict[str, Callable[[str], Normalised | None]] = {
    "isbn": _isbn,
    "date": _date,
    "person": _person,
    "organisation": _organisation,
}
"""Each gives None for a text that is not of its kind."""
