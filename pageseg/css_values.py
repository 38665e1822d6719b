"""Reading the computed style cues of a layout."""

import re
from functools import lru_cache

_NUMBER = re.compile(r"\d{1,6}(?:\.\d+)?")
_CLEAR = re.compile(r"|transparent|rgba\(.*,\s*0\)")


@lru_cache(maxsize=4096)
def css_number(value: str) -> float:
    """The greatest number in a value such as "12px", "700" or "0px 1px", or 0."""
    return max(map(float, _NUMBER.findall(value)), default=0.0)


@lru_cache(maxsize=4096)
def is_painted(colour: str) -> bool:
    return not _CLEAR.fullmatch(colour)
