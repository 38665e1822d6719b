import gzip
import io
import os
import pickle
import random
import subprocess
import sys
import tracemalloc
from email.message import EmailMessage
from pathlib import Path

import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from pageseg.dom.parser import parse_html
from pageseg.errors import InputError
from pageseg.fetch.guard import Guard
from pageseg.files.archive import Archive, Resource
from pageseg.files.page_read import FilePage, Notice, read_page, read_pages, read_stream
from pageseg.files.warc import write as write_warc
from pageseg.formats.folder import write_capture
from pageseg.limits import Limits
from pageseg.snapshot import Snapshot
from tests.support import page_files
from tests.support.loopback_site import site
from tests.support.page_files import every_form, response, story

__all__ = ["site"]
FORMS = every_form(story(1))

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


def read(*paths, notices=False, **options):
    skips = []
    pages = list(read_pages(paths, lambda *skip: skips.append(skip), **options))
    return pages, [f"{name}: {reason}" for name, reason in skips if isinstance(reason, Notice) == notices]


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


def test_a_capture_is_one_page_as_it_was_rendered(tmp_path):
    served = Resource("http://site.test/a", b"<p>served", "text/html")
    archives = [Archive(served.url, (served,), "<p>rendered"), Archive("http://site.test/b", (), "<p>only rendered")]
    (tmp_path / "joined.warc.gz").write_bytes(b"".join(map(write_warc, archives)))
    pages, errors = read(tmp_path / "joined.warc.gz")
    assert ([page.text() for page in pages], errors) == (["<p>rendered", "<p>only rendered"], [])


def test_a_capture_with_a_shadow_root_is_read_as_it_was_rendered():
    served = Resource("http://site.test/a", b"<div></div>", "text/html")
    rendered = '<div><template shadowrootmode="open">Inside</template></div>'
    assert read_page(write_warc(Archive(served.url, (served,), rendered)), "page").text() == rendered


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


def test_bad_paths_are_reported_and_the_rest_is_read(tmp_path):
    (tmp_path / "nothing").mkdir()
    (tmp_path / "huge.html").write_text("<p>" * 34)
    (tmp_path / "good.html").write_text("<p>good")
    names = ["missing.html", "nothing", "huge.html"]
    pages, errors = read(*(tmp_path / name for name in [*names, "good.html"]), limits=Limits(upload_bytes=100))
    assert [page.text() for page in pages] == ["<p>good"]
    assert all(name in error for name, error in zip(names, errors, strict=True))


def test_an_empty_page_is_an_error():
    with pytest.raises(InputError, match="empty"):
        FilePage("empty.html", b"\xef\xbb\xbf \n").text()


def test_xhtml_keeps_the_text_after_an_empty_script(tmp_path):
    (tmp_path / "page.xhtml").write_text('<html><head><script src="a.js"/></head><body>One<br/>two</body></html>')
    (page,), _ = read(tmp_path / "page.xhtml")
    assert parse_html(page.text()).body.html == "<body>One<br>two</body>"


class Pipe(io.RawIOBase):
    """Cannot seek, and gives little at a time."""

    def __init__(self, data):
        self._data = io.BytesIO(data)

    def read(self, size):
        return self._data.read(min(size, 3))


@pytest.mark.parametrize("name", FORMS)
def test_every_form_is_known_by_its_content_in_a_folder_and_in_a_pipe(tmp_path, name):
    (tmp_path / "file").write_bytes(FORMS[name])
    pages, errors = read(tmp_path)
    pages += read_stream(Pipe(FORMS[name]), "-", lambda _, reason: isinstance(reason, Notice) or errors.append(reason))
    expected = parse_html(story(1).decode()).body.text()
    assert [parse_html(page.text()).body.text().strip() for page in pages] == [expected, expected]
    assert (errors, pages[0].notes) == ([], ())
    assert b"Story 1" in pages[0].archive().page().body
    assert pickle.loads(pickle.dumps(pages[0])) == pages[0]


