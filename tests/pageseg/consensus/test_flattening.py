from hypothesis import given

from pageseg.consensus.flattening import flatten
from pageseg.geometry import Block
from pageseg.metrics.page_files import read_page_files
from tests.support.shapes import golden_cases, segmentations, union


def test_every_golden_flattening_matches(shared_data):
    for files, case in golden_cases(shared_data, "flatten"):
        for name in case["segmentations"]:
            pieces = [block.to_shape() for block in flatten(files.blocks(name))]
            expected = read_page_files(files.path.with_name("flattened.json")).blocks(name)
            assert len(pieces) == len(expected)
            assert all(any(block.to_shape().equals(piece) for piece in pieces) for block in expected)


@given(segmentations())
def test_the_pieces_tile_what_the_blocks_cover(blocks):
    pieces = flatten(blocks)
    assert sum(piece.to_shape().area for piece in pieces) == union([*pieces, *blocks]).area == union(pieces).area


def test_a_parent_keeps_what_its_child_leaves():
    blocks = [Block(0, 0, 10, 10, "article"), Block(0, 0, 10, 4, "ad"), Block(0, 0, 10, 4, "ad")]
    assert flatten(blocks) == (Block(0, 0, 10, 4, "ad"), Block(0, 4, 10, 6, "article"))
