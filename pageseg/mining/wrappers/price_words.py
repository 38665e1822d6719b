"""The words that shops write beside a price, or name its element with."""

import re
from enum import Enum, auto
from functools import lru_cache

from pageseg.mining.phrases import WORD


class Says(Enum):
    PRICE = auto()
    """No more than that it is one."""
    SALE = auto()
    USUAL = auto()
    """It is the one to pay, unless a lower one stands beside it."""
    FORMER = auto()
    OTHER = auto()
    """It is another sum, such as a saving or a fee."""


_WORDS = {
    Says.PRICE: """price prices preis prix precio prezzo preço prijs pris hinta cena preț ár цена ціна τιμή fiyat
        价格 価格 가격 our your the is of de di le el il unser ihr notre from ab dès desde da vanaf från fra od от
        à partir starting at as to low only nur""",
    Says.SALE: """sale now current special offer deal final promo reduced discounted member jetzt aktueller sonderpreis
        angebot angebotspreis verkaufspreis maintenant actuel soldé promotionnel réduit vente ahora actual oferta venta
        ora attuale scontato agora atual promocional nu aanbiedingsprijs huidige teraz promocyjna""",
    Says.USUAL: """regular list original normal retail standard full compare compared high normaler regulärer
        normalpreis ursprünglicher listenpreis habituel initial habitual originale listino normale oorspronkelijke
        ordinarie regularna""",
    Says.FORMER: """was old previous previously before rrp msrp uvp statt vorher war alter ancien avant était antes
        anterior era prima pvp pvpr tidigare før""",
    Says.OTHER: """save saving savings saved off shipping delivery postage fee deposit unit per month monthly
        installment installments instalment total subtotal sparen ersparnis versand grundpreis économisez livraison
        ahorra ahorro envío risparmi spedizione bespaar""",
}
_SAYS = {word: says for says, words in _WORDS.items() for word in words.split()}


def strongest(words: tuple[str, ...] | list[str]) -> Says | None:
    return max((_SAYS[word] for word in words if word in _SAYS), key=lambda says: says.value, default=None)


@lru_cache(maxsize=8192)
def label_says(text: str) -> Says | None:
    """None unless all its words are those of a price's label, as in `Regular price`."""
    words = WORD.findall(text.casefold()) if len(text) <= 40 else []
    return strongest(words) if all(word in _SAYS for word in words) else None


REDUCTION = re.compile(r"\D{0,12}\d\d?(?:[.,]\d+)?\s?%\D{0,14}")
