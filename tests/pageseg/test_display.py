"""What a notebook shows."""

import base64
import io
import math
from dataclasses import replace

import pytest
from PIL import Image
from selectolax.lexbor import LexborHTMLParser

from pageseg import Block, InputError, Layout, Node, PageRecord, Results, SegmentationRecord, Snapshot, diff
from pageseg.display.markup import MOST_ROWS
from pageseg.formats.segmented_page import show
from pageseg.metrics.page_scores import score_page
from pageseg.metrics.table import Name, Table

MARKUP = '<img src="x.png"> & <b>$5 to $9'
KEPT_BY_SANITISERS = {"div", "p", "b", "i", "br", "small", "span", "img", "del", "ins", "details", "summary"}
KEPT_BY_SANITISERS |= {"table", "thead", "tbody", "tr", "th", "td"}
BLOCK = Block(20, 20, 160, 60, "header")


def png(width, height, colour="white"):
    image, file = Image.new("P", (width, height), colour), io.BytesIO()
    image.paste(image.palette.getcolor((255, 0, 0)), (0, height - height // 50, width, height))
    image.save(file, "PNG", bits=8)
    return file.getvalue()


def layout_with(text):
    body = Node(0, 0, 200, 100, "BODY", "/HTML/BODY", -1)
    return Layout(200, 100, (body, Node(30, 30, 140, 30, "#text", "/HTML/BODY/text()[1]", 0, text, len(text))))


def shown(thing):
    return LexborHTMLParser(thing._repr_html_()).body


def pictures(thing):
    sources = (each.attributes["src"].partition(",")[2] for each in shown(thing).css("img"))
    return [Image.open(io.BytesIO(base64.b64decode(source))) for source in sources]


def everything(words):
    page = Snapshot(200, 100, words, words, layout=layout_with(words), html=words, notes=(words,))
    blocks = (replace(BLOCK, label=words),)
    return [
        *(page, show(page, blocks, name=words), PageRecord(words, page, (SegmentationRecord("best", words, blocks),))),
        diff(layout_with("Earlier words"), blocks, page.layout, blocks),
        Table([words], [[Name(words, words, [words])], [words]], notes=[words]),
        Results({words: {"page": score_page(blocks, blocks, 200, 100)}}, {}, {}),
    ]


def test_a_pages_words_stay_text_and_nothing_is_fetched():
    for thing in everything(MARKUP):
        body = shown(thing)
        assert MARKUP in body.text()
        assert {each.tag for each in body.css("body *")} <= KEPT_BY_SANITISERS
        assert all(each.attributes["src"].startswith("data:image/jpeg;") for each in body.css("img"))
        assert "$5" not in thing._repr_html_()


def test_long_and_broken_texts_give_a_short_output():
    for thing in everything("word \ud800\x1b\n" * 3000):
        assert len(repr(thing).encode()) < 200
        assert len(thing._repr_html_().encode()) < 15_000


def test_a_tall_page_is_whole_in_one_small_picture():
    (picture,) = pictures(Snapshot(400, 50_000, screenshot=png(400, 50_000)))
    assert max(picture.size) <= 1502
    assert picture.getpixel((picture.width - 20, picture.height - 40)) == pytest.approx((255, 0, 0), abs=20)
    assert picture.getpixel((20, picture.height - 40)) == pytest.approx((255, 255, 255), abs=20)


def test_blocks_are_drawn_in_their_colours_and_listed():
    page = Snapshot(200, 100, screenshot=png(200, 100), layout=layout_with("Hello"))
    thing = show(page, iter([replace(BLOCK, confidence=0.875)]), colours={"header": "#000000"})
    (picture,) = pictures(thing)
    assert picture.getpixel((150, 80)) == pytest.approx((0, 0, 0), abs=40)
    cells = [cell.text().strip("■\xa0") for cell in shown(thing).css("td")]
    assert cells == ["1", "header", "0.88", "20", "20", "160", "60", "Hello"]


def test_a_page_without_a_screenshot_shows_what_it_has():
    (sketch,) = pictures(Snapshot(200, 100, layout=layout_with("Hello")))
    assert sketch.convert("L").crop((30, 30, 70, 50)).getextrema()[0] < 120
    assert (
        shown(Snapshot(200, 100, "https://a.example/", html="<p>")).text()
        == "https://a.example/ · 200 × 100 px, with HTML"
    )
    assert len(pictures(show(Snapshot(200, 100, screenshot=b"damaged"), [BLOCK, Block(-90, 500, 0, 0)]))) == 1


def test_a_record_shows_its_first_segmentations_and_names_the_rest():
    work = tuple(SegmentationRecord("manual", name, (BLOCK,)) for name in "abcde")
    record = PageRecord("page", Snapshot(200, 100), work)
    assert len(pictures(record)) == 3
    assert "Not shown: d, e" in shown(record).text()


def test_a_diff_shows_the_old_and_the_new():
    old, new = layout_with("The shop is open"), layout_with("The shop is shut")
    body = shown(diff(old, [BLOCK], new, [BLOCK]))
    assert (body.css_first("del").text(), body.css_first("ins").text()) == ("The shop is open", "The shop is shut")
    assert "no change" in shown(diff(old, [BLOCK], old, [BLOCK])).text()


def test_a_long_table_says_how_much_it_shows():
    body = shown(Table(["number"], [[number] for number in range(1000)]))
    assert len(body.css("td")) == MOST_ROWS
    assert f"The first {MOST_ROWS} of 1,000 rows" in body.text()
    assert not shown(Table([], [])).text()


@pytest.mark.parametrize("blocks", [None, [(0, 0, 9, 9)], [Block(0, math.nan, 9, 9)], [Block(9, 9, -5, 5)]])
def test_what_cannot_be_drawn_is_refused(blocks):
    with pytest.raises(InputError, match="Give"):
        show(Snapshot(200, 100), blocks)
