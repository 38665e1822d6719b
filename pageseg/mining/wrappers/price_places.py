"""The place of a price that a page shows a little deeper, higher or earlier than the samples did."""

from collections.abc import Container, Iterator

from pageseg.mining.wrappers.page_node import OLD_PRICE, PRICE, PageNode
from pageseg.mining.wrappers.places import Place
from pageseg.mining.wrappers.price_words import Says, label_says

_LEVELS = 4
_LARGEST_BOX = 16
_USUAL = 0.5


def moved_prices(
    parent: Place, strays: list[PageNode], given: Container[str]
) -> tuple[list[tuple[Place, PageNode]], list[PageNode]]:
    """Pairs the prices in the unmatched children of a node with empty places nearby. Gives the rest too.

    `given` has the names of the record's values so far. Of several prices none is placed, since any might be meant.
    """
    pairs: list[tuple[Place, PageNode]] = []
    for tag, least_share in ((PRICE, _USUAL), (OLD_PRICE, 0.0)):
        nodes = [node for stray in strays if stray.size <= _LARGEST_BOX for node in _nodes(stray, tag)]
        if len(nodes) != 1 or nodes[0].marks:
            continue
        empty = (
            place for place in _places(parent, tag, _LEVELS, least_share) if place.children[0].part.name not in given
        )
        if place := next(empty, None):
            pairs.append((place, nodes[0]))
            strays = _without(strays, nodes[0])
    return pairs, strays


def _nodes(node: PageNode, tag: str) -> Iterator[PageNode]:
    """Not those after a label, which says what else they are."""
    if node.tag == tag:
        yield node
    for index, child in enumerate(node.children):
        if not (index and node.children[index - 1].size == 1 and _is_other_label(node.children[index - 1])):
            yield from _nodes(child, tag)


def _is_other_label(node: PageNode) -> bool:
    leaf = node.first_leaf()
    return leaf.announced and label_says(leaf.text) in (None, Says.OTHER)


def _places(parent: Place, tag: str, levels: int, least_share: float) -> Iterator[Place]:
    for place in parent.children if levels else ():
        if not place.sets and place.share >= least_share:
            if place.tag == tag and len(place.children) == 1 and place.children[0].is_field:
                yield place
            yield from _places(place, tag, levels - 1, least_share / place.share)


def _without(nodes: list[PageNode], gone: PageNode) -> list[PageNode]:
    rest = (
        node.with_children(_without(node.children, gone)) if node.children else node
        for node in nodes
        if node is not gone
    )
    return [node for node in rest if node.size]
