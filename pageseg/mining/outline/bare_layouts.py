"""Data sets give a page's boxes and its HTML apart. XPaths join them, with no browser."""

from collections import Counter
from dataclasses import replace

from selectolax.lexbor import LexborNode

from pageseg.dom.parser import parse_html
from pageseg.layout import Layout

_ATTRIBUTES = ("id", "class", "role", "href")


def with_texts(layout: Layout, html: str) -> Layout:
    """The layout, with the text and names of each node that the HTML has at its path."""
    tree = _Tree(html)
    nodes = []
    for node in layout.nodes:
        if (found := tree.find(node.xpath)) is None:
            nodes.append(node)
        elif node.is_text:
            nodes.append(replace(node, text=" ".join((found.text_content or "").split())))
        else:
            attributes = found.attributes
            nodes.append(
                replace(node, attributes={name: value for name in _ATTRIBUTES if (value := attributes.get(name))})
            )
    return replace(layout, nodes=tuple(nodes))


class _Tree:
    def __init__(self, html: str) -> None:
        self._root = parse_html(html).root
        self._children: dict[int, dict[str, LexborNode]] = {}

    def find(self, xpath: str) -> LexborNode | None:
        node = self._root
        for step in xpath.lower().split("/")[2:]:
            if node is None:
                break
            node = self._steps_from(node).get(step if step.endswith("]") else f"{step}[1]")
        return node

    def _steps_from(self, node: LexborNode) -> dict[str, LexborNode]:
        if node.mem_id not in self._children:
            steps = self._children[node.mem_id] = {}
            counts: Counter[str] = Counter()
            for child in node.iter(include_text=True):
                name = "text()" if child.tag == "-text" else (child.tag or "").lower()
                counts[name] += 1
                steps[f"{name}[{counts[name]}]"] = child
        return self._children[node.mem_id]
