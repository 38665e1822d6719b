"""What a piece of text looks like, and the form in which two labels are compared."""

import re
from functools import lru_cache

from pageseg.mining.phrases import label_words
from pageseg.mining.values import PRICE, is_date, is_number
from pageseg.money import CURRENCY, MONEY

LONGEST_LABEL = 60
PLAIN = "text"

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_CODE = re.compile(r"\d[\d-]{7,}[\dx]", re.IGNORECASE)
_FIRST_VERSION_SHAPES = re.compile(
    rf"(?P<price>\D{{0,4}}{CURRENCY}\s?\d[\d.,\s]*\D{{0,4}}|\d[\d.,\s]*(?:{CURRENCY}|usd|eur|gbp))"
    rf"|(?P<date>(?:\d\d?\w{{0,2}}\s)?{_MONTH}\.?,?\s(?:\d\d?\w{{0,2}},?\s)?\d{{4}}"
    r"|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d{4}[-/]\d\d?[-/]\d\d?)"
    r"|(?P<code>\d[\d-]{7,}[\dx])"
    r"|(?P<number>[-+(]?\d[\d.,]*\s?%?\)?)",
    re.IGNORECASE,
)
_DIGIT = re.compile(r"\d")
_BESIDE_PRICE = re.compile(r"\D{0,4}\0\D{0,4}")
_LETTER = re.compile(r"[^\W\d_]")
_PREFIX = re.compile(r"([^:：]{2,40}?)\s?(?::\s|：|:(?=[$€£\d]{3}))\s*(?=\S)")


@lru_cache(maxsize=16_384)
def shape_of(text: str) -> str:
    """`price`, `date`, `code`, `number` or `PLAIN`."""
    if len(text) > 40 or not _DIGIT.search(text):
        return PLAIN
    if (price := PRICE.search(text)) and _BESIDE_PRICE.fullmatch(f"{text[: price.start()]}\0{text[price.end() :]}"):
        return "price"
    if not text.isdecimal() and is_date(text):
        return "date"
    if _CODE.fullmatch(text):
        return "code"
    return "number" if is_number(text.strip("()% ").removesuffix(".")) else PLAIN


@lru_cache(maxsize=16_384)
def first_version_shape(text: str) -> str:
    """The shapes that wrappers of version 1 hold, which their pages must get too."""
    match = _FIRST_VERSION_SHAPES.fullmatch(text) if len(text) <= 30 else None
    return (match.lastgroup or PLAIN) if match else PLAIN


@lru_cache(maxsize=16_384)
def label_key(text: str) -> str:
    """Equal for `Author`, `Authors:` and `AUTHOR(S)`. Empty where the text cannot be a label."""
    if (
        len(text) > LONGEST_LABEL
        or not _LETTER.search(text)
        or first_version_shape(text) != PLAIN
        or MONEY.search(text)
    ):
        return ""
    return " ".join(label_words(text))


def split_prefix(text: str) -> tuple[str, str]:
    """The two parts of `Label: value`. The first is empty for any other text."""
    match = _PREFIX.match(text) if ":" in text or "：" in text else None
    return (match[1], text[match.end() :]) if match and label_key(match[1]) else ("", text)


def share_last_word(first: str, second: str) -> bool:
    """True for `price` and `sale price`, which may be two wordings of one label."""
    return first.rpartition(" ")[2] == second.rpartition(" ")[2]