@pytest.mark.parametrize("name", FORMS)
def test_a_damaged_file_gives_pages_or_a_reason(name):
    chance, whole = random.Random(name), FORMS[name]
    for _attempt in range(60):
        at = chance.randrange(len(whole))
        data = whole[:at] + chance.choice([b"", chance.randbytes(2) + whole[at + 2 :], whole[at + 9 :]])
        reasons = []
        pages = list(read_stream(io.BytesIO(data), name, lambda _, reason, reasons=reasons: reasons.append(reason)))
        assert pages or not all(isinstance(reason, Notice) for reason in reasons)


NO_PAGES = [
    (b'<?xml version="1.0"?><!-- made --><urlset><url><loc>http://a.test/</loc></url></urlset>', "a sitemap"),
    ("<sitemapindex/>".encode("utf-16"), "a sitemap"),
    (b"<rss><item><description><![CDATA[<p>News</p>]]></description></item></rss>", "a feed"),
    (b'<?xml version="1.0"?><article><p>Text</p></article>', "XML"),
    (b'{"html": "<p>Text</p>"}', "JSON"),
    (b"%PDF-1.7", "a PDF"),
    (b"\x89PNG\r\n", "a picture"),
    (b"<svg><a>Text</a></svg>", "a picture"),
    (b"User-agent: *\nDisallow: 1 < 2", "plain text"),
    (bytes(range(256)), "binary data"),
    (b"\n", "an empty file"),
]


@pytest.mark.parametrize(("data", "kind"), NO_PAGES)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_what_is_no_page_is_named_and_fails_only_where_a_page_was_meant(tmp_path, data, kind, pack):
    for name, content in {"a.html": story(1), "meant.html": pack(data), "other": pack(data)}.items():
        (tmp_path / name).write_bytes(content)
    pages, errors = read(tmp_path, tmp_path / "other")
    assert [Path(page.file).name for page in pages] == ["a.html"]
    assert [f"It is {kind}, not a web page." in error for error in errors] == [True, True]
    assert read(tmp_path, notices=True)[1] == [f"{tmp_path}: Passed over as {kind} (1): other"]


