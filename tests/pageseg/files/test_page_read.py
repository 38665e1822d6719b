import gzip
import io
from email.message import EmailMessage
from pathlib import Path

import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from pageseg.dom.parser import parse_html
from pageseg.errors import InputError
from pageseg.files import page_read
from pageseg.files.archive import Archive, Resource
from pageseg.files.page_read import HtmlPage, read_pages
from pageseg.files.warc import write as write_warc

RESPONSES = [
    ("http://site.test/a", "200 OK", "text/html; charset=latin-1", "<p>café</p>".encode("latin-1")),
    ("http://site.test/logo", "200 OK", "image/png", b"\x89PNG"),
    ("http://site.test/gone", "404 Not Found", "text/html", b"<p>gone</p>"),
    ("http://site.test/b", "200 OK", "text/html", b"<p>" + b"second page " * 50),
]


def warc(compressed):
    output = io.BytesIO()
    writer = WARCWriter(output, gzip=compressed)
    for url, status, content_type, body in RESPONSES:
        headers = StatusAndHeaders(status, [("Content-Type", content_type)], protocol="HTTP/1.1")
        writer.write_record(
            writer.create_warc_record(url, "response", io.BytesIO(body), len(body), http_headers=headers)
        )
    return output.getvalue()


def read(*paths):
    errors = []
    return list(read_pages(paths, lambda name, reason: errors.append(f"{name}: {reason}"))), errors


@pytest.mark.parametrize(
    "data", [warc(False), warc(True), gzip.compress(warc(False))], ids=["plain", "records", "whole"]
)
def test_a_warc_gives_its_html_responses(tmp_path, data):
    (tmp_path / "crawl").write_bytes(data)
    pages, errors = read(tmp_path / "crawl")
    assert [page.url for page in pages] == ["http://site.test/a", "http://site.test/b"]
    assert pages[0].text() == "<p>café</p>"
    assert errors == []


@pytest.mark.parametrize("compressed", [False, True])
def test_a_cut_warc_gives_its_whole_pages_and_is_reported(tmp_path, compressed):
    (tmp_path / "cut.warc").write_bytes(warc(compressed)[:-60])
    pages, errors = read(tmp_path / "cut.warc")
    assert [page.url for page in pages] == ["http://site.test/a"]
    assert len(errors) == 1
    assert "cut.warc" in errors[0]


def test_a_rendered_record_counts_only_where_its_archive_has_no_other_page(tmp_path):
    served = Resource("http://site.test/a", b"<p>served", "text/html")
    archives = [Archive(served.url, (served,), "<p>rendered"), Archive("http://site.test/b", (), "<p>only rendered")]
    (tmp_path / "joined.warc.gz").write_bytes(b"".join(map(write_warc, archives)))
    pages, errors = read(tmp_path / "joined.warc.gz")
    assert ([page.text() for page in pages], errors) == (["<p>served", "<p>only rendered"], [])


def test_a_folder_gives_its_pages_at_any_depth_and_a_capture_once(tmp_path):
    for name in ["b.HTM", "a.html", "notes.txt", "._a.html", "shot/dom.html", "shot/nodes.csv", "shot/page.warc.gz"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("<p>text")
    (tmp_path / "c.html.gz").write_bytes(gzip.compress(b"<p>text"))
    pages, errors = read(tmp_path)
    assert [Path(page.file).name for page in pages] == ["a.html", "b.HTM", "c.html.gz", "dom.html"]
    assert {page.text() for page in pages} == {"<p>text"}
    assert errors == []


def test_mhtml_gives_its_page(tmp_path):
    message = EmailMessage()
    message.add_related("<p>niño</p>", subtype="html", headers=["Content-Location: http://site.test/"])
    (tmp_path / "page.mhtml").write_bytes(message.as_bytes())
    (page,), _ = read(tmp_path / "page.mhtml")
    assert (page.url, page.text().strip()) == ("http://site.test/", "<p>niño</p>")


def test_bad_paths_are_reported_and_the_rest_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(page_read, "MAX_PAGE_BYTES", 100)
    (tmp_path / "nothing").mkdir()
    (tmp_path / "huge.html").write_text("x" * 101)
    (tmp_path / "good.html").write_text("<p>good")
    names = ["missing.html", "nothing", "huge.html"]
    pages, errors = read(*(tmp_path / name for name in [*names, "good.html"]))
    assert [page.text() for page in pages] == ["<p>good"]
    assert all(name in error for name, error in zip(names, errors, strict=True))


def test_an_empty_page_is_an_error():
    with pytest.raises(InputError, match="empty"):
        HtmlPage("empty.html", b"\xef\xbb\xbf \n").text()


def test_xhtml_keeps_the_text_after_an_empty_script(tmp_path):
    (tmp_path / "page.xhtml").write_text('<html><head><script src="a.js"/></head><body>One<br/>two</body></html>')
    (page,), _ = read(tmp_path / "page.xhtml")
    assert parse_html(page.text()).body.html == "<body>One<br>two</body>"
