"""How pages of any site write a sum of money."""

import re

CURRENCY = "[$€£¥₹]"
MONEY = re.compile(rf"{CURRENCY}\s?\d|\d\s?[€£]")
