"""Where a link leads, and where it stands."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from selectolax.lexbor import LexborNode

from pageseg.addresses import absolute_address


def link_address(base: str, written: str) -> str | None:
    """The web address without its fragment. None for a link within the page, and for a script or a mail address."""
    if not (written := written.strip().partition("#")[0]):
        return None
    url = absolute_address(base, written)
    try:
        return url if urlsplit(url).scheme in ("http", "https") else None
    except ValueError:
        return None


def ancestors(node: LexborNode) -> Iterator[LexborNode]:
    """The elements around a node, from the node itself if it is one."""
    current: LexborNode | None = node
    while current is not None:
        if current.is_element_node:
            yield current
        current = current.parent
