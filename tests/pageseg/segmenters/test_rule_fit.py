from hypothesis import given
from hypothesis import strategies as st

from pageseg.geometry import Block
from pageseg.rules import Rules, check
from pageseg.segmenters.rule_fit import fit_to_rules

_PLACES, _SIDES = st.integers(-20, 200).map(lambda n: n / 2), st.integers(0, 240).map(lambda n: n / 2)
_BLOCKS = st.builds(Block, _PLACES, _PLACES, _SIDES, _SIDES, st.sampled_from([None, "nav", "foreign"]))
GRID, CARD = Block(0, 0, 100, 60, "section"), Block(10, 10, 30, 30, "item")


@given(st.lists(_BLOCKS, max_size=25), st.integers(0, 10), st.booleans(), st.booleans(), st.sampled_from([3, 5000]))
def test_any_blocks_become_such_as_can_be_sent(blocks, granularity, nested, strict, most):
    rules = Rules(100, 100, granularity, ["nav"], strict_granularity=strict, nested=nested, most_blocks=most)
    fitted = fit_to_rules(blocks, rules)
    assert not fitted or not check(fitted, rules).errors
    assert set(fit_to_rules(fitted, rules)) == set(fitted)


def test_inner_blocks_stay_only_where_blocks_nest():
    assert fit_to_rules([CARD, GRID], Rules(100, 100, 10, nested=True)) == [GRID, CARD]
    assert fit_to_rules([CARD, GRID], Rules(100, 100, 0)) == [GRID]


def test_the_smaller_of_two_is_trimmed_to_where_most_of_it_lies():
    below, inside = Block(0, 50, 100, 50), Block(10, 30, 30, 35)
    assert fit_to_rules([below, GRID], Rules(100, 100, 0)) == [GRID, Block(0, 60, 100, 40)]
    assert fit_to_rules([inside, GRID], Rules(100, 100, 0, nested=True)) == [GRID, Block(10, 30, 30, 30)]


def test_a_chain_ends_at_the_deepest_level_that_is_allowed():
    chain = [Block(2 * step, 2 * step, 100 - 4 * step, 100 - 4 * step) for step in range(20)]
    assert fit_to_rules(chain, Rules(100, 100, 0, nested=True)) == chain[:12]
