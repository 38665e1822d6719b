"""Numbers, prices and dates, read as the page's locale writes them.

A reader gives None for a text that holds no such value, and raises `AmbiguousValueError` for one with two readings.
"""

from pageseg.mining.values.ambiguity import AmbiguousValueError
from pageseg.mining.values.conventions import MACHINE, Conventions
from pageseg.mining.values.currencies import read_currency
from pageseg.mining.values.dates import is_date, read_date
from pageseg.mining.values.page_conventions import conventions_of
from pageseg.mining.values.prices import NUMBER, PRICE, Price, is_number, is_price, read_number, read_price

__all__ = [
    "MACHINE",
    "NUMBER",
    "PRICE",
    "AmbiguousValueError",
    "Conventions",
    "Price",
    "conventions_of",
    "is_date",
    "is_number",
    "is_price",
    "read_currency",
    "read_date",
    "read_number",
    "read_price",
]
