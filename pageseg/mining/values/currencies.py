"""The signs of currencies, and the ISO code that one stands for on a page."""

import re
from functools import lru_cache

from pageseg.mining.values.ambiguity import AmbiguousValueError
from pageseg.mining.values.cldr import currencies_of, currency_codes, known_locale, main_country
from pageseg.mining.values.conventions import Conventions
from pageseg.translation import gettext as _

_DOLLARS = "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU DOP CUP BRL JMD TTD BSD BBD BZD BMD XCD FJD NAD BND"
# Shops write more signs than CLDR lists. Where a sign has several currencies, the page decides.
_CODES_BY_SIGNS = {
    "$ dollar dollars": _DOLLARS, "peso pesos": "MXN ARS CLP COP UYU DOP PHP", "€ eur euro euros евро": "EUR",
    "£ gbp": "GBP", "¥": "JPY CNY", "US$ $US U$S usd": "USD", "C$ CA$ CAD$ CDN$ $CA $CAD": "CAD",
    "A$ AU$ AUD$ $AU": "AUD", "NZ$": "NZD", "HK$": "HKD", "S$ SG$": "SGD", "NT$": "TWD", "MX$": "MXN", "R$": "BRL",
    "chf Fr SFr": "CHF", "zł zl pln": "PLN", "kč Kc czk": "CZK", "Ft huf": "HUF", "lei": "RON MDL", "лв": "BGN",
    "kr": "SEK NOK DKK ISK", "sek": "SEK", "nok": "NOK", "dkk": "DKK", "kn": "HRK", "дин din рсд": "RSD",
    "ден": "MKD", "lekë": "ALL", "₽": "RUB", "руб р": "RUB BYN", "₴ грн": "UAH", "₺ TL": "TRY", "₾": "GEL",
    "֏": "AMD", "₼": "AZN", "₸ тг": "KZT", "₹": "INR", "rs ₨": "INR PKR LKR NPR MUR", "Rp": "IDR", "RM": "MYR",
    "₩ 원": "KRW", "円": "JPY", "元": "CNY TWD", "₪": "ILS", "₫ đ": "VND", "฿ บาท": "THB", "₱": "PHP", "₦": "NGN",
    "৳": "BDT", "S/": "PEN", "ر.س": "SAR", "د.إ": "AED", "ج.م": "EGP", "د.ك": "KWD",
}  # fmt: skip
_CODES = {sign: codes.split() for signs, codes in _CODES_BY_SIGNS.items() for sign in signs.split()}
_WIDE = str.maketrans("＄￡￥￦", "$£¥₩")
_WORD_CODES = {"ALL", "AMD", "BOB", "CUP", "KGS", "MOP", "PHP", "SOS", "TOP", "TRY", "PEN", "GEL", "MAD", "RUB"}
_NEVER_CODES = {"CUP", "KGS", "MOP", "SOS", "TOP"}
_AFTER_ONLY = {"din", "kn", "đ", "р", "ден", "Ft", "lekë", "dollar", "dollars", "peso", "pesos", "euro", "euros"}
_BEFORE_ONLY = {"Rp", "RM", "S/"}

SYMBOL = "[$€£¥₽₴₺₾֏₼₸₹₨₩₪₫฿₱₦৳＄￡￥￦]"


def _spelled(sign: str) -> str:
    """A sign in lower case stands for any case. `US $5` names a currency, and `A $5 fee` does not."""
    if sign.islower():
        return f"(?i:{re.escape(sign)})"
    return re.escape(sign[:-1]) + r"\s?\$" if sign[-1] == "$" and sign != "A$" else re.escape(sign)


def _signs(without: set[str], codes: set[str] | frozenset[str]) -> str:
    signs = sorted(_CODES.keys() - without, key=lambda sign: (-len(sign), sign))
    glued = [sign for sign in signs if sign in ("원", "円", "元", "บาท") or (sign.startswith("$") and len(sign) > 1)]
    words = [sign for sign in signs if sign[0].isalpha() and sign not in glued]
    spelled = "|".join(map(_spelled, words))
    dollars = "|".join(re.escape(sign) + (r"\b" if sign[0] == "$" else "") for sign in glued)
    return (
        rf"(?:{dollars}|{SYMBOL}|(?<![^\W\d])(?=[^\W\d])"
        rf"(?:{spelled}|(?=[A-Z]{{3}})(?:{'|'.join(sorted(codes))}))(?![^\W\d])(?:\s?\$(?=\s?\d))?)"
    )


# `TOP 10` and `PHP 8` are no prices, and `PHP 8.00` is one. Nor is `6 Ft`, unlike `690 Ft`.
SIGN_BEFORE = (
    rf"(?:{_signs(_AFTER_ONLY, currency_codes() - _WORD_CODES)}"
    rf"|\b(?:{'|'.join(sorted(_WORD_CODES - _NEVER_CODES))})(?=\s?[\d.,]{{0,20}}\d[.,]\d\d))"
)
_UNIT = r"(?<!\d\d\d)(?<!\d\d\d\s)(?:Ft|kN|(?<!,\d\d)(?<!,\d\d\s)(?:din|DIN|kn|KN))"
SIGN_AFTER = rf"(?:(?!{_UNIT}){_signs(_BEFORE_ONLY, currency_codes() - _NEVER_CODES)})"
_ANY_SIGN = re.compile(_signs({"р", "đ", "din", "kn"}, currency_codes() - _NEVER_CODES))


def read_currency(text: str, conventions: Conventions) -> str | None:
    """The ISO code of the first sign or code in the text."""
    if text.strip().upper() in currency_codes():
        return text.strip().upper()
    found = _ANY_SIGN.search(text)
    sign = found[0] if found else text.strip()
    if not found and sign not in _CODES:  # Some signs are also words, and count only alone.
        return None
    if code := currency_of(sign, conventions):
        return code
    raise AmbiguousValueError(
        _('"%(sign)s" is the sign of several currencies, and the page does not say which it means.') % {"sign": sign}
    )


def candidates(sign: str) -> list[str]:
    sign = "".join(sign.translate(_WIDE).split())
    if sign[:3].upper() in currency_codes() and not sign[3:4].isalpha():
        return [sign[:3].upper()]
    return _CODES.get(sign) or _CODES.get(sign.lower()) or _CODES.get(sign.rstrip("$"), [])


@lru_cache(maxsize=4096)
def currency_of(sign: str, conventions: Conventions) -> str | None:
    """What the page states, then its country's own, then what its language means by the sign."""
    codes = candidates(sign)
    if len(codes) < 2:
        return next(iter(codes), None)
    locale, language = known_locale(conventions.region), conventions.locale.partition("-")[0]
    meant = [code for code in codes if locale and locale.currency_symbols.get(code) == sign.translate(_WIDE)]
    # English is written in too many countries to stand for one.
    spoken = currencies_of(main_country(language)) if language not in ("", "en") else []
    likely = (conventions.currency, *currencies_of(conventions.country), *spoken, *meant)
    return next((code for code in likely if code in codes), None)
