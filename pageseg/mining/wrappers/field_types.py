"""A field's type, from the values that it has on the samples."""

import re
from collections.abc import Callable, Sequence

from pageseg.mining.phrases import WORD
from pageseg.mining.values import NUMBER, PRICE, is_date, is_number
from pageseg.mining.wrappers.pattern import FieldType
from pageseg.mining.wrappers.typed_data import RANGE

_LONGEST_VALUE = 60
_MOST_WORDS_BESIDE = 3
_MOST_WORDINGS = 4
# Such a column holds codes, whatever they look like.
_CODE_NAMES = frozenset({
    "isbn", "issn", "ean", "gtin", "upc", "asin", "sku", "mpn", "id", "code", "código", "codice", "ref", "reference",
    "référence", "artikelnummer", "model", "serial", "version", "zip", "postcode", "postal", "plz", "phone",
    "telephone", "tel", "fax", "telefon", "teléfono", "téléphone",
})  # fmt: skip
_CODE = re.compile(r"0\d.*|\+\d+\D\d+\D\d.*|\+?\d{8,}")
_BRACKETED = re.compile(r"\((.*)\)")


def type_of(name: str, texts: Sequence[str]) -> FieldType:
    """A few values may be words in place of one, such as `Sold out` among prices."""
    if _most(texts, _is_priced, 0.6) and _most(texts, _is_one_price, 0.4) and _has_few_wordings(texts):
        return FieldType.PRICE
    if _most(texts, is_date, 0.8):
        return FieldType.DATE
    figures = [_BRACKETED.sub(r"\1", text) for text in texts if any(map(str.isdigit, text))]
    if 5 * len(figures) >= 4 * len(texts) and _most(figures, _is_plain_number, 1) and not _are_codes(name, figures):
        return FieldType.NUMBER
    return FieldType.TEXT


def type_of_figure(name: str, texts: Sequence[str]) -> FieldType:
    """For a field of which somebody wants only the figure, as of `320 pages` or `Now only $5 with a voucher`."""
    if _most(texts, lambda text: bool(PRICE.search(text)), 0.6):
        return FieldType.PRICE
    figures = [found[0] for text in texts if len(found := [match[0] for match in NUMBER.finditer(text)]) == 1]
    wordings = {NUMBER.sub("", text).strip().removesuffix("s") for text in texts}
    is_count = len(figures) == len(texts) and len(wordings) == 1
    return FieldType.NUMBER if is_count and not _are_codes(f"{name} {wordings.pop()}", figures) else FieldType.TEXT


def _most(texts: Sequence[str], test: Callable[[str], bool], share: float) -> bool:
    return bool(texts) and sum(len(text) <= _LONGEST_VALUE and test(text) for text in texts) >= share * len(texts)


def _is_priced(text: str) -> bool:
    rest, prices = PRICE.subn(" ", text)
    return prices > 0 and len(WORD.findall(rest)) <= _MOST_WORDS_BESIDE


def _is_one_price(text: str) -> bool:
    """A column of ranges would be empty as prices."""
    return len(PRICE.findall(text)) == 1 and not RANGE.search(text)


def _has_few_wordings(texts: Sequence[str]) -> bool:
    """`From $5` is a price. `Gift card $5` among other such names is not."""
    wordings = [" ".join(WORD.findall(NUMBER.sub(" ", PRICE.sub(" ", text)))) for text in texts if PRICE.search(text)]
    worded = set(wordings) - {""}
    return len(worded) <= 1 or (len(worded) <= _MOST_WORDINGS and 2 * len(worded) <= len(wordings))


def _is_plain_number(text: str) -> bool:
    """A column of numbers would lose a percent sign."""
    return is_number(text) and "%" not in text


def _are_codes(name: str, figures: Sequence[str]) -> bool:
    if not _CODE_NAMES.isdisjoint(WORD.findall(name.casefold())) or any(map(_CODE.fullmatch, figures)):
        return True
    # Amounts differ in length, or are grouped. Postcodes, item numbers and phone numbers are of one length.
    if len({len(figure) for figure in figures}) > 1:
        return False
    return all((len(figure) >= 5 and figure.isdigit()) or (len(figure) >= 11 and " " in figure) for figure in figures)
