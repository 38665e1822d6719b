"""The text of a real capture's frames and shadow roots reaches every feature, from every form of the capture."""

import dataclasses
import re

import pytest
from playwright.sync_api import sync_playwright

from extraction.stored_pages import html_of, read_or_refuse
from pageseg.chromium import launch_options
from pageseg.files.page_read import read_pages
from pageseg.formats import folder
from pageseg.limits import Limits
from pageseg.mining.outline import outline_of_html, outline_of_layout
from pageseg.mining.site_templates.batch import strip_pages
from tests.support.page_texts import words_by_feature
from tests.support.site import make_capture

pytestmark = pytest.mark.browser

PAGE = """<p>one</p><x-card><p>four</p><b slot="head">two</b></x-card><iframe src="/in/frame"></iframe>
<iframe srcdoc="<p>eight</p>"></iframe><iframe src="%s"></iframe><p>nine</p><script>
document.querySelector("x-card").attachShadow({mode: "open"}).innerHTML =
  '<h2><slot name="head"></slot></h2><p>three</p><slot></slot>'</script>"""
WORDS = "one two three four five six seven eight nine"


@pytest.fixture
def address(site):
    site.page(
        '<a href="next">five</a><iframe src="inner" height=60></iframe><script>document.write("<p>seven")</script>',
        "/in/frame",
    )
    site.page("<p>six</p>", "/in/inner")
    site.page("<p>foreign</p>", "/foreign")
    return site.page(PAGE % site.url("/foreign", host="localhost"))


def words_in(path):
    [page] = read_pages([path], print)
    return set(words_by_feature(page.text()).values())


def test_every_form_of_a_capture_gives_one_text(capture, address, site, tmp_path):
    snapshot = capture(address)
    folder.write_capture(snapshot, tmp_path / "capture")
    (tmp_path / "page.warc.gz").write_bytes(snapshot.warc)
    assert " ".join(chunk.text for chunk in outline_of_layout(snapshot.layout).chunks) == WORDS
    assert words_in(tmp_path / "capture") == words_in(tmp_path / "page.warc.gz") == {WORDS}
    runs = [run for chunk in outline_of_html(snapshot.html, formatting=True).chunks for run in chunk.runs]
    assert [run.href for run in runs if run.href] == [site.url("/in/next")]

    # As 0.1.0 wrote it. Its frames are only in the archive, as their server sent them.
    earlier = dataclasses.replace(snapshot, html=re.sub(' data-mob-document="[^"]*"', "", snapshot.html))
    folder.write_capture(earlier, tmp_path / "earlier")
    assert words_in(tmp_path / "earlier") == {WORDS.replace(" seven", "")}
    stripped = strip_pages(read_pages([tmp_path / "earlier"] * 70, print), print, jobs=2)
    assert {"six" in page.text for page in stripped} == {True}


def test_a_stored_capture_gives_that_text(capture, address, collection):
    snapshot = capture(address)
    stored = make_capture(collection, snapshot)
    assert " ".join(chunk.text for chunk in read_or_refuse(stored).outline.chunks) == WORDS
    assert set(words_by_feature(html_of(stored)).values()) == {WORDS}
    earlier = dataclasses.replace(snapshot, html=re.sub(' data-mob-document="[^"]*"', "", snapshot.html))
    assert set(words_by_feature(html_of(make_capture(collection, earlier))).values()) == {WORDS.replace(" seven", "")}


def test_chromiums_mhtml_gives_that_text(address, tmp_path):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(**launch_options()).new_page()
        page.goto(address)
        saved = page.context.new_cdp_session(page).send("Page.captureSnapshot")["data"]
    (tmp_path / "page.mhtml").write_text(saved, newline="")
    assert words_in(tmp_path / "page.mhtml") == {WORDS}


def test_a_capture_that_was_cut_is_read_by_every_feature(capture, site, monkeypatch):
    monkeypatch.setenv("MOB_MAX_NODES", "100")
    snapshot = capture(site.page("".join(f"<p>row{n}</p>" for n in range(300))), limits=Limits())
    assert any("its HTML was cut" in note for note in snapshot.notes)
    assert set(words_by_feature(snapshot.html).values()) == {" ".join(f"row{n}" for n in range(84))}
