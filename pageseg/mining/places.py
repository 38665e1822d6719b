"""Where an extracted value stands: its path in the DOM, and its box in a layout."""

from collections import defaultdict
from collections.abc import Iterable

from selectolax.lexbor import LexborNode

from pageseg.dom.xpath import xpath_of
from pageseg.geometry import Rect
from pageseg.layout import Layout


def _squeezed(text: str) -> str:
    return "".join(text.split())


class Locator:
    """Finds the boxes of DOM nodes in a layout, even where scripts moved them after the HTML was saved."""

    def __init__(self, layout: Layout) -> None:
        self._nodes = layout.nodes
        self._by_path = {node.xpath.replace("/HTML[1]/", "/HTML/"): index for index, node in enumerate(layout.nodes)}
        self._by_text: defaultdict[str, list[int]] = defaultdict(list)
        for index, node in enumerate(layout.nodes):
            if node.text:
                self._by_text[_squeezed(node.text)].append(index)

    def boxes(self, nodes: Iterable[LexborNode]) -> list[Rect]:
        return [self._nodes[index] for index in self.indices(nodes)]

    def indices(self, nodes: Iterable[LexborNode]) -> list[int]:
        """In the layout, of those that are rendered."""
        return [index for node in nodes if (index := self.index(xpath_of(node), node.text())) is not None]

    def index(self, xpath: str, text: str) -> int | None:
        """In the layout, of the DOM's node that has this path and text."""
        text = _squeezed(text)
        index = self._by_path.get(xpath)
        if index is None or (self._nodes[index].text and _squeezed(self._nodes[index].text) != text):
            alike = self._by_text.get(text, [])
            return alike[0] if len(alike) == 1 else None
        return index
