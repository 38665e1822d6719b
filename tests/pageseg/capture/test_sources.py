import gzip
import json

import pytest

from pageseg.errors import InputError
from pageseg.files import mhtml, warc
from pageseg.files.page_read import read_page
from pageseg.formats import folder
from pageseg.limits import Limits
from pageseg.sources import load_source
from tests.support.loopback_site import png

pytestmark = pytest.mark.browser

MHTML = b"""From: <Saved by Blink>
MIME-Version: 1.0
Content-Type: multipart/related; type="text/html"; boundary="PART"

--PART
Content-Type: text/html
Content-Location: http://site.test/news/

<!doctype html><title>Saved</title><link rel=stylesheet href="cid:css-1@mhtml.blink"><body style="margin:0">
<h1 class=lead>Headline</h1><div><template shadowmode="open">Shadow</template></div>
<iframe src="cid:frame-1@mhtml.blink">
</iframe><script>document.body.append("Script")</script>
--PART
Content-Type: text/css
Content-Location: cid:css-1@mhtml.blink

h1 {margin: 0; height: 80px; background: url(back.svg)}
--PART
Content-Type: image/svg+xml
Content-Location: http://site.test/news/back.svg

<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9" fill="red"/></svg>
--PART
Content-Type: text/html
Content-ID: <frame-1@mhtml.blink>

Framed
--PART--
""".replace(b"\n", b"\r\n")


@pytest.fixture
def webis_folder(tmp_path):
    (tmp_path / "page.mhtml").write_bytes(MHTML)
    (tmp_path / "screenshot.png").write_bytes(png("blue", (1000, 500)))
    (tmp_path / "nodes.csv").write_text(
        "left,bottom,right,top,xpath\n0,77,1000,0,/HTML[1]/BODY[1]/H1[1]\n0,30,90,0,/HTML[1]/BODY[1]/H1[1]/text()[1]\n"
    )
    return tmp_path


def test_mhtml_keeps_its_styles_frames_and_shadow_roots(capture, texts, pixels, tmp_path):
    (tmp_path / "saved").write_bytes(b"\xef\xbb\xbf" + MHTML)
    snapshot = capture(tmp_path / "saved", width=800)
    assert (snapshot.url, snapshot.title, snapshot.width) == ("http://site.test/news/", "Saved", 800)
    assert texts(snapshot) == ["Headline", "Shadow", "Framed"]
    assert pixels(snapshot.screenshot)[70, 700].tolist() == [255, 0, 0]
    assert warc.read(snapshot.warc).find("http://site.test/news/back.svg")


def test_an_html_file_gets_its_assets_and_no_other_file(capture, texts, pixels, tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "red dot.png").write_bytes(png("red"))
    (tmp_path / "pages" / "notes.txt").write_text("Private")
    page = """<meta charset=windows-1252><body style="margin:0"><img src="../red dot.png"><p>Año</p>
        <script>fetch("notes.txt").then((answer) => document.body.append(answer.status))</script>"""
    (tmp_path / "pages" / "año.HTM").write_bytes(page.encode("cp1252"))
    snapshot = capture(tmp_path / "pages" / "año.HTM")
    assert (snapshot.url, texts(snapshot)) == ("", ["Año", "404"])
    assert pixels(snapshot.screenshot)[5, 5].tolist() == [255, 0, 0]
    assert tmp_path.name not in snapshot.html


def test_an_archive_stays_off_the_network(site, capture, tmp_path):
    (tmp_path / "a.mhtml").write_bytes(MHTML.replace(b"Headline", f"<img src={site.url()}>".encode()))
    capture(tmp_path / "a.mhtml", layout_only=True)
    assert site.connections == 0


def test_a_folder_keeps_its_screenshot_and_boxes_and_gets_the_rest(capture, webis_folder):
    snapshot = capture(webis_folder)
    heading, text = snapshot.layout.nodes
    assert snapshot.screenshot == (webis_folder / "screenshot.png").read_bytes()
    assert (snapshot.width, snapshot.height, heading.height) == (1000, 500, 77)
    assert (heading.attributes, heading.style["font-weight"], text.text) == ({"class": "lead"}, "700", "Headline")
    assert warc.read(snapshot.warc).rendered == snapshot.html


def test_without_chromium_a_folder_gives_what_it_has(webis_folder, monkeypatch):
    monkeypatch.setenv("MOB_CHROMIUM", str(webis_folder / "absent"))
    snapshot = load_source(webis_folder)
    assert (len(snapshot.layout.nodes), snapshot.html) == (2, None)
    assert "page.mhtml was not rendered" in snapshot.notes[0]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.html", b"", "empty"),
        ("a.html", b"%PDF-1.7", "PDF"),
        ("a.html", png("red"), "a picture"),
        ("a.wacz", b"PK\x03\x04", "cut short"),
        ("a.mhtml", MHTML[:500], "cut short"),
        ("a.mhtml", b"Subject: some words", "no HTML page"),
        ("a.warc", b"some words", "plain text"),
        ("a.html.gz", gzip.compress(b"<p>" * 2**20), "over 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_before_any_browser_starts(name, data, cause):
    with pytest.raises(InputError, match=cause):
        read_page(data, name, limits=Limits(upload_bytes=2**20))


def test_an_mhtml_of_countless_parts_is_refused():
    with pytest.raises(InputError, match="parts"):
        mhtml.read(MHTML + b"--PART\r\n" * 50_000)


def test_the_command_writes_a_folder_that_is_a_source_in_turn(mob, site, tmp_path):
    done = mob("capture", site.page("<p>Hello"), "--out", tmp_path / "first", "--width", 900)
    assert (done.returncode, done.stdout) == (0, "")
    names = {"screenshot.png", "dom.html", "nodes.csv", "nodes-texts.csv", "layout.json", "page.warc.gz"}
    assert {file.name for file in (tmp_path / "first").iterdir()} == names
    assert json.loads((tmp_path / "first" / "layout.json").read_text())["width"] == 900
    assert mob("capture", tmp_path / "first", "--out", tmp_path / "second", MOB_CHROMIUM="absent").returncode == 0
    assert folder.read(tmp_path / "second") == folder.read(tmp_path / "first")


def test_the_command_names_a_missing_file(mob, tmp_path):
    done = mob("capture", tmp_path / "absent.html", "--out", tmp_path / "out")
    assert (done.returncode, "no file or folder" in done.stderr, (tmp_path / "out").exists()) == (2, True, False)
