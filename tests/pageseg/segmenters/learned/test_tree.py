"""What holds for the labelled tree of any page."""

from itertools import pairwise

import pytest
from hypothesis import given, settings

from pageseg.content import holders
from pageseg.formats import folder
from pageseg.geometry import edges_of
from pageseg.granularity import GRANULARITIES
from pageseg.rules import Rules, check
from pageseg.segmenters import segment, segment_tree
from tests.support.drawn_pages import any_layouts, demo_page, news_page


def is_within(inner, outer):
    return outer.x <= inner.x and outer.y <= inner.y and inner.right <= outer.right and inner.bottom <= outer.bottom


def assert_sound(layout):
    tree = segment_tree(layout)
    blocks, cuts = [node.block for node in tree], [tree.cut(granularity) for granularity in GRANULARITIES]
    assert all(is_within(node.block, blocks[node.parent]) for node in tree.nodes[1:])
    inner = {node.parent for node in tree}
    assert cuts[0] == [block for position, block in enumerate(blocks) if position not in inner]
    for finer, coarser in pairwise(cuts):
        assert all(any(is_within(block, outer) for outer in coarser) for block in finer)
    edges = layout.edges.clip(0, [layout.width, layout.height] * 2)
    texts = edges[(layout.characters > 0) & ((edges[:, 2:] - edges[:, :2]).min(axis=1) > 1)]
    middles = (texts[:, None, :2] + texts[:, None, 2:]) / 2
    for granularity, cut in enumerate(cuts):
        assert not check(cut, Rules(layout.width, layout.height, granularity)).errors
        boxes = edges_of(cut)
        assert ((middles >= boxes[:, :2]) & (middles <= boxes[:, 2:])).all(axis=2).any(axis=1).all()
    return tree


@settings(max_examples=150)
@given(any_layouts())
def test_each_granularity_is_a_cut_that_holds_every_text(layout):
    assert_sound(layout)


@pytest.mark.parametrize("name", ["ledger-front-1", "shop", "kitchen"])
def test_a_captured_page_has_every_text_in_a_leaf_and_its_cuts_are_its_segmentations(name):
    layout = demo_page(name).layout
    tree = assert_sound(layout)
    assert (holders(layout, tree.cut(0))[layout.characters > 0] >= 0).all()
    assert all(set(segment(layout, "mob", level)) == set(tree.cut(level)) for level in (8, 3, 0))


def test_the_blocks_below_a_granularity_are_a_nested_segmentation():
    layout = news_page()[0]
    tree = segment_tree(layout)
    assert set(tree.cut(8)) | set(tree.cut(0)) <= set(tree.below(8))
    assert not check(tree.below(8), Rules(layout.width, layout.height, 8, nested=True)).errors


def test_the_volunteers_pages_give_sound_trees(shared_data):
    for page in sorted((shared_data / "segmentation").glob("*/nodes.csv"))[::8]:
        assert len(assert_sound(folder.read(page.parent).layout).cut(3)) > 3
