import gzip
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pageseg.dom.parser import parse_html
from pageseg.errors import InputError
from pageseg.files.html_text import decode_html

SPANISH = "<p>El niño comió en la estación, y después pidió café con azúcar.</p>"
RUSSIAN = "<p>Сегодня в городе прошёл сильный дождь, и многие улицы были затоплены.</p>"
CHINESE = "<p>网页分割是把一个网页分成若干个语义块的过程，它对信息检索很有帮助。</p>"


@pytest.mark.parametrize(
    ("html", "encoding"),
    [
        (SPANISH, "utf-8"),
        (SPANISH, "utf-8-sig"),
        (SPANISH, "utf-16"),
        (SPANISH, "cp1252"),
        (RUSSIAN, "cp1251"),
        (CHINESE, "gbk"),
        ('<meta charset="koi8-r">' + RUSSIAN, "koi8-r"),
    ],
)
def test_text_is_read_in_its_own_encoding(html, encoding):
    assert decode_html(html.encode(encoding)) == html


def test_the_header_outranks_the_meta_element():
    html = '<meta charset="utf-8">' + SPANISH
    assert decode_html(html.encode("latin-1"), "text/html; charset=ISO-8859-1") == html


@pytest.mark.parametrize(
    "data", [random.Random(1).randbytes(5000), gzip.compress(b"<p>x", mtime=0), b"%PDF-1.7\n", bytes(64)]
)
def test_binary_data_is_refused(data):
    with pytest.raises(InputError, match="binary"):
        decode_html(data)


def test_a_stray_control_character_is_not_binary():
    assert "after" in decode_html(b"<p>before\x00 after</p>")


@pytest.mark.parametrize(
    "html",
    ["<div>" * 200_000, "<ul><li>" * 50_000, "<div/>" * 50_000],
    ids=["divs", "lists", "self-closing"],
)
def test_markup_that_would_stall_the_parser_is_refused(html):
    with pytest.raises(InputError, match="nested too deeply"):
        parse_html(html)


@pytest.mark.parametrize(
    "start",
    [
        "<div>" * 3000,
        "<p>unclosed<br>" * 20_000,
        "<table>" + "<tr><td><span><font size=2>cell" * 12_000 + "</table>",
        "<svg>" + "<path/>" * 20_000 + "</svg>",
        "<script>" + "'<div>'" * 20_000 + "</script>",
    ],
    ids=["deep", "paragraphs", "table", "drawing", "script"],
)
def test_long_and_careless_pages_are_read(start):
    assert parse_html(start + "the end").body.text().endswith("the end")


@given(st.binary(max_size=200))
def test_any_bytes_give_a_tree_or_a_message(data):
    try:
        html = decode_html(data)
    except InputError:
        return
    assert parse_html(html).root.tag == "html"
