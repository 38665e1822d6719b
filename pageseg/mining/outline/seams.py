"""Where two inline elements touch. A style sheet may set them apart, and their texts often tell that it does."""

import re

_APART = re.compile(
    r"""[^\W_]\0[$€£¥₹]\s?\d | [%)]\0[$€£¥₹\w] | [^\W\d_]:\0[\w$€£¥₹] | [^\W\d_]{3}\0\d | \d\s?[€£]\0\d""", re.VERBOSE
)


def is_gap(left: str, right: str, *, are_unlike: bool) -> bool:
    """`Name` and `$9` are two words. `W` and `ord` are one, and so are `20` and `24` unless their classes differ."""
    last, first = left[-1], right[0]
    if last.isspace() or first.isspace():
        return False
    if first.isupper() and len(left) > 1 and (last.islower() or (last in ".!?" and left[-2].islower())):
        return True
    if are_unlike and last.isalnum() and first.isalnum():
        return last.isdigit() or (len(left) > 1 and (first.isupper() or first.isdigit()))
    return bool(_APART.search(f"{left[-3:]}\0{right[:3]}"))
