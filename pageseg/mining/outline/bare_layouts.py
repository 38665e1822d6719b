"""Data sets give a page's boxes and its HTML apart. XPaths join them, with no browser."""

from dataclasses import replace

from pageseg.dom.document import Document
from pageseg.dom.xpath import NodeFinder
from pageseg.layout import Layout

_ATTRIBUTES = ("id", "class", "role", "href")


def with_texts(layout: Layout, html: str) -> Layout:
    """The layout, with the text and names of each node that the HTML has at its path."""
    finder = NodeFinder(Document(html))
    nodes = []
    for node in layout.nodes:
        if (found := finder.find(node.xpath)) is None:
            nodes.append(node)
        elif node.is_text:
            nodes.append(replace(node, text=" ".join((found.text_content or "").split())))
        else:
            attributes = found.attributes
            nodes.append(
                replace(node, attributes={name: value for name in _ATTRIBUTES if (value := attributes.get(name))})
            )
    return replace(layout, nodes=tuple(nodes))
