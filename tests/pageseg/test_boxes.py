import shapely
from hypothesis import given
from hypothesis import strategies as st

from pageseg.boxes import area, areas, enclosing, shared_areas
from pageseg.geometry import edges_of
from tests.support.shapes import rectangles, union

some_rectangles = st.lists(rectangles(), min_size=1, max_size=5)


@given(some_rectangles)
def test_areas_and_the_box_around_are_those_of_the_shapes(blocks):
    edges, expected = edges_of(blocks), [block.to_shape().area for block in blocks]
    assert areas(edges).tolist() == [area(box) for box in edges] == expected
    assert enclosing(edges) == union(blocks).bounds


@given(some_rectangles, some_rectangles)
def test_each_box_shares_with_each_other_what_their_shapes_share(ours, theirs):
    expected = [[shapely.intersection(a.to_shape(), b.to_shape()).area for b in theirs] for a in ours]
    assert shared_areas(edges_of(ours)[:, None], edges_of(theirs)).tolist() == expected


def test_a_box_that_was_clipped_inside_out_has_no_area():
    assert area([30, 30, 10, 10]) == 0
