"""Layouts written as nested elements, each below the one before, and a generated shop made of them."""

from pageseg.geometry import Block
from pageseg.layout import TEXT
from tests.support.drawn_pages import WIDTH, Drawing

_LINE = 30
GOODS = {
    "kettle": "Copper kettle with whistle",
    "lamp": "Brass storm lamp outdoors",
    "rope": "Hemp mooring rope twisted",
    "chart": "Printed coastal chart laminated",
    "oar": "Ash rowing oar varnished",
}


def stacked(*elements):
    """An element is a text, or `("div#id.class", child, ...)`. None is left out."""
    page = Drawing(_height(("body", *elements)))

    def add(parent, children, top):
        for child in filter(None, children):
            box = (0, top, WIDTH, _height(child))
            if isinstance(child, str):
                page.add(parent, TEXT, box, child)
            else:
                name, *classes = child[0].split(".")
                tag, _, own_id = name.partition("#")
                names = {key: value for key, value in (("id", own_id), ("class", " ".join(classes))) if value}
                add(page.add(parent, tag.upper(), box, **names), child[1:], top + 4)
            top += box[3]

    add(0, elements, 4)
    return page.layout()


def _height(element):
    return _LINE if isinstance(element, str) else 8 + sum(map(_height, filter(None, element[1:])))


def block_at(layout, first, last=None, up=1, label=None):
    """From the element `up` levels above one text to that above another."""

    def element(words):
        node = next(node for node in layout.nodes if words in node.text)
        for _ in range(up):
            node = layout.nodes[node.parent]
        return node

    return Block.from_edges(0, element(first).y, WIDTH, element(last or first).bottom, label)


def shop(name="Oak barrel", price="12.00", clock="09:15", cards=("kettle", "lamp", "rope"), banner=None, **prices):
    related = (("li.card", ("h3", GOODS[each]), ("p.price", prices.get(each, "5.00"))) for each in cards)
    return stacked(
        banner and ("div", ("p", banner)),
        ("div", ("p", "The chandlery is generated for a test")),
        (
            "div",
            (
                "div.product",
                ("h1", name),
                price and ("p.price", price),
                ("p.clock", f"Seen at {clock}"),
                ("p", f"Our {name} is made by hand and lasts for years"),
            ),
            ("ul.related", *related),
        ),
    )
