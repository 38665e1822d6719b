import csv
import dataclasses
import io
import json
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from pageseg.content import block_content
from pageseg.dom.parser import parse_html
from pageseg.errors import InputError
from pageseg.formats import png_preview, webis
from pageseg.formats.exports import FORMATS, export
from pageseg.formats.records import PageRecord, SegmentationRecord
from pageseg.geometry import Block
from pageseg.png_bands import bands
from pageseg.snapshot import Snapshot

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = ["a & b <c> %20 \"q\" 'r'", "Montaña 中文 😀", "]]></txt><!--", "=1+1", "line\r\nbreak\ttab"]


def exported(page, name, index=0):
    return export(page, page.segmentations[index], name)


def table(page):
    return list(csv.DictReader(io.StringIO(exported(page, "csv").decode(), newline="")))


def test_json_has_the_shape_of_the_original_with_plain_text(page):
    data = json.loads(exported(page, "json"))
    assert (data["page"]["title"], data["seg"]["user"], data["seg"]["gran"]) == ("Café & Montaña", "reader-1", 5)
    assert data["seg"]["blocks"]["meta"] == {"cantblock": 3, "areablock": 30100}
    block = data["seg"]["blocks"]["block"][1]
    assert [block[key] for key in ("tag", "left", "top", "width", "height")] == ["article", 0, 60, 200, 100]
    assert block["dom"]["meta"] == {"tagname": "P", "textvalue": "Café & Montaña"}
    assert [child["meta"]["tagname"] for child in block["dom"]["content"]] == ["IMG"]


def test_vprima_has_positions_labels_and_true_id_lists(page):
    blocks = ElementTree.fromstring(exported(page, "vprima")).findall("Document/Block")
    assert [(b.get("Label"), b.get("X"), b.get("Y"), b.get("Pos")) for b in blocks[:2]] == [
        ("header", "0", "0", "H:50-W:200"),
        ("article", "0", "60", "H:100-W:200"),
    ]
    link = blocks[0].find("Links/link")
    assert link.get("Adr") == "https://example.org/?x=1&y=2"
    assert blocks[0].find("Links").get("IDList") == link.get("ID")
    assert len({block.get("ID") for block in blocks}) == 3


def test_html_marks_the_outermost_elements_and_adds_rectangles(page):
    tree = parse_html(exported(page, "html").decode())
    marked = [(node.tag, node.attributes["data-mobdomtag"]) for node in tree.css("[data-mobdomtag]")]
    assert marked == [("header", "header"), ("p", "article")]
    assert "left: 0px; top: 60px; width: 200px; height: 100px" in tree.css("div.MobBlock")[1].attributes["style"]


@pytest.mark.browser
def test_downloaded_html_runs_no_script_and_shows_blocks_in_place(page, tab, tmp_path):
    (tmp_path / "page.html").write_bytes(exported(page, "html"))
    tab.goto((tmp_path / "page.html").as_uri())
    assert tab.title() != "ran"
    assert tab.locator("p").inner_text() == "Café"
    assert tab.locator("#MobBlockId1").bounding_box() == {"x": 0, "y": 60, "width": 200, "height": 100}


def test_webis_is_read_by_a_plain_webis_reader(page):
    shapes = webis.read(exported(page, "webis", 3)).segmentations["truth"]
    assert shapes == tuple(dataclasses.replace(block, label=None) for block in page.segmentations[3].blocks)


@pytest.mark.parametrize("name", FORMATS)
def test_every_export_carries_the_blocks_content(page, name):
    content = exported(page, name)
    text = Image.open(io.BytesIO(content)).text["mob"] if name == "png" else content.decode()
    article = block_content(page.snapshot.layout, page.segmentations[0].blocks[1])
    for expected in (article.hash, "Montaña", "https://example.org/i.png", "y=2", "/HTML[1]/BODY[1]/P[1]"):
        assert expected in text


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "html"])
def test_a_capture_with_only_a_size_exports(page, name):
    bare = dataclasses.replace(page, snapshot=Snapshot(200, 300))
    content = exported(bare, name)
    assert Image.open(io.BytesIO(content)).size == (200, 300) if name == "png" else b"article" in content


def test_html_of_a_capture_without_html_says_so(page):
    with pytest.raises(InputError, match="no HTML"):
        exported(dataclasses.replace(page, snapshot=Snapshot(200, 300)), "html")


@pytest.mark.parametrize("text", AWKWARD)
def test_awkward_text_comes_back(make_page, text):
    page = make_page(text=text, title=text)
    document = ElementTree.fromstring(exported(page, "vprima")).find("Document")
    assert document.get("Title") == document.findall(".//txt")[1].get("Value") == text
    assert ElementTree.fromstring(exported(page, "svg")).findall(f".//{SVG}desc")[1].text == text
    assert json.loads(exported(page, "json"))["seg"]["blocks"]["block"][1]["text"] == text
    assert json.loads(exported(page, "coco"))["images"][0]["title"] == text
    assert table(page)[1]["text"].removeprefix("'") == text
    rectangle = parse_html(exported(page, "html").decode()).css("div.MobBlock")[1]
    assert json.loads(rectangle.attributes["data-mobblock"])["text"] == text


@given(st.text(st.characters(), min_size=1) | st.text("=+-@\t\r '\x00\x0b\ud800\uffff", min_size=1))
def test_any_text_gives_well_formed_files_without_formulas(make_page, text):
    page = make_page(text=text, title=text)
    for name in ("vprima", "svg"):
        ElementTree.fromstring(exported(page, name))
    assert json.loads(exported(page, "webis"))["width"] == 200
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for row in table(page) for cell in row.values())


def test_xml_replaces_the_characters_that_it_forbids(make_page):
    document = ElementTree.fromstring(exported(make_page(title="a\x07b"), "vprima")).find("Document")
    assert document.get("Title") == "a\ufffdb"


def test_png_tints_blocks_and_leaves_holes(page):
    image = Image.open(io.BytesIO(export(page, page.segmentations[3], "png", {"aside": "#ff0000"})))
    assert image.getpixel((150, 150)) == image.getpixel((60, 270)) == (250, 250, 210)
    assert image.getpixel((89, 260)) == (255, 0, 0)
    assert image.getpixel((20, 260))[1] < 250


def test_png_of_the_largest_page_is_scaled_down(monkeypatch):
    monkeypatch.setattr(png_preview, "MOST_PIXELS", 100_000)
    segmentation = SegmentationRecord("manual", "reader-1", (Block(-5, 50_000, 20_000, 60_000, "footer"),))
    content = export(PageRecord("tall", Snapshot(10_000, 100_000)), segmentation, "png")
    assert Image.open(io.BytesIO(content)).size == (100, 1000)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L", "P", "1"])
def test_bands_add_up_to_the_picture(mode):
    slope = np.add.outer(np.arange(50), np.arange(30))[..., None] * [3, 5, 7]
    picture = Image.fromarray((slope + np.random.default_rng(1).integers(0, 9, slope.shape)).astype(np.uint8))
    file = io.BytesIO()
    picture.convert(mode).save(file, "PNG")
    joined = np.concatenate([np.asarray(band.convert("RGB")) for band in bands(file.getvalue(), 7)])
    assert np.array_equal(joined, np.asarray(Image.open(file).convert("RGB")))
