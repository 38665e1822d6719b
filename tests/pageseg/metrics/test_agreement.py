import io
import itertools
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.metrics import bcubed
from pageseg.metrics.agreement import agreement, disputes, heat_map
from tests.support.shapes import golden_cases, rectangles

HEADER = Block(0, 0, 100, 20)
WHOLE, HALVES = [HEADER, Block(0, 20, 100, 60)], [HEADER, Block(0, 20, 50, 60), Block(50, 20, 50, 60)]


def test_every_golden_agreement_matches(shared_data):
    for files, expected in golden_cases(shared_data, "agreement"):
        people = [files.blocks(name) for name in expected.pop("segmentations")]
        result = agreement(people, files.layout(), files.edge_images())
        assert result.keys() == expected.keys()
        for name, figures in expected.items():
            assert result[name].to_json() == pytest.approx(figures, abs=1e-9), (files.path, name)


@given(st.lists(st.lists(rectangles(), min_size=1, max_size=4), min_size=2, max_size=4))
def test_agreement_in_pixels_is_the_mean_of_separate_comparisons(people):
    expected = fmean(bcubed(*pair)["pixels"].f1 for pair in itertools.combinations(people, 2))
    assert agreement(people)["pixels"].f1 == pytest.approx(expected)


def test_max_forgives_a_finer_division():
    result = agreement([WHOLE, HALVES])["pixels"]
    assert result.max == 1
    assert result.f1 < 0.8


def test_one_person_cannot_agree():
    with pytest.raises(InputError, match="two or more"):
        agreement([WHOLE])


def test_disputes_lie_where_people_differ():
    grid = disputes([WHOLE, [*HALVES, Block(0, 90, 10, 10)]], 100, 100)
    header, body, unmarked, marked_by_one = grid[10, 50], grid[50, 20], grid[85, 50], grid[95, 5]
    assert (header, body, unmarked, marked_by_one) == pytest.approx((0, 1 / 3, 0, 1))


def test_the_heat_map_is_clear_where_people_agree_and_stays_small_on_a_long_page():
    image = Image.open(io.BytesIO(heat_map([WHOLE, HALVES], 100, 100))).convert("RGBA")
    assert image.getpixel((50, 10))[3] == 0 < image.getpixel((20, 50))[3]
    long = Image.open(io.BytesIO(heat_map([WHOLE, HALVES], 10_000, 100_000)))
    assert long.width * long.height < 500_000
