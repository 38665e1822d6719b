"""Layouts of one fluid page, as windows of different widths would give them."""

from pageseg.geometry import Block
from pageseg.layout import Layout, Node


def tree_layout(width, height, *children):
    """From `("TAG#id", x, y, width, height, *children)` under a body."""
    nodes = []

    def add(node, parent, path):
        name, x, y, node_width, node_height, *below = node
        tag, _, identifier = name.partition("#")
        index = len(nodes)
        attributes = {"id": identifier} if identifier else {}
        nodes.append(Node(x, y, node_width, node_height, tag, f"{path}/{tag}[{index}]", parent, attributes=attributes))
        for child in below:
            add(child, index, nodes[index].xpath)

    add(("BODY", 0, 0, width, height, *children), -1, "/HTML")
    return Layout(width, height, tuple(nodes))


def fluid_layout(width, banner=0, paragraphs=4):
    """`banner` is the height of an advert that only some visitors get, above everything."""
    column, line, top = width * 3 // 4, 240_000 // width, banner + 100
    text = [("P", 20, top + 20 + number * line, column - 40, line - 10) for number in range(paragraphs)]
    depth = max(400, paragraphs * line + 40)
    return tree_layout(
        width,
        top + depth + 80,
        *([("DIV#banner", 0, 0, 728, banner)] if banner else []),
        ("HEADER", 0, banner, width, 100, ("H1", 20, banner + 20, 300, 60)),
        (
            *("MAIN", 0, top, width, depth),
            ("ARTICLE", 0, top, column, depth, *text),
            ("ASIDE", column, top, width - column, depth, ("IMG", column + 10, top + 10, 200, 300)),
        ),
        ("FOOTER", 0, top + depth, width, 80),
    )


def blocks_on(layout, *tags):
    """Labelled with their tags."""
    first = {node.tag: node for node in reversed(layout.nodes)}
    return tuple(Block(first[tag].x, first[tag].y, first[tag].width, first[tag].height, tag.lower()) for tag in tags)


def redesigned_layout(width):
    cards = [
        ("SECTION", 0, 100 + number * 200, width, 200, ("H3", 0, 100 + number * 200, 400, 40)) for number in range(4)
    ]
    return tree_layout(width, 900, ("HEADER", 0, 0, width, 100), ("DIV#cards", 0, 100, width, 800, *cards))
