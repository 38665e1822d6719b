"""The one meaning of struck-out text, and of a price that no longer holds. No style sheet is read."""

import re
from functools import lru_cache

from pageseg.dom.elements import STRUCK, Attributes, name_words

_STRUCK_STYLE = re.compile(r"text-decoration(?:-line)?\s*:[^;]*line-through", re.IGNORECASE)
_STRUCK_NAME = re.compile(r"\b(?:line ?through|strike[dn]?|strike?(?:through|thru|out|price)|struck|crossed)\b")
_PRICE_WORD = re.compile(r"pri[cx]|preis|prezz|precio|preco|prijs|pris|cena|amount|cost|money")
_FORMER_NAME = re.compile(
    r"\b(?:(?:old|was)(?:price)?|price(?:old|was)|compare ?at\w*|rrp|msrp|uvp|streichpreis|barre|tachado)\b"
)
_FORMER_BESIDE_PRICE = re.compile(r"\b(?:previous|prev|former|before|ancien|anterior|antes|vecchio|alter|oude)\b")
# "has-old-price" describes a box, and "hover:line-through" a state.
_DESCRIPTIVE = re.compile(r"\b(?:has|with|without|no|not|non|hide|show)\b")


def is_struck(tag: str, attributes: Attributes) -> bool:
    """A line is drawn through it, by its tag, its style or a class that says so."""
    if tag in STRUCK or ((style := attributes.get("style")) and _draws_a_line(style)):
        return True
    return bool(classes := attributes.get("class")) and _names_a_line(classes or "")


@lru_cache(maxsize=8192)
def _draws_a_line(style: str) -> bool:
    return bool(_STRUCK_STYLE.search(style))


@lru_cache(maxsize=8192)
def _names_a_line(classes: str) -> bool:
    return any(map(_STRUCK_NAME.search, _phrases(classes)))


@lru_cache(maxsize=8192)
def names_old_price(names: str) -> bool:
    """Whether ids and classes say that a price within is the former one, as `price--old` and `compare-at` do."""
    return any(
        _FORMER_NAME.search(phrase) or (_FORMER_BESIDE_PRICE.search(phrase) and names_price(phrase))
        for phrase in _phrases(names)
    )


def names_price(names: str) -> bool:
    return bool(_PRICE_WORD.search(names.lower()))


def _phrases(names: str) -> list[str]:
    phrases = (" ".join(name_words(name)) for name in names.split() if ":" not in name)
    return [phrase for phrase in phrases if not _DESCRIPTIVE.search(phrase)]
