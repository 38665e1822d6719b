import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

from pageseg import InputError, extract
from tests.support.data import ROOT

STORY = "The café by the harbour opens again on Monday, after a winter of repairs to its roof and its kitchen."
PAGE = f"""<html><head><title>The café is back</title></head><body><article><h1>The café is back</h1>
<p>{STORY}</p><p>Its owners thank all who helped, and <a href="/menu">the menu</a> is as long as it ever was.</p>
</article></body></html>"""


def test_one_call_gives_the_text_with_its_headline_first():
    page = extract(PAGE)
    assert page.text.splitlines()[:2] == ["The café is back", STORY]
    assert (page.title, page.chunks) == ("The café is back", None)


@pytest.mark.parametrize("url", ["https://example.org/news/cafe", "example.org/news/cafe"])
def test_the_address_makes_links_absolute(url):
    assert "[the menu](https://example.org/menu)" in extract(PAGE, url, format="markdown").text


@pytest.mark.parametrize(
    "given",
    [
        PAGE.encode(),
        bytearray(PAGE.encode("utf-16")),
        PAGE.replace("<head>", '<head><meta charset="windows-1252">').encode("cp1252"),
        f"\ufeff{PAGE}",
        '<?xml version="1.0"?>' + PAGE.replace("<head>", '<head><script src="a.js"/>'),
    ],
    ids=["UTF-8", "UTF-16", "declared", "marked", "XHTML"],
)
def test_a_page_reads_the_same_however_it_is_written(given):
    assert extract(given) == extract(PAGE)


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_asking_for_chunks_changes_nothing_else(format):
    row = extract(PAGE, format=format, chunks=200).as_row()
    assert row.pop("chunks")[0]["markdown"].startswith("# The café is back\n\n")
    assert row == extract(PAGE, format=format).as_row()


def test_a_row_is_plain_json_with_only_what_is_known():
    row = extract(PAGE, chunks=200).as_row()
    assert json.loads(json.dumps(row)) == row
    assert "author" not in row
    assert list(row["chunks"][0]) == ["headings", "markdown", "xpaths"]


@pytest.mark.parametrize("html", ["", b"", " \n", "<html></html>"])
def test_an_empty_page_has_no_text_and_no_chunks(html):
    page = extract(html, chunks=100)
    assert (page.text, page.chunks) == ("", ())


def test_html_with_no_tag_is_its_own_text():
    assert extract("Closed until Monday.").text == "Closed until Monday."


@pytest.mark.parametrize(
    ("html", "message"),
    [
        (None, "str or bytes, not None"),
        ([PAGE], "str or bytes, not list"),
        (Path("page.html"), "is a path"),
        ("page.html", "is a path"),
        ("my pages/a page.htm", "is a path"),
        ("/tmp/saved", "is a path"),
        (r"C:\pages\saved", "is a path"),
        ("https://example.org/a.html", "is an address"),
        ("www.example.org", "is an address"),
        (b"example.org/news\n", "is an address"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "binary data"),
        ("%PDF-1.7\n1 0 obj", "binary data"),
        (bytes(range(256)).decode("latin-1"), "binary data"),
        (gzip.compress(PAGE.encode(), mtime=0), "compressed"),
        (f"WARC/1.1\r\nWARC-Type: response\r\n\r\n{PAGE}", "read_pages"),
        (json.dumps({"html": PAGE}), "JSON or XML"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_what_is_not_html_is_named(html, message):
    with pytest.raises(InputError, match=message):
        extract(html)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"format": "md"}, "no format 'md'. Choose from text, markdown, html"),
        ({"url": 5}, "str or None, not int"),
        ({"url": "not an address"}, "not a web address"),
        *(({"chunks": given}, "whole number of 50 or more") for given in (49, 0, -1, True, False, 500.5, "500")),
    ],
)
def test_a_wrong_option_is_refused_with_its_remedy(options, message):
    with pytest.raises(InputError, match=message):
        extract(PAGE, **options)


def test_it_loads_neither_the_browser_nor_the_segmenters():
    program = "import sys; from pageseg import extract; extract('<p>Open', chunks=99); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True)
    heavy = {"pageseg.capture", "pageseg.segmenters", "pageseg.metrics", "django", "scipy", "sklearn", "playwright"}
    assert heavy.intersection(loaded.stdout.split()) == set()
