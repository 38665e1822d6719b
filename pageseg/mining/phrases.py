"""How pages of any site write a word, a label and a title."""

import re

WORD = re.compile(r"[^\W_]+")
COLONS = (":", "：")
ABBREVIATION = re.compile(r"(?:\b[^\W\d]|\b(?:Mr|Mrs|Ms|Dr|St|Jr|Sr|Inc|Co|Corp|Ltd|No|Pub|Prof|vs))\.$")

_TITLE_JOINT = re.compile(r"\s+(?:[-–—·•»]|::)\s+|\s*[|｜]\s*")
_BEFORE_DIGIT = re.compile(r"(?<=[^\W\d])(?=\d)")


def label_words(text: str) -> tuple[str, ...]:
    """`ISBN-13:`, `ISBN13` and `isbn 13` are equal, and so are `Author(s)`, `Authors` and `author`."""
    words = WORD.findall(_BEFORE_DIGIT.sub(" ", text.casefold().replace("(s)", "")))
    return tuple([word[:-1] if len(word) > 3 and word.endswith("s") else word for word in words])


def title_parts(title: str, *, at_colons: bool = False) -> list[str]:
    """The stretches of a window's title, such as `Story - Section | Site`."""
    return _TITLE_JOINT.split(title.replace(":", "|") if at_colons else title)
