"""Where two inline elements touch. A style sheet may set them apart, and their texts often tell that it does."""

import re

_APART = re.compile(
    r"""[^\W_]\0[$€£¥₹]\s?\d | [%)]\0[$€£¥₹\w] | [^\W\d_]:\0[\w$€£¥₹] | [^\W\d_]{3}\0\d | \d\s?[€£]\0\d
    | \d{4}\0\d | \.\d\d?\0\d\d""",
    re.VERBOSE,
)
_ORDINAL_ENDING = re.compile(r"(?:st|nd|rd|th)\b")


def is_gap(left: str, right: str, *, are_unlike: bool, are_two_links: bool) -> bool:
    """`Name` and `$9` are two words. `W` and `ord` are one, and so are `20` and `24` unless their classes differ."""
    last, first = left[-1], right[0]
    if last.isspace() or first.isspace():
        return False
    if are_two_links and last.isalnum() and first.isalnum():
        return True
    if first.isupper() and len(left) > 1:
        ends_sentence = last in ".!?" and left[-2].islower()
        if last.islower() or ends_sentence or (last.isalnum() and right[1:2].islower()):
            return True
    if are_unlike and last.isalnum() and first.isalnum():
        return (last.isdigit() and not _ORDINAL_ENDING.match(right)) or (
            len(left) > 1 and (first.isupper() or first.isdigit())
        )
    return bool(_APART.search(f"{left[-4:]}\0{right[:3]}"))
