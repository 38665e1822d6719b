import itertools
import random

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from pageseg.consensus import fusion as fusion_module
from pageseg.consensus import linkage
from pageseg.consensus.fusion import fusion
from pageseg.geometry import Block
from pageseg.metrics import bcubed
from pageseg.metrics.page_files import read_page_files
from tests.support.shapes import golden_cases, layout_of, segmentations, triangles, union

GRID = [Block(20 + 300 * column, 20 + 400 * row, 300, 400, "section") for row in range(3) for column in range(3)]


def blocks_of(voted):
    return [result.block for result in voted]


def unsteady(count):
    """People who all mean GRID, and miss each edge by up to 8 px."""
    generator = random.Random(1)
    return [
        [
            Block.from_edges(*(edge + generator.randint(-8, 8) for edge in (b.x, b.y, b.right, b.bottom)), b.label)
            for b in GRID
        ]
        for _ in range(count)
    ]


@pytest.mark.parametrize("keep_crumbs", [True, False])
def test_every_golden_fusion_matches_with_the_defaults(shared_data, keep_crumbs):
    for files, case in golden_cases(shared_data, "fusion"):
        fused = blocks_of(fusion([files.blocks(name) for name in case["segmentations"]], keep_crumbs=keep_crumbs))
        expected = read_page_files(files.path.with_name("fused.json")).blocks()
        assert union(fused).equals(union(expected))
        assert bcubed(fused, expected)["pixels"].f1 >= 0.98


def test_the_published_ground_truth_follows_from_the_drawings(shared_data):
    files = read_page_files(shared_data / "crowd/webis-000000/annotations.json")
    fused = blocks_of(fusion(list(files.page.segmentations.values()), files.layout()))
    published = read_page_files(files.path.with_name("ground-truth.json")).blocks()
    assert bcubed(fused, published)["pixels"].f1 >= 0.98


@given(st.lists(segmentations(), max_size=5))
def test_the_blocks_tile_what_most_people_cover(people):
    x, y = np.mgrid[-1:17, -1:17] + 0.5
    covers = sum(shapely.contains_xy(union(blocks), x, y) for blocks in people)
    fused = sum(shapely.contains_xy(voted.block.to_shape(), x, y) for voted in fusion(people))
    assert np.all(fused == (covers > len(people) / 2))


@given(st.lists(segmentations() | st.lists(triangles(), max_size=2), max_size=4), st.randoms())
def test_order_changes_nothing(people, generator):
    shuffled = [generator.sample(blocks, len(blocks)) for blocks in generator.sample(people, len(people))]
    assert fusion(shuffled) == fusion(people)


@given(st.integers(0, 1000))
def test_linkage_merges_the_closest_pair_first(seed):
    generator = np.random.RandomState(seed)
    distances, areas = np.triu(generator.rand(8, 8), 1), generator.rand(8) + 0.01
    distances += distances.T
    groups = [[n] for n in range(8)]

    def distance(pair):
        return np.average(distances[np.ix_(*pair)], weights=np.outer(areas[pair[0]], areas[pair[1]]))

    while len(groups) > 1 and distance(pair := min(itertools.combinations(groups, 2), key=distance)) <= 0.5:
        groups = [group for group in groups if group not in pair] + [sorted(pair[0] + pair[1])]
    found = linkage._link(distances.copy(), areas, 0.5)
    assert sorted(np.flatnonzero(found == group).tolist() for group in set(found)) == sorted(groups)


def test_labels_go_by_vote_and_ties_by_alphabet():
    [voted] = fusion([[Block(0, 0, 9, 9, label)] for label in ("nav", "header", None, "nav", "header")])
    assert (voted.block.label, voted.geometric_score, voted.semantic_score) == ("header", 5, 2)


def test_a_nested_block_does_not_give_its_author_a_second_vote():
    [voted] = fusion([[Block(0, 0, 9, 9, "nav"), Block(0, 0, 20, 20, "ad")], [Block(0, 0, 9, 9, "nav")]])
    assert (voted.block, voted.geometric_score, voted.semantic_score) == (Block(0, 0, 9, 9, "nav"), 2, 2)


def test_blocks_are_fitted_to_the_nodes_where_there_are_any():
    people = [[Block(0, 0, 8, 8)], [Block(1, 1, 9, 6)]]
    assert blocks_of(fusion(people, layout_of((2, 2, 4, 4, 1)))) == [Block(2, 2, 4, 4)]
    assert blocks_of(fusion(people, layout_of())) == [Block(1, 1, 7, 6)]


def test_content_that_is_most_of_the_body_does_not_swallow_the_header_and_the_footer():
    drawn = [Block(0, 0, 100, 10, "header"), Block(0, 10, 100, 80, "article"), Block(0, 90, 100, 10, "footer")]
    layout = layout_of((0, 0, 100, 100, 0), (0, 0, 100, 10, 1), (0, 10, 100, 80, 1), (0, 90, 100, 10, 1))
    assert blocks_of(fusion([drawn] * 3, layout)) == drawn
    freehand = [drawn[0], Block(0, 12, 100, 77, "article"), drawn[2]]
    assert blocks_of(fusion([freehand] * 3, layout)) == drawn
    # Where nothing else was drawn in it, the block still snaps to the larger node.
    assert blocks_of(fusion([drawn[1:2]] * 3, layout)) == [Block(0, 0, 100, 100, "article")]


@pytest.mark.parametrize("column", [[(0, 50, 80, 50)], [(0, 50, 80, 20), (0, 70, 80, 30)]], ids=["element", "run"])
def test_a_picked_column_does_not_swallow_the_sidebar_in_its_wrapper(column):
    boxes = [(0, 0, 100, 50), (0, 50, 80, 50), (80, 50, 20, 50)]
    layout = layout_of((0, 50, 100, 50, 0), *((*box, 1) for box in (boxes[0], *column, boxes[2])))
    drawn = [Block(*box) for box in boxes]
    assert blocks_of(fusion([drawn] * 3, layout)) == drawn


def test_one_person_s_blocks_come_back_however_many(monkeypatch):
    monkeypatch.setattr(linkage, "EXACT_REGIONS", 4)
    assert blocks_of(fusion([GRID])) == GRID


@pytest.mark.parametrize("most_regions", [200_000, 2_000])
def test_a_crowd_gives_the_blocks_that_it_means(monkeypatch, most_regions):
    monkeypatch.setattr(fusion_module, "MOST_REGIONS", most_regions)
    fused = fusion(unsteady(101))
    assert [voted.semantic_score for voted in fused] == [101] * len(GRID)
    assert bcubed(blocks_of(fused), GRID)["pixels"].f1 > 0.97
