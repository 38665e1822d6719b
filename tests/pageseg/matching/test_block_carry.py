from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.matching.block_carry import carry_over
from pageseg.matching.structure import pair_nodes
from pageseg.rules import Rules, check
from tests.support.fluid_layouts import blocks_on, fluid_layout, redesigned_layout, tree_layout

PARTS = ("HEADER", "ARTICLE", "ASIDE", "FOOTER")
widths = st.integers(900, 2600)
layouts = st.builds(fluid_layout, widths, st.sampled_from([0, 90]))
boxes = st.builds(Block, st.integers(0, 500), st.integers(0, 300), st.integers(1, 400), st.integers(1, 250))


@given(layouts, layouts, st.lists(st.sampled_from(PARTS), min_size=1, unique=True))
def test_blocks_on_elements_land_on_the_same_elements(source, target, tags):
    assert carry_over(blocks_on(source, *tags), source, target) == blocks_on(target, *tags)


@given(layouts, boxes)
def test_on_an_identical_layout_a_block_stays_within_a_pixel(layout, block):
    (carried,) = carry_over([block], layout, layout)
    assert all(abs(getattr(carried, side) - getattr(block, side)) <= 1 for side in ("x", "y", "right", "bottom"))


@given(layouts, layouts, st.lists(boxes, min_size=1, max_size=3))
def test_what_is_carried_meets_the_rules(source, target, blocks):
    if carried := carry_over(blocks, source, target):
        assert len(carried) == len(blocks)
        assert not check(carried, Rules(target.width, target.height, 0, nested=True)).errors


@given(layouts, layouts)
def test_similarity_is_symmetric(a, b):
    assert pair_nodes(a, b).similarity == pair_nodes(b, a).similarity


@given(widths, widths)
def test_a_redesign_is_another_structure(before, after):
    source = fluid_layout(before)
    assert carry_over(blocks_on(source, "HEADER"), source, redesigned_layout(after)) is None


def test_a_drawn_block_keeps_its_margins_around_what_it_holds():
    # Around the first two paragraphs, with 5 px to spare.
    carried = carry_over([Block(15, 115, 870, 400)], fluid_layout(1200), fluid_layout(2400))
    assert carried == (Block(15, 115, 1770, 200),)


def test_a_part_of_a_picture_moves_with_it():
    assert carry_over([Block(920, 120, 50, 50)], fluid_layout(1200), fluid_layout(2400)) == (Block(1820, 120, 50, 50),)


def test_a_block_on_what_the_other_capture_lacks_is_not_carried():
    source = fluid_layout(1200, banner=90)
    assert carry_over(blocks_on(source, "DIV", "HEADER"), source, fluid_layout(1200)) is None


def test_columns_that_changed_sides_are_a_redesign():
    def page(article_x, aside_x):
        return tree_layout(1000, 900, ("ARTICLE", article_x, 0, 700, 900), ("ASIDE", aside_x, 0, 300, 900))

    assert not pair_nodes(page(0, 700), page(300, 0)).is_same_structure


def test_an_empty_layout_matches_nothing():
    empty = Layout(1200, 900, ())
    assert carry_over([Block(0, 0, 10, 10)], empty, empty) is None
    assert carry_over([Block(0, 0, 10, 10)], fluid_layout(1200), replace(empty, width=1300)) is None


def test_nested_blocks_are_carried_with_their_nesting():
    def page(width):
        cards = [("DIV", left, 100, width // 2, 300) for left in (0, width // 2)]
        return tree_layout(width, 900, ("MAIN", 0, 0, width, 900, *cards))

    def tree(width):
        return Block(0, 0, width, 900, "section"), *(Block(x, 100, width // 2, 300, "item") for x in (0, width // 2))

    assert carry_over(tree(1000), page(1000), page(1400)) == tree(1400)
    assert carry_over([Block(0, 0, 600, 500), Block(500, 100, 500, 300)], page(1000), page(1400)) is None
