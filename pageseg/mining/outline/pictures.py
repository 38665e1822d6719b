"""The real address of a picture, which a page that loads it late keeps out of `src`."""

import re

from selectolax.lexbor import LexborNode

from pageseg.dom.elements import Attributes

_LAZY_SOURCE = re.compile(r"data-(?:[\w-]*(?:lazy|original|delay|default)-?src|src|original|lazy|echo|lazyload)")
_CANDIDATE = re.compile(r"[\s,]*(\S*[^\s,])(?:,|\s+([\d.]*)[^,]*|$)")
_PLACEHOLDER = re.compile(
    r"(?:^|/)(?:blank|spacer|pixel|transparent|clear|1x1|lazy\w*|placeholder|loading)\.\w+(?:$|\?)"
)


def picture_address(node: LexborNode, attributes: Attributes) -> str:
    """Empty for one that only fills space or counts visits."""
    lazy = [
        value for name, value in attributes.items() if _LAZY_SOURCE.fullmatch(name) and re.search("[./]", value or "")
    ]
    if address := next(filter(_is_real, [*lazy, _largest(attributes, lazy_only=True)]), None):
        return address
    if attributes.get("width") in ("0", "1") and attributes.get("height") in ("0", "1"):
        return ""
    addresses = [attributes.get("src"), _largest(attributes)]
    if (parent := node.parent) is not None and parent.tag == "picture":
        addresses += [_largest(source.attributes) for source in parent.iter() if source.tag == "source"]
    if (beside := node.next) is not None and beside.tag == "noscript" and (spare := beside.css_first("img")):
        addresses.append(spare.attributes.get("src"))
    return next(filter(_is_real, addresses), None) or ""


def _is_real(address: str | None) -> bool:
    return bool(address and address.strip() and not address.startswith("data:") and not _PLACEHOLDER.search(address))


def _largest(attributes: Attributes, *, lazy_only: bool = False) -> str:
    sets = (value for name, value in attributes.items() if name.endswith("-srcset" if lazy_only else "srcset"))
    candidates = [each for value in sets for each in _CANDIDATE.findall(value or "") if _is_real(each[0])]
    return str(max(candidates, key=lambda each: (len(each[1].partition(".")[0]), each[1]), default=("",))[0])
