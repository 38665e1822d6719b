"""How pages of any site write a sum of money."""

import re

CURRENCY = "[$€£¥₹]"
MONEY = re.compile(rf"{CURRENCY}\s?\d|\d\s?[€£]")

_UNITS = (
    r"[$€£¥￥₹₽₩₺₪₫₴฿円元원]|(?<![^\W\d])(?:usd|eur|gbp|chf|jpy|cny|inr|cad|aud|nzd|brl|mxn|sek|nok|dkk|pln|czk|huf"
    r"|kr|zł|kč|lei|rs|rp|руб|грн|euros?|dollars?|pesos)(?![^\W\d])"
)
PRICE = re.compile(rf"(?:{_UNITS})\.?\s?\d|\d(?:[.,][-–])?\s?(?:{_UNITS})", re.IGNORECASE)
"""In many more currencies. `MONEY` stays as it is, because stored models learned from it."""
