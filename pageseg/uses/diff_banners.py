"""Adverts that do not call themselves so. They lead to another site, and have a banner's size, name or paid link."""

import re
from collections import Counter

from pageseg.layout import Layout, Node

# The sizes in which advertising space is sold.
_SIZES = frozenset(
    {(300, 250), (336, 280), (728, 90), (970, 90), (970, 250), (468, 60), (320, 50), (320, 100), (160, 600), (300, 600)}
)
_PAID_LINK = re.compile(
    r"[?&]utm_medium=(?:banner|display|cpc|cpm|ads?)\b|^https?://(?:ads?\.|[^/]*(?:doubleclick|googleadservices)\.)"
)
_BANNER_NAME = re.compile(r"(?<![a-z])(?:banner|promo)(?![a-z])", re.IGNORECASE)
_HOST = re.compile(r"https?://(?:www\.)?([^/?#]+)")


def banner_nodes(layout: Layout) -> set[int]:
    """The indices of their links, pictures and frames."""
    nodes = layout.nodes
    # A saved page has no address, but most of its links tell whose it is.
    hosts = Counter(_host(node.attributes.get("href", "")) for node in nodes if node.tag == "A")
    own = {"", _host(layout.url), *(host for host, count in hosts.most_common(1) if count > 1)}
    found = set()
    for index, node in enumerate(nodes):
        outer = nodes[node.parent] if node.parent >= 0 else node
        address = (outer if node.tag == "IMG" else node).attributes.get("src" if node.tag == "IFRAME" else "href", "")
        if address and _host(address) not in own:
            is_sized = node.tag != "A" and (round(node.width), round(node.height)) in _SIZES
            if is_sized or _PAID_LINK.search(address) or _is_named_banner(outer):
                found.add(index)
    return found


def _host(address: str) -> str:
    return found[1] if (found := _HOST.match(address)) else ""


def _is_named_banner(node: Node) -> bool:
    return any(_BANNER_NAME.search(node.attributes.get(name, "")) for name in ("id", "class"))
