from dataclasses import replace

from hypothesis import given

from pageseg.segmenters import segment, vips
from tests.support.drawn_pages import WIDTH, Drawing, any_layouts


def paragraphs(*tops):
    page = Drawing(1000)
    for top in tops:
        page.line(0, "P", (0, top, WIDTH, 100), "some words " * 20)
    return page


@given(any_layouts())
def test_coherence_never_falls_down_the_vips_tree(layout):
    tree = vips.block_tree(layout).to_json()
    assert [entry["parent"] for entry in tree].count(-1) == 1
    assert all(1 <= tree[entry["parent"]]["coherence"] <= entry["coherence"] <= 10 for entry in tree[1:])


def test_vips_divides_at_the_widest_gap_first():
    root = vips.block_tree(paragraphs(0, 105, 500, 605).layout())
    assert [(child.box[1], child.box[3]) for child in root.children] == [(0, 205), (500, 705)]


def test_vips_divides_where_the_colour_changes_first():
    layout = paragraphs(0, 110, 220).layout()
    nodes = list(layout.nodes)
    nodes[5] = replace(nodes[5], style={"background-color": "rgb(0, 0, 128)"})
    root = vips.block_tree(replace(layout, nodes=tuple(nodes)))
    assert [(child.box[1], child.box[3]) for child in root.children] == [(0, 210), (220, 320)]


def test_block_o_matic_merges_small_neighbours_and_not_distant_ones():
    page = Drawing(2000)
    for top in (0, 110, 1000):
        page.line(0, "DIV", (0, top, 200, 100), "some words")
    assert [(block.y, block.bottom) for block in segment(page.layout(), "bom", 5)] == [(0, 210), (1000, 1100)]


def test_block_o_matic_labels_by_position():
    labels = [block.label for block in segment(paragraphs(0, 400, 880).layout(), "bom", 5)]
    assert labels == ["header", "article", "footer"]
