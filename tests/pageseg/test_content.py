from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pageseg.content import Image, Link, block_content, nodes_inside
from pageseg.formats import folder
from pageseg.geometry import Block
from pageseg.layout import TEXT, Layout, Node
from tests.support.data import ROOT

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


def layout_of(*rows):
    """Each row is a tag or a text, a parent, a box, and perhaps more of the node's fields."""
    nodes = []
    for name, parent, box, *fields in rows:
        path = f"{nodes[parent].xpath if parent >= 0 else '/HTML'}/{name}[{len(nodes)}]"
        tag, text = (name, "") if name.isupper() else (TEXT, name)
        nodes.append(Node(*box, tag, path, parent, text, len(text), **dict(*fields)))
    return Layout(1000, 1000, tuple(nodes))


def picked(node):
    return Block(node.x, node.y, node.width, node.height)


TIGHT = layout_of(
    ("BODY", -1, (0, 0, 600, 300)),
    ("H1", 0, (0, 40, 600, 10)),
    ("The ferry", 1, (0, 22, 150, 46)),
    ("A", 1, (160, 22, 140, 46), {"attributes": {"href": "https://example.org/ferry"}}),
    ("returns", 3, (160, 22, 140, 46)),
    ("P", 0, (0, 50, 600, 100)),
    ("Tides", 5, (0, 50, 100, 20)),
)


@pytest.mark.parametrize(
    "block",
    [Block(0, 40, 600, 10), Block.from_polygons([[[(0, 40), (600, 40), (600, 200), (500, 50), (0, 50)]]])],
)
def test_a_tight_heading_keeps_its_text_and_its_link(block):
    content = block_content(TIGHT, block)
    assert (content.text, content.nodes) == ("The ferry returns", (TIGHT.nodes[1].xpath,))
    assert content.links == (Link("https://example.org/ferry", "returns"),)


def test_the_neighbour_that_glyphs_reach_into_does_not_get_them():
    content = block_content(TIGHT, Block(0, 50, 600, 100))
    assert (content.text, content.links) == ("Tides", ())


@pytest.mark.parametrize(("width", "text"), [(51, "Tides"), (50, ""), (20, "")])
def test_a_drawn_block_holds_a_text_with_most_of_its_box(width, text):
    assert block_content(TIGHT, Block(0, 50, width, 30)).text == text


def test_a_link_that_a_block_clips_goes_with_its_text():
    assert [link.text for link in block_content(TIGHT, Block(155, 20, 130, 50)).links] == ["returns"]


def test_text_that_overflows_into_the_next_block_stays_with_its_element():
    layout = layout_of(
        ("BODY", -1, (0, 0, 600, 300)),
        ("DIV", 0, (0, 0, 600, 20)),
        ("partly", 1, (0, 0, 600, 60)),
        ("wholly", 1, (0, 60, 300, 20)),
        ("B", 1, (300, 60, 300, 20)),
        ("bold", 4, (300, 60, 300, 20)),
        ("P", 0, (0, 20, 600, 100)),
    )
    blocks = [picked(layout.nodes[1]), picked(layout.nodes[6])]
    assert [block_content(layout, block, blocks).text for block in blocks] == ["partly wholly bold", ""]
    assert block_content(layout, blocks[1], blocks[1:]).text == "partly wholly bold"


def test_a_picture_does_not_take_the_text_that_flows_around_it():
    layout = layout_of(("P", -1, (0, 0, 600, 220)), ("IMG", 0, (0, 0, 400, 200)), ("Around", 0, (0, 0, 600, 220)))
    assert block_content(layout, picked(layout.nodes[1])).text == ""


def test_a_body_as_tall_as_the_window_does_not_give_the_first_screen_the_whole_page():
    layout = layout_of(
        ("BODY", -1, (0, 0, 600, 300)),
        ("P", 0, (0, 400, 600, 20)),
        ("Below", 1, (0, 400, 50, 20)),
        ("Loose", 0, (0, 500, 50, 20)),
    )
    assert block_content(layout, Block(0, 0, 600, 300)).text == ""


@st.composite
def unruly_layouts(draw):
    """Any box may stick out of its parent's, or miss it."""
    boxes = st.tuples(st.integers(0, 60), st.integers(0, 60), st.integers(1, 40), st.integers(1, 40))
    rows, opened = [("DIV", -1, draw(boxes))], [0]
    for name in draw(st.lists(st.sampled_from(["DIV", "A", "SPAN", "words", "words"]), min_size=1, max_size=12)):
        del opened[draw(st.integers(1, len(opened))) :]
        rows.append((name, opened[-1], draw(boxes)))
        opened += [len(rows) - 1] * name.isupper()
    return layout_of(*rows)


def texts_in(layout, block, others=()):
    return {index for index in nodes_inside(layout, block, others).tolist() if layout.nodes[index].is_text}


@given(unruly_layouts())
def test_a_picked_element_holds_its_texts(layout):
    for index, node in enumerate(layout.nodes):
        if node.is_text:
            assert index in texts_in(layout, picked(layout.nodes[node.parent]))


@given(unruly_layouts(), st.integers(1, 99), st.integers(1, 99), st.booleans())
def test_blocks_that_do_not_overlap_share_no_text(layout, x, y, slanted):
    blocks = [Block(0, 0, x, y), Block(x, 0, 100 - x, y), Block(0, y, 100, 100 - y)]
    if slanted:
        corners = [[(0, 0), (x, 0), (y, 100), (0, 100)], [(x, 0), (100, 0), (100, 100), (y, 100)]]
        blocks = [Block.from_polygons([[ring]]) for ring in corners]
    for one, other in combinations(blocks, 2):
        assert not texts_in(layout, one, blocks) & texts_in(layout, other, blocks)


@given(unruly_layouts(), st.integers(0, 50), st.integers(0, 50), st.integers(1, 60), st.integers(1, 60))
def test_a_polygon_holds_what_the_same_rectangle_holds(layout, x, y, width, height):
    block = Block(x, y, width, height)
    polygon = replace(block, polygons=block.to_polygons())
    assert nodes_inside(layout, polygon).tolist() == nodes_inside(layout, block).tolist()


def test_each_heading_of_the_demo_holds_its_own_text_alone():
    headings = 0
    for path in (ROOT / "mob/demo/captures").iterdir():
        layout = folder.read(path).layout
        for heading in (node for node in layout.nodes if node.tag in ("H1", "H2", "H3")):
            own = [node.text for node in layout.nodes if node.text and node.xpath.startswith(f"{heading.xpath}/")]
            assert block_content(layout, picked(heading)).text == " ".join(own) != ""
            headings += 1
    assert headings >= 42
