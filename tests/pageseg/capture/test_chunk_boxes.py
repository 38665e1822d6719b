"""The boxes of chunks, against the pixels of a real capture."""

import io
import pickle

import numpy as np
import pytest
from PIL import Image

from pageseg import read_pages, write_capture
from pageseg.mining.main_text.chunk_layout import layout_of
from pageseg.mining.main_text.chunks import split_into_chunks
from pageseg.mining.main_text.extract import Options, parse_layout, parse_page

pytestmark = pytest.mark.browser

COLOURS = {"Card": (200, 0, 0), "Frame": (0, 200, 0), "Fares": (0, 0, 200)}
PAGE = """<style>body {font: bold 30px sans-serif} .narrow {display: none}</style>
<div style="color: rgb(200 0 0)"><h2>Card</h2><x-card><p>In a slot</p></x-card><p class="narrow">Oban</p></div>
<iframe height=200 srcdoc="<body style='font: bold 30px sans-serif; color: rgb(0 200 0)'><h2>Frame</h2><p>In a frame">
</iframe><div style="color: rgb(0 0 200)"><h2>Fares</h2>
<table style="color: inherit; font: inherit"><tr><th>Port<th>Fare<tr><td>Oban<td>12<tr><td>Mull<td>14<tr><td>Iona<td>19
</table></div><h2 class="narrow">Unseen</h2><p class="narrow">On phones</p><script>
document.querySelector("x-card").attachShadow({mode: "open"}).innerHTML = "<p>In the card's shadow</p><slot></slot>"
</script>"""


def chunks_of(page, maximum):
    return split_into_chunks(page.outline, range(len(page.outline.chunks)), page.places, maximum)


def test_a_box_lies_closely_around_its_text(capture, site, tmp_path):
    snapshot = capture(site.page(PAGE))
    write_capture(snapshot, tmp_path / "capture")
    [stored] = pickle.loads(pickle.dumps(list(read_pages([tmp_path / "capture"], print))))
    page = parse_page(stored.text(), "", Options(chunks=500), layout_of(stored))
    *shown, unseen = chunks_of(page, 500)
    pixels = np.array(Image.open(io.BytesIO(snapshot.screenshot)).convert("RGB"))
    for chunk, (heading, colour) in zip(shown, COLOURS.items(), strict=True):
        ys, xs = np.nonzero((pixels == colour).all(axis=2))
        box = chunk.box
        margins = [xs.min() - box.x, ys.min() - box.y, box.right - xs.max(), box.bottom - ys.max()]
        assert chunk.headings == (heading,)
        assert all(0 <= margin <= 16 for margin in margins), (heading, margins)
    assert (unseen.headings, unseen.box) == (("Unseen",), None)
    assert [chunk.box for chunk in chunks_of(parse_layout(snapshot.layout), 500)] == [chunk.box for chunk in shown]

    upper, lower = (chunk.box for chunk in chunks_of(page, 70) if "| Port" in chunk.markdown)
    assert upper.bottom <= lower.y

    [archived] = read_pages([tmp_path / "capture" / "page.warc.gz"], print)
    assert layout_of(archived) is None
