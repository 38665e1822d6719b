import io
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from pageseg.formats import page_images as module
from pageseg.formats.image_ids import Image as ExportedImage
from pageseg.formats.image_ids import find_images, with_captures
from pageseg.formats.page_images import page_images, pictures_of
from pageseg.formats.tiles import tiles_of
from pageseg.geometry import Block
from tests.support.training_pages import WIDTH, striped, training_page

TALL = training_page("tall", 1000)


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


@pytest.mark.parametrize(("mode", "band_rows"), [("RGB", 7), ("RGBA", 256), ("P", 300), ("1", 50), ("L", 5000)])
def test_each_tile_shows_its_rows_of_the_screenshot(monkeypatch, mode, band_rows):
    monkeypatch.setattr(module, "_BAND_PIXELS", band_rows * WIDTH)
    screenshot = striped(WIDTH, 1000, mode)
    images = page_images("c", replace(TALL, snapshot=replace(TALL.snapshot, screenshot=screenshot)), 256)
    assert len(images) == 5
    for image, png in zip(images, pictures_of(images), strict=True):
        assert np.array_equal(pixels(png), pixels(screenshot)[image.top : image.top + image.height])


@settings(max_examples=40, derandomize=True)
@given(st.integers(-60, 990), st.integers(61, 1100), st.integers(256, 700))
def test_the_pieces_of_a_block_cover_it_and_hold_all_of_its_text(top, height, tile_height):
    block = Block(-5, top, 150, height, "nav")
    [whole] = TALL.described_blocks(replace(TALL.segmentations[0], blocks=(block,)))
    rows, words = set(), set()
    for image in page_images("c", TALL, tile_height):
        for box, item in image.pieces([whole]):
            assert (box.x, box.right, box.label) == (0, 145, "nav")
            assert 0 <= box.y < box.bottom <= image.height
            rows |= set(range(box.y + image.top, box.bottom + image.top))
            words |= set(item.content.text.split())
            assert all(image.top - 20 < int(word[1:]) < image.top + image.height for word in item.content.text.split())
    assert rows == set(range(max(top, 0), min(top + height, 1000)))
    assert words == set(whole.content.text.split())


def test_records_that_no_site_captured_are_told_apart_by_their_names():
    first, second = (replace(TALL, id=name, capture="v1") for name in ("a", "b\ud800"))
    stored = replace(TALL, capture="01a2d64b-40ff-73c6-852c-1962c70fc45b")
    keys = [key for key, _page in with_captures([first, second, first, stored])]
    assert len(set(keys)) == 4
    assert [key for key, _page in with_captures([stored, second])] == [stored.capture, keys[1]]


def test_images_are_found_in_the_order_given():
    images = [ExportedImage(capture, tile) for capture in "ba" for tile in reversed(tiles_of(5000, 256))]
    found = find_images([7, *(image.id for image in images)], {"a": 5000, "b": 5000})
    assert list(found.items()) == [(image.id, image) for image in images]
