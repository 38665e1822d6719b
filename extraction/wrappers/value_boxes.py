"""Where the values that a wrapper found stand on their capture's screenshot."""

from collections import Counter
from typing import Any

from selectolax.lexbor import LexborNode

from pageseg.dom.xpath import PathTree
from pageseg.layout import Layout
from pageseg.mining.places import Locator
from pageseg.mining.wrappers import Extraction
from pageseg.mining.wrappers.extraction import Value

_MOST_LEVELS_UP = 3


def value_boxes(extraction: Extraction, layout: Layout | None) -> dict[str, Any]:
    """The shape of its data, with "x y width height" for each value, or "" where it is not drawn."""
    if layout is None or extraction.dom.root is None:
        return extraction.mapped(lambda _value: "")
    nodes: list[LexborNode] = []
    extraction.mapped(lambda value: nodes.append(_holder(value)))
    paths, locator = PathTree(), Locator(layout)
    texts = Counter(
        _squeezed(node.text()) for node in extraction.dom.root.traverse(include_text=True) if node.is_text_node
    )

    def box(node: LexborNode, number: int) -> str:
        xpath, text = paths.xpath(number), node.text()
        if (index := locator.index(xpath, text)) is None:
            return ""
        found = layout.nodes[index]
        # A value that is hidden or cut off must not be outlined on the same words in a menu.
        if found.xpath.replace("/HTML[1]/", "/HTML/") != xpath and texts[_squeezed(text)] > 1:
            return ""
        return f"{found.x} {found.y} {found.width} {found.height}"

    boxes = map(box, nodes, paths.add_nodes(nodes))
    return extraction.mapped(lambda _value: next(boxes))


def _holder(value: Value) -> LexborNode:
    """A value that was joined from pieces, such as a price with raised cents, has the element around them all."""
    node, wanted = value.source, _squeezed(value.text)
    if not node.is_text_node or _squeezed(node.text()) not in wanted:
        return node
    for _level in range(_MOST_LEVELS_UP + 1):
        # The joining may have added a decimal sign.
        if (surplus := len(_squeezed(node.text())) - len(wanted)) >= -1:
            return node if surplus <= 2 * len(wanted) else value.source
        node = node.parent or node
    return value.source


def _squeezed(text: str) -> str:
    return "".join(text.split())
