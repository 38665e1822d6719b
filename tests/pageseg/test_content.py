from dataclasses import replace

from pageseg.content import Image, Link, block_content
from pageseg.geometry import Block
from pageseg.layout import TEXT, Layout, Node

NODES = (
    Node(0, 0, 100, 200, "BODY", "/BODY", -1),
    Node(0, 0, 100, 100, "DIV", "/BODY/DIV", 0),
    Node(0, 0, 50, 20, "A", "/BODY/DIV/A", 1, attributes={"href": "https://example.org/a"}),
    Node(0, 0, 50, 20, TEXT, "/BODY/DIV/A/text()", 2, "Read on", 7),
    Node(0, 50, 50, 50, "IMG", "/BODY/DIV/IMG", 1, attributes={"src": "https://example.org/i.png", "alt": "A map"}),
    Node(0, 150, 100, 20, TEXT, "/BODY/text()", 0, "Goodbye", 7),
)
LAYOUT = Layout(100, 200, NODES)


def test_a_block_holds_what_lies_inside_it():
    content = block_content(LAYOUT, Block(0, 0, 100, 100))
    assert (content.text, content.nodes, content.elements) == ("Read on", ("/BODY/DIV",), 3)
    assert content.links == (Link("https://example.org/a", "Read on"),)
    assert content.images == (Image("https://example.org/i.png", "A map"),)


def test_a_polygon_leaves_out_what_only_its_bounds_hold():
    parts = [*Block(0, 0, 100, 30).to_polygons(), *Block(0, 140, 100, 60).to_polygons()]
    content = block_content(LAYOUT, Block.from_polygons(parts))
    assert (content.text, content.images) == ("Read on Goodbye", ())


def test_the_hash_follows_content_and_not_position():
    moved = Layout(100, 900, tuple(replace(node, y=node.y + 500) for node in NODES))
    top = block_content(LAYOUT, Block(0, 0, 100, 100)).hash
    assert (
        top == block_content(moved, Block(0, 500, 100, 100)).hash != block_content(LAYOUT, Block(0, 0, 100, 200)).hash
    )
