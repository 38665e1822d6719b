import json
import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pageseg.consensus.comparison import compare
from pageseg.consensus.fitting import fit_to_dom
from pageseg.consensus.fusion import fusion
from pageseg.consensus.majority import majority, score, support, tally
from pageseg.consensus.tree_build import build_tree
from pageseg.consensus.weighted import Crowd, Poll, learn, take_poll, vote
from pageseg.consensus.weighted.choices import Clash, assemble, by_place
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.nesting import depth, down_to, leaves, parents, top_level
from pageseg.rules import Rules, check
from tests.support.shapes import layout_of

HEADER = Block(0, 0, 1000, 100, "header")
SECTION = Block(0, 100, 1000, 900, "section")
GRID = Block(50, 200, 900, 700, "section")
CARDS = [Block(50 + 150 * column, 200 + 175 * row, 140, 165, "item") for row in range(4) for column in range(6)]


def named(crowd):
    return {str(number): blocks for number, blocks in enumerate(crowd)}


def weighted(crowd, **options):
    return vote(take_poll(named(crowd), **options), Crowd()).best


def blocks_of(best):
    return [voted.block for voted in best]


def inset(block, by, label=None):
    return Block(block.x + by, block.y + by, block.width - 2 * by, block.height - 2 * by, label or block.label)


def errors(blocks, granularity=0):
    rules = Rules(1000, 1000, granularity, allow_off_page=True, nested=True)
    return [error.message for error in check(blocks, rules).errors] if blocks else []


def random_tree(chance, box, levels):
    """The blocks inside a box, with near-copies, thin ones and shared edges."""
    if not levels or min(box.width, box.height) < 24:
        return []
    if chance.random() < 0.25:
        parts = [inset(box, chance.randint(2, 10))]
    elif chance.random() < 0.5:
        cut = chance.randint(6, box.width - 6)
        parts = [replace(box, width=cut), replace(box, x=box.x + cut, width=box.width - cut)]
    else:
        cut = chance.randint(6, box.height - 6)
        parts = [replace(box, height=cut), replace(box, y=box.y + cut, height=box.height - cut)]
    parts = [replace(part, label=chance.choice([None, "nav", "item"])) for part in parts]
    return [block for part in parts for block in (part, *random_tree(chance, part, levels - 1))]


def as_drawn(chance, tree):
    """Some of the blocks, with every line of the page moved a little, and in the same order."""
    moved = []
    for lines in ({e for b in tree for e in (b.x, b.right)}, {e for b in tree for e in (b.y, b.bottom)}):
        places = sorted(line + chance.randint(-14, 14) for line in sorted(lines))
        moved.append({line: place + 2 * n for n, (line, place) in enumerate(zip(sorted(lines), places, strict=True))})
    x, y = moved
    return [Block.from_edges(x[b.x], y[b.y], x[b.right], y[b.bottom], b.label) for b in tree if chance.random() < 0.7]


def random_crowd(seed):
    chance = random.Random(seed)
    page = Block(0, 0, chance.choice([150, 1000]), chance.choice([150, 1000]))
    views = [random_tree(chance, page, 4) for _ in range(chance.randint(1, 2))]
    return [as_drawn(chance, chance.choice(views)) for _ in range(chance.randint(2, 6))]


both_methods = pytest.mark.parametrize("method", [majority, weighted])
seeds = st.integers(0, 10**9)
any_blocks = st.builds(Block, *[st.integers(0, 80)] * 2, *[st.integers(1, 120)] * 2)


@both_methods
def test_people_who_disagree_on_depth_agree_on_each_block(method):
    crowd = [[GRID, *CARDS], CARDS, [GRID], [SECTION, GRID, *CARDS]]
    best = method(crowd)
    assert blocks_of(best) == [GRID, *CARDS]
    assert {voted.geometric_score for voted in best} == {3}


@both_methods
def test_children_whose_parent_loses_survive(method):
    assert blocks_of(method([[SECTION, *CARDS], [GRID, *CARDS], CARDS])) == CARDS


@both_methods
def test_a_losing_parent_returns_where_its_children_are_too_many_for_the_top_level(method):
    crowd = [[HEADER, parent, *CARDS] for parent in (SECTION, GRID, GRID, replace(GRID, height=770), inset(GRID, -45))]
    best = method(crowd, granularity=5)
    assert blocks_of(best) == [HEADER, GRID, *CARDS]
    assert [voted.geometric_score for voted in best[:3]] == [5, 2, 5]


