"""The digits and separators of a number, and the ways to read them."""

import re
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from babel.numbers import NumberFormatError, parse_decimal

from pageseg.mining.values.ambiguity import AmbiguousValueError
from pageseg.translation import gettext as _

SPACE = "[ \xa0\u2009\u202f]"
NUMERAL = (
    rf"(?:\d{{1,3}}(?:{SPACE}\d{{3}}){{1,6}}(?:[.,]\d{{1,18}})?(?![.,]?\d)"
    r"|\d{1,30}+(?:[.,'’٫٬]\d{1,18}+){0,8}+|[.,]\d{1,18}+)(?!\d)"
)
NOT_WITHIN_NUMERAL = r"(?<!\d)(?<!\d[.,'’٫٬])(?!(?<=[\w.,)])[.,]|,)"

_ONLY_GROUPS = re.compile(rf"{SPACE}|['’٬]")
# One locale for each notation: the decimal sign, the group sign, and the sizes of the groups.
_NOTATIONS = ((".", ",", "en"), (".", ",", "en_IN"), (",", ".", "de"))


@lru_cache(maxsize=8192)
def readings(numeral: str) -> dict[str, int | float]:
    """The value under each decimal sign with which the numeral is well formed. `1,299` has two, and `1.2.3` none."""
    if numeral.isdecimal():
        return dict.fromkeys(".,", int(numeral))
    found: dict[str, int | float] = {}
    for decimal, group, locale in _NOTATIONS:
        written = "".join(str(int(char)) if char.isdecimal() else char for char in numeral).replace("٫", decimal)
        if decimal in found or (group in written and _ONLY_GROUPS.search(written)):
            continue
        whole, point, fraction = _ONLY_GROUPS.sub(group, written).partition(decimal)
        with suppress(NumberFormatError):
            # The fraction stays out, since Babel's strict check rounds it to three digits.
            value = parse_decimal(whole or "0", locale, strict=True)
            if not point or set(fraction) == {"0"}:
                found[decimal] = int(value)
            elif fraction.isdecimal():
                found[decimal] = float(value + Decimal(f"0.{fraction}"))
    return found


def ambiguous(text: str, values: dict[str, int | float]) -> AmbiguousValueError:
    return AmbiguousValueError(
        _('"%(text)s" may be %(small)s or %(large)s, and the page does not show which decimal sign it uses.')
        % {"text": text, "small": min(values.values()), "large": max(values.values())}
    )
