from hypothesis import given

from pageseg.consensus.fitting import fit_to_dom
from pageseg.geometry import Block
from pageseg.metrics.page_files import read_page_files
from tests.support.shapes import golden_cases, layout_of, layouts, segmentations, union


def test_every_golden_fit_matches(shared_data):
    for files, case in golden_cases(shared_data, "fit"):
        expected = read_page_files(files.path.with_name("fitted.json"))
        for name in case["segmentations"]:
            fitted = fit_to_dom(files.blocks(name), files.layout(), case["threshold"])
            for ours, theirs in zip(fitted, expected.blocks(f"{name}.fitted"), strict=True):
                assert ours.to_shape().equals(theirs.to_shape())


@given(segmentations(), layouts())
def test_a_block_becomes_the_union_of_the_nodes_mostly_inside_it(blocks, layout):
    boxes = [Block(node.x, node.y, node.width, node.height) for node in layout.nodes if node.area]
    expected = []
    for block in blocks:
        shape = union(box for box in boxes if box.to_shape().intersection(block.to_shape()).area >= 0.75 * box.area)
        if shape.area and not any(shape.equals(earlier) for earlier in expected):
            expected.append(shape)
    assert all(a.to_shape().equals(b) for a, b in zip(fit_to_dom(blocks, layout), expected, strict=True))


def test_exactly_three_quarters_is_enough_and_the_first_copy_keeps_its_label():
    blocks = [Block(0, 0, 2, 4, "ad"), Block(0, 0, 3, 4, "nav"), Block(0, 0, 9, 9, "form")]
    assert fit_to_dom(blocks, layout_of((0, 0, 4, 4, 1))) == (Block(0, 0, 4, 4, "nav"),)
