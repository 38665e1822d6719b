import gzip
import subprocess
import sys

import pytest

from pageseg.files import warc
from pageseg.files.archive import Archive
from pageseg.files.page_read import read_pages
from pageseg.sources import CaptureOptions, snapshot_of_page
from tests.support.page_files import response, story, wacz

pytestmark = pytest.mark.browser


def test_odd_addresses_headers_and_encodings_give_a_valid_warc_that_replays(site, capture, pixels, texts, tmp_path):
    site.picture("/año 画.png", "red")
    site.redirect("/moved", "/año 画.png")
    site.add("/s.css", "p::after {content: 'é'}".encode("latin-1"), "text/css; charset=iso-8859-1")
    site.add(
        "/pá gina",
        "<meta charset=shift_jis><link rel=stylesheet href=s.css><p>日本語</p><img src=moved>".encode("shift_jis"),
        "text/html",
        headers={"X-Title": "año 画 x", "Set-Cookie": "session=secret"},
    )
    snapshot = capture(site.url("/pá gina#part"))
    file = tmp_path / "page.warc.gz"
    file.write_bytes(snapshot.warc)
    site.close()
    check = subprocess.run([sys.executable, "-m", "warcio.cli", "check", "-v", file], capture_output=True, text=True)
    assert (check.returncode, "digest pass" in check.stdout) == (0, True)
    assert b"session=secret" not in gzip.decompress(snapshot.warc)
    replayed = capture(file)
    assert texts(replayed) == ["日本語"]
    assert (pixels(replayed.screenshot) == pixels(snapshot.screenshot)).all()
    archive = warc.read(snapshot.warc)
    file.write_bytes(warc.write(Archive(archive.url, archive.resources)))
    assert (pixels(capture(file).screenshot) == pixels(snapshot.screenshot)).all()


def test_each_page_of_a_crawl_is_shown_with_its_styles_and_what_its_scripts_load(capturer, texts, tmp_path):
    head = "<link rel=stylesheet href=/site.css>"
    script = "<script>document.write(`<script src=/la${'te'}.js><\\/script>`)</script>"
    pages = [response("/1", story(1, head, script)), response("/2", story(2, head))]
    late = response("/late.js", b"document.write('<p>Late')", "text/javascript")
    (tmp_path / "crawl").write_bytes(wacz(pages, [response("/site.css", b"html {height: 2000px}", "text/css"), late]))
    read = read_pages([tmp_path / "crawl"], print)
    first, second = (snapshot_of_page(page, CaptureOptions(guard=None), capturer) for page in read)
    assert (first.height, second.height, texts(first)[-1]) == (2000, 2000, "Late")
    archived = [[resource.url.rpartition("/")[2] for resource in warc.read(s.warc).resources] for s in (first, second)]
    assert archived == [["1", "site.css", "late.js"], ["2", "site.css"]]


def test_of_several_pages_the_first_is_taken_and_the_others_are_named(capture, tmp_path):
    (tmp_path / "crawl").write_bytes(
        response("/1", story(1), fields="WARC-Truncated: time\r\n") + response("/2", story(2))
    )
    snapshot = capture(tmp_path / "crawl", layout_only=True)
    assert snapshot.title == "Story 1"
    assert snapshot.notes == (
        "The page was cut short when it was archived. Its end is missing.",
        "Of its 2 pages, only http://site.test/1 was taken. The others are http://site.test/2.",
    )
