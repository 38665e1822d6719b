"""Where an extracted value stands: its path in the DOM, and its box in a layout."""

from collections import defaultdict
from collections.abc import Iterable

from selectolax.lexbor import LexborNode

from pageseg.geometry import Rect
from pageseg.layout import Layout, Node


def xpath_of(node: LexborNode) -> str:
    """The path of an element or text node, spelled as layouts spell it."""
    steps = []
    current: LexborNode | None = node
    while current is not None and current.tag not in ("html", "-document"):
        position, sibling = 1, current.prev
        while sibling is not None:
            position += sibling.tag_id == current.tag_id
            sibling = sibling.prev
        steps.append(f"{'text()' if current.is_text_node else (current.tag or '').upper()}[{position}]")
        current = current.parent
    return "/".join(["/HTML", *reversed(steps)])


def _squeezed(text: str) -> str:
    return "".join(text.split())


class Locator:
    """Finds the boxes of DOM nodes in a layout, even where scripts moved them after the HTML was saved."""

    def __init__(self, layout: Layout) -> None:
        self._by_path = {node.xpath: node for node in layout.nodes}
        self._by_text: defaultdict[str, list[Node]] = defaultdict(list)
        for node in layout.nodes:
            if node.text:
                self._by_text[_squeezed(node.text)].append(node)

    def box(self, xpath: str, text: str) -> Rect | None:
        """None for what is not rendered. `text` is the node's whole text."""
        text = _squeezed(text)
        node = self._by_path.get(xpath)
        if node is None or (node.text and _squeezed(node.text) != text):
            alike = self._by_text.get(text, [])
            node = alike[0] if len(alike) == 1 else None
        return node and Rect(node.x, node.y, node.width, node.height)

    def boxes(self, nodes: Iterable[LexborNode]) -> list[Rect]:
        return [box for node in nodes if (box := self.box(xpath_of(node), node.text()))]