@both_methods
def test_a_parent_and_its_near_copy_are_one_vote(method):
    assert blocks_of(method([[HEADER, GRID, inset(GRID, 4)], [HEADER], [HEADER]])) == [HEADER]


@both_methods
def test_padded_boxes_and_their_content_are_not_mixed_up(method):
    crowd = [[inset(GRID, by), inset(GRID, by + 10, "article")] for by in (0, 8)]
    best = method(crowd)
    assert [(voted.block.label, voted.semantic_score) for voted in best] == [("section", 2), ("article", 2)]
    assert parents(blocks_of(best)) == [-1, 0]


@both_methods
@pytest.mark.parametrize(("height", "fitted"), [(200, (120, 300)), (24, (120, 144))])
def test_a_child_that_sticks_out_is_fitted_into_its_parent(method, height, fitted):
    child, lower = Block(0, 100, 400, height, "item"), Block.from_edges(0, 120, 1000, 1000, "section")
    best = method([[SECTION, child], [lower], [lower], [child], [lower, replace(child, y=120)]])
    assert blocks_of(best) == [lower, Block.from_edges(0, fitted[0], 400, fitted[1], "item")]


def test_a_thin_neighbour_is_trimmed_and_not_taken_for_a_child():
    strip, lower = Block(0, 96, 1000, 20, "nav"), Block.from_edges(0, 116, 1000, 1000, "section")
    best = majority([[strip, lower, GRID], [strip], [SECTION], [SECTION], [strip, lower], [SECTION], [strip]])
    assert blocks_of(best) == [Block(0, 96, 1000, 4, "nav"), SECTION]


def test_the_children_of_a_crossed_parent_go_to_the_block_that_took_their_place():
    row, column = Block(0, 0, 900, 300), Block(0, 0, 300, 900)
    corner, foot = Block(10, 10, 100, 100), Block(10, 700, 100, 100)
    tree = build_tree([row, replace(column, height=800), corner, foot], [{}] * 4)
    assert tree == {0: row, 1: Block(0, 300, 300, 500), 2: corner, 3: foot}


@both_methods
def test_people_together_get_no_more_than_12_levels(method):
    rings = [inset(Block(0, 0, 2000, 2000), 50 * level) for level in range(18)]
    crowd = [[ring for level, ring in enumerate(rings) if level % 3 != person] for person in range(3)]
    assert blocks_of(method(crowd)) == rings[:12]
    assert blocks_of(method([rings, rings])) == rings


@both_methods
def test_without_nesting_a_block_inside_another_is_an_overlap(method):
    assert blocks_of(method([[GRID, *CARDS]] * 2, nested=False)) == [GRID]


@both_methods
def test_an_unknown_granularity_is_refused(method):
    with pytest.raises(InputError, match="0 to 10"):
        method([[GRID]], granularity=11)


@both_methods
@given(seeds, st.sampled_from([0, 8, 9, 10]))
def test_the_result_obeys_the_nested_rules(method, seed, granularity):
    crowd = random_crowd(seed)
    best = blocks_of(method(crowd, granularity=granularity))
    assert not errors(best, granularity if max(map(depth, crowd)) > 1 else 0)
    assert all(parent < index for index, parent in enumerate(parents(best)))


@both_methods
@given(st.lists(st.lists(any_blocks, max_size=8), min_size=1, max_size=3))
def test_crossing_blocks_give_a_valid_tree_too(method, crowd):
    assert not errors(blocks_of(method(crowd)))


@both_methods
@given(seeds, st.integers(1, 3))
def test_unanimity_gives_the_tree_back(method, seed, people):
    tree = random_tree(random.Random(seed), Block(0, 0, 600, 400), 5)
    assert blocks_of(method([tree] * people)) == sorted(tree, key=lambda block: (block.y, block.x, -block.area))


@given(seeds)
def test_the_order_of_people_and_blocks_changes_no_tree(seed):
    crowd, chance = random_crowd(seed), random.Random(seed)
    shuffled = [chance.sample(drawn, len(drawn)) for drawn in chance.sample(crowd, len(crowd))]
    assert majority(shuffled, granularity=9) == majority(crowd, granularity=9)
    assert weighted(shuffled, granularity=9) == weighted(crowd, granularity=9)
    assert sorted(map(score, tally(shuffled).votes)) == sorted(map(score, tally(crowd).votes))


