import random
from collections import Counter
from dataclasses import replace

import pytest

from pageseg.formats.tile_join import join_tiles
from pageseg.formats.tiles import tiles_of
from pageseg.geometry import Block
from tests.support.block_trees import random_tree

FIRST, SECOND, THIRD = tiles_of(2100, 800)


def cut(blocks, tile):
    pieces = ((each, max(each.y, tile.top), min(each.bottom, tile.bottom)) for each in blocks)
    return [replace(each, y=top, height=bottom - top) for each, top, bottom in pieces if top < bottom]


@pytest.mark.parametrize("seed", range(4))
def test_a_perfect_detector_on_tiles_gives_the_page_s_own_blocks(seed):
    chance = random.Random(seed)
    for _ in range(25):
        height = chance.randint(900, 4000)
        blocks = random_tree(chance, (0, 0, 1000, height), 3)
        found = {}
        for tile in tiles_of(height, chance.choice([256, 500, 800])):
            pieces = [replace(each, confidence=chance.uniform(0.3, 1)) for each in cut(blocks, tile)]
            found[tile] = chance.sample(pieces, len(pieces))
        assert Counter(replace(each, confidence=None) for each in join_tiles(found)) == Counter(blocks)


def piece(top, bottom, confidence=0.9, left=0, right=500, label="nav"):
    return Block(left, top, right - left, bottom - top, label, None, confidence)


def test_pieces_that_differ_by_a_few_pixels_join_over_three_tiles():
    found = {FIRST: [piece(90, 798, 0.7, 3)], SECOND: [piece(702, 1500, 0.8)], THIRD: [piece(1401, 1600, 0.4, 9, 490)]}
    assert join_tiles(found) == [piece(90, 1600, 0.8)]


def test_a_block_that_both_tiles_show_whole_counts_once():
    assert len(join_tiles({FIRST: [piece(720, 770)], SECOND: [piece(722, 769, 0.6, 2)]})) == 1


@pytest.mark.parametrize(
    ("upper", "lower"),
    [
        (piece(0, 800), piece(700, 900, label="ad")),
        (piece(0, 750), piece(750, 900)),
        (piece(0, 800), piece(700, 900, right=200)),
        (piece(0, 800), piece(702, 1500, 0.001)),
    ],
)
def test_other_labels_neighbours_and_faint_guesses_stay_apart(upper, lower):
    assert join_tiles({FIRST: [upper], SECOND: [lower]}) == [upper, lower]


def test_a_tile_with_no_results_ends_a_block():
    assert len(join_tiles({FIRST: [piece(0, 800)], THIRD: [piece(1400, 1500)]})) == 2


def test_a_sure_piece_takes_the_sure_partner_although_a_weak_one_fits_better():
    weak, sure = piece(700, 1400, 0.1, 2), piece(700, 1000, 0.9, 4)
    assert join_tiles({FIRST: [piece(0, 800)], SECOND: [weak, sure]}) == [piece(0, 1000), weak]


def test_outlines_are_united():
    corner = Block.from_polygons([[[(0, 0), (1000, 0), (1000, 100), (500, 100), (500, 800), (0, 800)]]], "nav")
    (joined,) = join_tiles({FIRST: [corner], SECOND: [piece(700, 900)]})
    assert (joined.to_shape().area, joined.confidence) == (500 * 900 + 500 * 100, 0.9)
