from hypothesis import given
from hypothesis import strategies as st

from pageseg import Block, LabelledTree, Layout, Rules, TreeBlock, check
from pageseg.segmenters.conformance import conform_nested

PAGE = Layout(1000, 1000, ())


def chain(*blocks):
    """Each is the child of the one before it, and the first is the cut."""
    return LabelledTree(tuple(TreeBlock(block, n - 1, range(0 if n else 11)) for n, block in enumerate(blocks)))


def test_the_deepest_blocks_go_first():
    blocks = [Block(0, 0, side, side) for side in range(1000, 0, -50)]
    assert conform_nested(chain(*blocks), PAGE, 10) == tuple(blocks[:12])
    assert conform_nested(chain(*blocks), PAGE, 10, most=3) == tuple(blocks[:3])


def test_a_block_that_fills_its_parent_goes_and_its_children_stay():
    outer, twin, inner = Block(0, 0, 500, 500, "section"), Block(0, 0, 500, 499.5, "nav"), Block(9, 9, 50, 50, "item")
    assert conform_nested(chain(outer, twin, inner), PAGE, 10) == (outer, inner)


@given(st.lists(st.builds(Block, *[st.integers(-2, 12).map(lambda n: n * 100)] * 4), min_size=1, max_size=20))
def test_any_tree_can_be_stored(blocks):
    rules = Rules(1000, 1000, 10, allow_overlap=True, nested=True)
    assert check(conform_nested(chain(*blocks), PAGE, 10), rules).errors == ()