@given(seeds)
def test_flat_blocks_give_the_flat_result(seed):
    crowd = [leaves(drawn) for drawn in random_crowd(seed)]
    assert tally(crowd, granularity=9) == tally(crowd, nested=False)
    assert take_poll(named(crowd), granularity=9).to_json() == take_poll(named(crowd), nested=False).to_json()


def test_stacked_near_copies_score_once():
    stack = [inset(GRID, 2 * step) for step in range(8)]
    stacked, _ = tally([stack, stack]).votes
    plain, _ = tally([[GRID], [GRID]]).votes
    assert (score(stacked), support(stacked)) == (score(plain), support(plain)) == (4, 2)


def test_nesting_costs_no_points():
    halves = [Block(0, 0, 300, 20, "nav"), Block(0, 20, 300, 20, "nav")]
    flat = [*halves, GRID]
    nested = [Block(0, 0, 300, 40), *flat, inset(GRID, -5), inset(GRID, 5)]
    assert list(map(support, tally([flat, flat, nested]).votes)) == [12, 12, 12]


def test_more_levels_than_the_others_drew_cost_no_reliability():
    flat = [HEADER, GRID]
    poll = take_poll(named([flat, flat, [*flat, SECTION, *CARDS], [*flat, inset(GRID, 3), inset(GRID, 6)]]))
    crowd = learn([poll] * 5)
    assert len({person.reliability for person in crowd.people.values()}) == 1
    assert vote(poll, crowd).f1_of("2") == 1
    assert blocks_of(vote(poll, crowd).best) == flat


def test_wrong_inner_blocks_do_cost_reliability():
    wrong = [replace(card, x=card.x + 60) for card in CARDS if card.x < 700]
    crowd = learn([take_poll(named([[GRID, *CARDS], [GRID, *CARDS], [GRID, *wrong]]))] * 5)
    assert crowd.person("2").strays > 0.7 > 0.05 > crowd.person("0").strays


def test_levels_beyond_the_reference_cost_no_reliability():
    crowd = learn([take_poll({"flat": [GRID], "deep": [SECTION, GRID, *CARDS]}, reference=[GRID])])
    assert crowd.person("deep").reliability == crowd.person("flat").reliability


@given(seeds)
def test_a_stored_poll_gives_the_same_vote(seed):
    poll = take_poll(named(random_crowd(seed)), granularity=9)
    stored = Poll.from_json(json.loads(json.dumps(poll.to_json())))
    assert vote(stored, learn([stored])) == vote(poll, learn([poll]))


def test_a_comparison_excuses_further_levels_but_not_misdrawn_blocks():
    deeper = compare([SECTION, GRID, *CARDS], [GRID])
    assert (deeper.f1, deeper.extra, len(deeper.spare)) == (1, [], 25)
    misdrawn = compare([GRID, replace(CARDS[0], x=110)], [GRID, CARDS[0]])
    assert (misdrawn.extra, misdrawn.missed, misdrawn.spare) == ([1], [1], [])
    assert compare([GRID, CARDS[0]], [GRID], nested=False).extra == [1]


def test_a_reviewer_picks_a_tree():
    loose = replace(CARDS[0], x=40, width=150)
    assert assemble({"card": loose, "grid": GRID}, nested=True) == [GRID, CARDS[0]]
    for other in (replace(GRID, label="nav"), replace(GRID, y=600, height=600)):
        with pytest.raises(Clash):
            assemble({"grid": GRID, "other": other}, nested=True)
    variants = vote(take_poll(named([[GRID, CARDS[0]], [GRID], [GRID]])), Crowd()).variants
    assert [[each.block for each in place] for place in by_place(variants, nested=True)] == [[GRID], [CARDS[0]]]


def test_fusion_gives_the_top_level_or_the_level_that_it_is_given():
    tree = [HEADER, GRID, *CARDS]
    assert blocks_of(fusion([tree, tree])) == top_level(tree)
    assert blocks_of(fusion([down_to(tree, 2)] * 2)) == [HEADER, *CARDS]


def test_a_tree_that_is_fitted_to_the_dom_stays_one():
    layout = layout_of(*((card.x, card.y, card.width, card.height, 1) for card in CARDS), width=1000, height=1000)
    assert parents(fit_to_dom([GRID, *(inset(card, 3) for card in CARDS)], layout)) == [-1] + [0] * 24
