from dataclasses import astuple

from hypothesis import given

from pageseg.geometry import Block
from pageseg.metrics.correspondence import correspondence
from tests.support.shapes import SIDE, layout_of, layouts, segmentations


def row(top, height=100):
    return Block(0, top, 1000, height)


def outcomes(candidate, truth, layout=None, height=1000):
    return astuple(correspondence(candidate, truth, 1000, height, layout))[:5]


def test_each_outcome_is_counted():
    truth = [row(0), row(100, 200), row(300), row(400), row(600)]
    candidate = [Block(5, 5, 990, 99), row(100), row(200), row(300, 200), row(800)]
    assert outcomes(candidate, truth) == (1, 1, 1, 1, 1)
    assert correspondence(candidate, truth, 1000, 1000).score == 3 / 5


def test_equal_blocks_get_no_other_edge():
    assert outcomes([row(0, 200), row(0), row(100)], [row(0, 200)]) == (1, 0, 0, 0, 2)


def test_a_block_that_holds_under_a_tenth_of_the_content_does_not_correspond():
    candidate, truth = [row(0)], [row(0, 200)]
    assert outcomes(candidate, truth, layout_of((0, 0, 9, 9, 6), (0, 150, 9, 9, 54))) == (1, 0, 0, 0, 0)
    assert outcomes(candidate, truth, layout_of((0, 0, 9, 9, 6), (0, 150, 9, 9, 60))) == (0, 0, 0, 1, 1)


def test_a_small_block_on_a_long_page_is_not_inside_its_neighbour():
    assert outcomes([row(300, 50)], [row(0, 300)], height=10_000) == (0, 0, 0, 1, 1)


def test_text_coverage_is_the_share_of_words_in_blocks():
    layout = layout_of((0, 0, 9, 9, 6), (0, 150, 9, 9, 18))
    assert correspondence([row(0)], [row(0)], 1000, 1000, layout).text_coverage == 0.25
    assert correspondence([row(0)], [row(0)], 1000, 1000).text_coverage is None


@given(segmentations(), layouts())
def test_a_segmentation_corresponds_to_itself(blocks, layout):
    count = sum(block.area > 0 for block in blocks)
    assert astuple(correspondence(blocks, blocks[::-1], SIDE, SIDE, layout))[:5] == (count, 0, 0, 0, 0)
