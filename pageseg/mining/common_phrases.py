"""How pages of any site write a title, a month and a sum of money."""

import re

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = rf"(?:{'|'.join(MONTHS)})[a-z]{{0,6}}"
MONEY = re.compile(r"[$€£¥₹]\s?\d|\d\s?[€£]")

_TITLE_JOINT = re.compile(r"\s+(?:[-–—·•»]|::)\s+|\s*[|｜]\s*")


def title_parts(title: str, *, at_colons: bool = False) -> list[str]:
    """The stretches of a window's title, such as `Story - Section | Site`."""
    return _TITLE_JOINT.split(title.replace(":", "|") if at_colons else title)