def test_a_folder_sums_up_what_it_does_not_read(tmp_path):
    (tmp_path / "a_files").mkdir()
    for name in ("a.html", "a_files/frame.html", ".hidden.html"):
        (tmp_path / name).write_bytes(story(1))
    (tmp_path / "app.js").write_text("write('<div>')")
    (tmp_path / "loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "pipe")
    for number in range(50):
        (tmp_path / f"{number:02}.gif").write_bytes(b"GIF89a")
    pages, notices = read(tmp_path, notices=True)
    assert len(pages) == 1
    assert [notice.partition(" (")[2] for notice in notices] == [
        "1): .hidden.html",
        "50): 00.gif, 01.gif, 02.gif, …",
        "2): app.js, a_files",
        "2): pipe, loop",
    ]


def test_a_capture_folder_is_one_page_in_utf_8_with_its_archive(tmp_path):
    html = "<meta charset=latin-1><p>Café"
    archive = Archive("http://site.test/", (Resource("http://site.test/a.css", b"p {}", "text/css"),), html)
    write_capture(Snapshot(800, 600, html=html, warc=write_warc(archive)), tmp_path)
    (page,), errors = read(tmp_path)
    assert (page.text(), page.form, page.folder, errors) == (html, "folder", tmp_path, [])
    assert page.archive().find("http://site.test/a.css").body == b"p {}"
    (tmp_path / "dom.html").unlink()
    assert [page.text() for page in read(tmp_path)[0]] == [html]


def test_an_address_is_fetched_politely_and_through_the_guard(site):
    site.add("/robots.txt", b"User-agent: *\nDisallow: /closed", "text/plain")
    site.add("/page", "<p>Год".encode("koi8-r"), "text/html; charset=koi8-r")
    site.add("/crawl.wacz", FORMS["crawl.wacz"], "application/octet-stream")
    pages, errors = read(*map(site.url, ("/page", "/closed", "/crawl.wacz")))
    assert [(page.url, page.text()) for page in pages] == [
        (site.url("/page"), "<p>Год"),
        ("http://site.test/", story(1).decode()),
    ]
    assert ["robots.txt forbids" in error for error in errors] == [True]
    assert "private" in read(site.url("/page"), guard=Guard())[1][0]
    assert "offline" in read(site.url("/page"), guard=None)[1][0]
    assert [(page.form, page.data) for page in read(site.url("/closed"), fetch=False)[0]] == [("address", b"")]


def test_standard_input_and_a_whole_capture_folder_need_no_playwright(tmp_path):
    write_capture(Snapshot(800, 600, title="Stored", html="<p>Text"), tmp_path)
    program = (
        "import sys; sys.modules['playwright'] = None\n"
        "from pageseg.sources import load_source; from pageseg.files.page_read import read_pages\n"
        "print(load_source(sys.argv[1]).title, *(page.url for page in read_pages(['-'], print)))"
    )
    run = subprocess.run([sys.executable, "-c", program, tmp_path], input=FORMS["crawl.wacz"], capture_output=True)
    assert run.stdout.split() == [b"Stored", b"http://site.test/"], run.stderr


@pytest.mark.parametrize("coding", [*page_files.CODINGS, "file", "record", "records"])
def test_a_bomb_is_refused_in_little_memory(coding):
    large = b"<p>" + b" " * 2**25
    if coding in page_files.CODINGS:
        data = response("/", page_files.CODINGS[coding](large), headers=f"Content-Encoding: {coding}\r\n")
    else:
        empty = b"WARC/1.0\r\nContent-Length: 0\r\n\r\n"
        data = gzip.compress({"file": large, "record": response("/", large), "records": empty * 2**19}[coding])
    tracemalloc.start()
    with pytest.raises(InputError, match=r"over \d+ MB"):
        read_page(data, "bomb", limits=Limits(upload_bytes=24 * 2**20))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 16 * 2**20


def resource_record(url, content_type, body):
    head = f"WARC/1.0\r\nWARC-Type: resource\r\nWARC-Target-URI: <{url}>\r\nContent-Type: {content_type}\r\n"
    return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body + b"\r\n\r\n"


def test_spaces_after_a_soft_line_break_are_no_text():
    head = b"MIME-Version: 1.0\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: %s\r\n\r\n"
    page = read_page(head % b"Quoted-Printable " + b"<p>Caf=C3= \t\r\n=A9 =3D \r\nau", "page.mhtml")
    assert page.text() == page.archive().page().body.decode() == "<p>Café = \r\nau"
    assert read_page(head % b"8bit" + b"<p>a = \r\nb", "page.mhtml").text() == "<p>a = \r\nb"


@pytest.mark.parametrize(
    ("html", "charset", "content_type"),
    [
        ("<p>Café</p>", "utf-16-le", "text/html; charset=utf-16le"),
        ("<p>Café</p>", "utf-16-be", "text/html; charset=utf-16be"),
        ("<p>Café</p>", "utf-8", "text/html, text/html"),
        ("<li>Café</li>", "utf-8", ""),
        ("<svg>" + "<path/>" * 3000 + "</svg><p>Café</p>", "utf-8", "text/html"),
    ],
    ids=["little end", "big end", "type twice", "fragment", "icons first"],
)
def test_an_odd_page_is_read_from_a_file_and_from_a_crawl(html, charset, content_type):
    data = html.encode(charset)
    assert read_page(data, "page.html" if content_type else "-").text() == html
    assert read_page(resource_record("http://site.test/", content_type, data), "crawl").text() == html


def test_a_page_with_no_web_address_is_named_whatever_the_case_of_its_type():
    skips = []
    crawl = io.BytesIO(resource_record("file:///a.html", "TEXT/HTML", b"<p>a"))
    assert not list(read_stream(crawl, "crawl", lambda *skip: skips.append(skip)))
    assert skips[0] == ("crawl (file:///a.html)", "Passed over, as it has no web address.")
