"""What holds for every segmenter."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pageseg.default_labels import DEFAULT_LABELS
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.granularity import greatest_blocks
from pageseg.layout import Layout
from pageseg.metrics import bcubed
from pageseg.rules import Rules, check
from pageseg.segmenters import segment
from tests.support.drawn_pages import WIDTH, Drawing, any_layouts, deep_page, news_page, wide_page

every_segmenter = pytest.mark.parametrize("algorithm", ["vips", "bom", "mob"])


def obeys_the_rules(blocks, layout, granularity):
    rules = Rules(layout.width, layout.height, granularity, set(DEFAULT_LABELS), allow_overlap=True)
    return not check(blocks, rules).errors


@every_segmenter
@settings(max_examples=40)
@given(layout=any_layouts(), granularity=st.integers(0, 10))
def test_any_layout_gives_blocks_that_obey_the_rules(algorithm, layout, granularity):
    blocks = segment(layout, algorithm, granularity)
    assert obeys_the_rules(blocks, layout, granularity)
    assert blocks == segment(layout, algorithm, granularity)


@every_segmenter
def test_a_finer_granularity_gives_more_blocks_within_its_limit(algorithm):
    layout = news_page(stories=range(45))[0]
    counts = {level: len(segment(layout, algorithm, level)) for level in range(1, 11)}
    assert all(count <= greatest_blocks(level) for level, count in counts.items())
    assert counts[1] > counts[9] >= counts[10] == 1


@every_segmenter
def test_a_plain_page_is_divided_as_a_person_would(algorithm):
    layout, coarse, _ = news_page()
    scores = [bcubed(segment(layout, algorithm, level), coarse, layout)["nodes"].f1 for level in range(1, 10)]
    assert max(scores) > 0.75 > bcubed([Block(0, 0, layout.width, layout.height)], coarse, layout)["nodes"].f1


@every_segmenter
def test_a_blank_page_is_one_block(algorithm):
    (block,) = segment(Layout(800, 600, ()), algorithm)
    assert (block.x, block.y, block.width, block.height) == (0, 0, 800, 600)


@every_segmenter
def test_a_page_that_is_one_image_is_one_block(algorithm):
    page = Drawing(800)
    page.add(0, "IMG", (0, 0, WIDTH, 800))
    assert [block.area for block in segment(page.layout(), algorithm)] == [WIDTH * 800]


@every_segmenter
def test_a_frameset_is_divided_into_its_frames(algorithm):
    page = Drawing(800)
    frames = page.add(0, "FRAMESET", (0, 0, WIDTH, 800))
    page.add(frames, "FRAME", (0, 0, 250, 800))
    page.add(frames, "FRAME", (250, 0, 750, 800))
    assert [block.width for block in segment(page.layout(), algorithm, 3)] == [250, 750]


@every_segmenter
@pytest.mark.parametrize("make", [lambda: deep_page(2_000), lambda: wide_page(20_000)], ids=["deep", "wide"])
def test_a_huge_page_gives_a_result(algorithm, make):
    layout = make()
    assert obeys_the_rules(segment(layout, algorithm, 3), layout, 3)


def test_a_function_is_a_segmenter_and_its_blocks_are_made_to_fit():
    blocks = [
        Block(-10, 0, 60, 50),
        Block(0, 50, 100, 500),
        Block(0, 0, 5, 5),
        Block(200, 0, 9, 9),
        Block(50, 0, 50, 9),
    ]
    fitted = segment(Layout(100, 100, ()), lambda layout, granularity: blocks, 9)
    assert fitted == (Block(0, 0, 50, 50), Block(50, 0, 50, 9), Block(0, 50, 100, 50))


@pytest.mark.parametrize(
    ("algorithm", "granularity", "message"),
    [
        ("heps", 5, "Choose one of: vips, bom, mob"),
        ("mob", 11, "from 0 to 10"),
        (lambda layout, granularity: [(0, 0, 9, 9)], 5, "return a list of pageseg.geometry.Block"),
    ],
)
def test_a_bad_request_names_its_remedy(algorithm, granularity, message):
    with pytest.raises(InputError, match=message):
        segment(Layout(100, 100, ()), algorithm, granularity)
