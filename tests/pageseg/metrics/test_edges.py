import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

from pageseg.errors import InputError
from pageseg.metrics import edges


def screenshot(*boxes):
    image, output = Image.new("RGB", (120, 700), "white"), io.BytesIO()
    for box, colour in boxes:
        ImageDraw.Draw(image).rectangle(box, colour)
    image.save(output, "PNG")
    return output.getvalue()


def test_a_border_is_one_pixel_wide_and_a_faint_one_is_only_a_fine_edge():
    images = edges.make_edge_images(screenshot(((30, 30, 89, 129), "black"), ((30, 300, 89, 399), "#f0f0f0")))
    assert np.flatnonzero(images["edges-fine"][80]).tolist() == [29, 89]
    assert np.flatnonzero(images["edges-coarse"][80]).tolist() == [29, 89]
    assert np.flatnonzero(images["edges-fine"][350]).tolist() == [29, 89]
    assert not images["edges-coarse"][250:].any()


def test_a_blank_page_has_no_edges():
    assert not any(image.any() for image in edges.make_edge_images(screenshot()).values())


def test_bands_leave_no_seam(monkeypatch):
    page = screenshot(((30, 250, 89, 515), "navy"))
    whole = edges.make_edge_images(page)
    monkeypatch.setattr(edges, "_BAND_PIXELS", 1)
    assert all(np.array_equal(image, whole[name]) for name, image in edges.make_edge_images(page).items())


def test_an_edge_image_survives_its_file():
    image = np.random.RandomState(0).rand(7, 13) < 0.5
    assert np.array_equal(edges.read_edge_image(edges.write_edge_image(image)), image)


@pytest.mark.parametrize("data", [b"", b"GIF89a", screenshot()[:200]], ids=["empty", "gif", "cut"])
def test_a_broken_image_is_named(data):
    with pytest.raises(InputError, match="fine is not a whole PNG"):
        edges.read_edge_image(data, "fine")
