import random

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from pageseg.consensus.majority import majority, score, support, tally
from pageseg.consensus.similar_blocks import group_blocks
from pageseg.geometry import Block, hausdorff

HEADER = Block(0, 0, 1000, 200, "header")
BODY = Block(0, 200, 1000, 800, "article")

blocks = st.builds(
    Block,
    *[st.integers(0, 80)] * 2,
    *[st.integers(1, 80)] * 2,
    st.sampled_from([None, "nav", "ad"]),
)
crowds = st.lists(st.lists(blocks, max_size=5), min_size=1, max_size=6)


def best_blocks(segmentations):
    return [voted.block for voted in majority(segmentations)]


def test_three_of_four_is_a_majority_and_two_of_four_is_not():
    assert best_blocks([[HEADER, BODY], [HEADER, BODY], [HEADER], [Block(0, 5000, 10, 10)]]) == [HEADER]


def test_every_block_stays_when_each_is_missing_from_a_few_of_19():
    page = [Block(0, 100 * row, 1000, 100, "section") for row in range(20)]
    crowd = [[block for row, block in enumerate(page) if (row + person) % 19 >= 3] for person in range(19)]
    assert best_blocks(crowd) == page


def test_two_close_blocks_of_one_person_are_one_vote():
    twins = [Block(0, 0, 10, 10), Block(12, 0, 10, 10)]
    assert best_blocks([twins, [BODY], [BODY]]) == [BODY]


def test_each_edge_is_the_lower_median():
    drawn = [Block.from_edges(left, 0, right, 100) for left, right in [(0, 508), (4, 500), (8, 512), (12, 504)]]
    assert best_blocks([[block] for block in drawn]) == [Block.from_edges(4, 0, 504, 100)]


@pytest.mark.parametrize(
    ("labels", "winner", "votes"),
    [
        (["nav", "ad", "nav"], "nav", 2),
        (["nav", "ad"], "ad", 1),
        ([None, None, "nav"], "nav", 1),
        ([None] * 2, None, 0),
    ],
)
def test_the_most_voted_label_wins_and_ties_go_alphabetically(labels, winner, votes):
    (voted,) = majority([[Block(0, 0, 100, 100, label)] for label in labels])
    assert (voted.block.label, voted.geometric_score, voted.semantic_score) == (winner, len(labels), votes)


@pytest.mark.parametrize(("shift", "kept"), [((30, 0), 1), ((31, 0), 0), ((18, 24), 1), ((22, 22), 0)])
def test_similar_means_a_hausdorff_distance_of_at_most_30(shift, kept):
    assert len(majority([[Block(0, 0, 500, 500)], [Block(*shift, 500, 500)]])) == kept


def test_the_less_supported_of_two_overlapping_blocks_is_trimmed():
    lower = Block(0, 150, 1000, 850, "article")
    assert best_blocks([[HEADER, lower], [HEADER, lower], [HEADER]]) == [HEADER, BODY]


def test_scores_count_everybody_and_support_only_the_others():
    unlabelled = Block(0, 200, 1000, 800)
    first, second = tally([[HEADER, BODY], [HEADER, unlabelled]]).votes
    assert (first, second) == (((2, 2), (2, 1)), ((2, 2), (2, 0)))
    assert (score(first), support(first), score(second), support(second)) == (7, 3, 6, 3)
    assert support(tally([[HEADER, BODY]]).votes[0]) == 0


def test_nobody_gives_nothing():
    assert majority([]) == majority([[], []]) == ()


@given(blocks, blocks)
def test_the_closed_form_is_the_distance_between_the_filled_rectangles(a, b):
    def farthest_corner(source, target):
        return max(shapely.Point(corner).distance(target.to_shape()) for corner in source.to_polygons()[0][0])

    assert hausdorff(a, b) == pytest.approx(max(farthest_corner(a, b), farthest_corner(b, a)))


@given(crowds, st.integers())
def test_the_order_of_people_and_blocks_changes_nothing(crowd, seed):
    shuffle = random.Random(seed)
    shuffled = [shuffle.sample(drawn, len(drawn)) for drawn in shuffle.sample(crowd, len(crowd))]
    assert majority(shuffled) == majority(crowd)


@given(crowds)
def test_best_blocks_have_a_majority_and_never_overlap(crowd):
    best = majority(crowd)
    assert all(len(crowd) / 2 < voted.geometric_score <= len(crowd) for voted in best)
    shapes = [voted.block.to_shape() for voted in best]
    assert shapely.union_all(shapes).area == sum(shape.area for shape in shapes)


def groups_by_the_definition(crowd):
    def edges(member):
        block = crowd[member[0]][member[1]]
        return block.x, block.y, block.right, block.bottom

    def distance(a, b):
        return hausdorff(crowd[a[0]][a[1]], crowd[b[0]][b[1]])

    def proposal(seed):
        others = ([other for other in free if other[0] == person] for person in range(len(crowd)) if person != seed[0])
        nearest = [min(own, key=lambda other: distance(seed, other)) for own in others if own]
        group = [seed] + [other for other in nearest if distance(seed, other) <= 30]
        return -len(group), round(sum(distance(seed, other) for other in group), 6), edges(seed), group

    free = {(person, index) for person, drawn in enumerate(crowd) for index in range(len(drawn))}
    while free:
        group = min(map(proposal, free))[3]
        free -= set(group)
        yield group


@pytest.mark.parametrize("seed", range(25))
def test_grouping_equals_the_definition(seed):
    chance = random.Random(seed)
    crowd = [[Block(*(chance.uniform(1, 70) for _ in range(4))) for _ in range(5)] for _ in range(6)]
    assert sorted(map(sorted, group_blocks(crowd))) == sorted(map(sorted, groups_by_the_definition(crowd)))


@pytest.mark.parametrize("seed", range(5))
def test_grouping_equals_the_definition_along_a_chain_of_similar_blocks(seed):
    chance = random.Random(seed)

    def near(step):
        return Block(20 * step + chance.uniform(0, 15), 12 * step + chance.uniform(0, 15), 18, 18)

    crowd = [[near(step) for step in range(20)] for _ in range(3)]
    assert sorted(map(sorted, group_blocks(crowd))) == sorted(map(sorted, groups_by_the_definition(crowd)))
