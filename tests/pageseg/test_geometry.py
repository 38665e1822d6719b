import pytest
from hypothesis import given
from hypothesis import strategies as st

from pageseg.geometry import Block, coverage
from pageseg.granularity import own_granularity

rectangles = st.builds(Block, *[st.integers(0, 50)] * 2, *[st.integers(1, 50)] * 2, st.sampled_from([None, "nav"]))


@given(rectangles)
def test_a_rectangle_comes_back_from_its_polygons_as_a_rectangle(block):
    assert Block.from_polygons(block.to_polygons(), block.label) == block


@given(rectangles, rectangles)
def test_any_shape_comes_back_from_json_with_its_area(a, b):
    shape = a.to_shape().symmetric_difference(b.to_shape())
    block = Block.from_shape(shape, "ad")
    assert Block.from_json(block.to_json()) == block
    assert block.to_shape().area == shape.area


@given(st.lists(rectangles, max_size=4))
def test_coverage_is_the_share_of_pixels_in_some_block(blocks):
    pixels = {
        (x, y) for block in blocks for x in range(block.x, min(block.right, 60)) for y in range(block.y, block.bottom)
    }
    assert coverage(blocks, 60, 100) == pytest.approx(len(pixels) / 6000)


def test_a_self_crossing_polygon_is_repaired():
    assert Block.from_polygons([[[(0, 0), (10, 10), (10, 0), (0, 10)]]]).to_shape().area == 50


@pytest.mark.parametrize(("share", "level"), [(1, 10), (1 / 2, 10), (0.49, 9), (1 / 44, 5), (1 / 80, 1), (0.012, 0)])
def test_a_blocks_own_granularity_is_the_highest_whose_least_area_it_reaches(share, level):
    assert own_granularity(share * 880_000, 880_000) == level
