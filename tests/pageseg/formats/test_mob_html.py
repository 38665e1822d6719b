import dataclasses
import io

import numpy as np
import pytest
from PIL import Image

from mob.demo.catalogue import CAPTURES
from pageseg.files import warc
from pageseg.files.archive import Archive, Resource
from pageseg.formats import folder, frozen_page, layout_json
from pageseg.formats.exports import export
from pageseg.formats.records import PageRecord, SegmentationRecord
from pageseg.geometry import Block
from pageseg.sources import load_source
from tests.support.loopback_site import png

pytestmark = [pytest.mark.browser, pytest.mark.sweep]

WINDOWS = [(1900, 1100, "dark"), (320, 480, "light")]
SHEET = """
@import url(wide.css) (min-width: 1000px);
:root { color-scheme: light dark }
html, body { height: 100%; margin: 0 }
body > div { padding: 9px; max-width: 100% }
#hero { height: 50%; width: 80vw; background: image-set("red.png" 1x) }
#card { height: 30dvh; background: teal; @media (300px <= width < 40em) { margin-left: 10vmin } }
@media (prefers-color-scheme: dark) { #card { background: olive } }
@media not all and (orientation: portrait) { #card { width: 50% } }
#bar { position: fixed; inset: 10% 0 40% auto; width: 30px; background: purple }
#badge { position: absolute; right: 5%; top: 20%; width: 40px; height: 40px; background: orange }
"""
PAGE = """<!doctype html><link rel=stylesheet href=look.css><link rel=preconnect href="{lost}">
<link rel=stylesheet href=wide.css media="(min-width: 1800px)"><meta http-equiv=refresh content="900;url={lost}">
<div id=hero></div><div id=card>Card</div><div id=bar></div><div id=badge></div>
<div style="height: 20vh; background: url({lost})"><img src="{lost}" alt=""></div>
<picture><source media="(max-width: 500px)" srcset="red.png 80w"><img src=blue.png></picture>
<svg width=60 height=60><use href="icons.svg#box"/></svg>
<p id=host></p><iframe src=frame.html></iframe><iframe srcdoc="<img src=blue.png width=200>"></iframe>
<div style="height: 900px"></div>
<script>host.attachShadow({{mode: "open"}}).innerHTML =
  "<style>img {{ width: 30vw; height: 50px }}</style><img src=blue.png>"</script>"""


def exported(snapshot, blocks):
    return export(PageRecord("page", snapshot), SegmentationRecord("manual", "reader-1", tuple(blocks)), "html")


def block_on(snapshot, element_id):
    node = next(node for node in snapshot.layout.nodes if node.attributes.get("id") == element_id)
    return Block(node.x, node.y, node.width, node.height, "other")


@pytest.fixture
def check(browser, tmp_path):
    """Opens the export of a snapshot in a window, and compares it with the screenshot."""

    def run(snapshot, block, window, is_marked=True):
        (file := tmp_path / "export.html").write_bytes(exported(snapshot, [block]))
        size, requests = {"width": window[0], "height": window[1]}, []
        with browser.new_context(viewport=size, color_scheme=window[2], offline=True) as context:
            tab = context.new_page()
            tab.on("request", lambda request: requests.append(request.url))
            tab.goto(file.as_uri())
            box = {"x": block.x, "y": block.y, "width": block.width, "height": block.height}
            assert tab.locator("div.MobBlock").bounding_box() == box
            if is_marked:
                assert tab.locator("[data-mobdomtag]").first.bounding_box() == pytest.approx(box, abs=1)
            tab.locator("div.MobBlock").evaluate("rectangle => rectangle.remove()")
            whole = {"x": 0, "y": 0, "width": snapshot.width, "height": snapshot.height}
            shown = tab.screenshot(full_page=True, clip=whole)
        assert [url for url in requests if not url.startswith("data:")] == [file.as_uri()]
        ours, theirs = (
            np.asarray(Image.open(io.BytesIO(each)).convert("RGB"), int) for each in (shown, snapshot.screenshot)
        )
        assert ours.shape == theirs.shape
        assert (np.abs(ours - theirs).max(axis=2) > 40).mean() < 0.0005

    return run


@pytest.fixture
def shop():
    return folder.read(CAPTURES / "shop")


@pytest.mark.parametrize("window", WINDOWS)
def test_a_demo_page_looks_like_its_screenshot(check, shop, window):
    check(shop, block_on(shop, "menu"), window)


def test_nestings_that_a_script_made_stay_together(check, site):
    url = site.page("""<style>p, form {padding:20px; border:9px solid teal} div {height:50px; background:red}</style>
    <p id=a>Intro</p><form id=b>Outer</form><p id=last>Last</p><script>
    a.append(document.createElement("div"), "More"); b.prepend(document.createElement("form"))</script>""")
    snapshot = load_source(url)
    check(snapshot, block_on(snapshot, "last"), WINDOWS[0])


@pytest.mark.slow
def test_lazy_content_far_down_is_there_at_once_and_keeps_its_styles(check, site):
    site.add("/red.png", png("red"), "image/png")
    site.add("/frame.html", "<body style=background:blue>")
    url = site.page("""<style>[loading=lazy] {display:block} body {[loading="lazy"] {margin:30px}}</style>
        <div style=height:12000px></div><img loading=lazy src=red.png><iframe loading=lazy src=frame.html></iframe>
        <img loading=lazy sizes=auto srcset="red.png 90w" width=70 height=70><p id=end>The end</p>""")
    snapshot = load_source(url)
    check(snapshot, block_on(snapshot, "end"), WINDOWS[0])


@pytest.mark.parametrize("view", [{}, {"device": "phone", "dark": True}], ids=["desktop", "dark-phone"])
def test_a_page_that_asks_about_its_window_looks_the_same_in_any(check, site, view):
    site.add("/look.css", SHEET, "text/css")
    site.add("/wide.css", "#card { padding-top: 40px }", "text/css")
    icons = '<svg xmlns="http://www.w3.org/2000/svg"><symbol id="box"><rect width="60" height="60"/></symbol></svg>'
    site.add("/icons.svg", icons, "image/svg+xml")
    site.add("/frame.html", f'<body style="height: 50vh; background: url(red.png)"><img src="{site.url("/lost")}">')
    site.add("/red.png", png("red"), "image/png")
    site.add("/blue.png", png("blue"), "image/png")
    snapshot = load_source(site.add("/", PAGE.format(lost=site.url("/lost"))), **view)
    for window in WINDOWS:
        check(snapshot, block_on(snapshot, "card"), window)


@pytest.mark.parametrize(
    "sheet",
    [
        "html { max-width: 600px; margin: 30px auto; padding: 20px } div { background: teal }",
        "html { position: relative } div { position: absolute; bottom: 0; background: teal }",
        "body { position: relative; margin: 30px; border: 9px solid } div { position: fixed; inset: auto 0 0 }",
    ],
    ids=["centred root", "footer on the root", "positioned body"],
)
def test_a_saved_page_keeps_its_sheet_and_its_places(check, tmp_path, sheet):
    (tmp_path / "look.css").write_text(sheet)
    body = f"<p id=lead>{'Tide ' * 2000}</p><div>Foot</div>"
    (tmp_path / "page.html").write_text(f"<!doctype html><link rel=stylesheet href=look.css>{body}")
    snapshot = load_source(tmp_path / "page.html", offline=True)
    check(snapshot, block_on(snapshot, "lead"), WINDOWS[0])


@pytest.mark.parametrize("trouble", ["no archive", "a damaged archive", "an unread sheet", "too large"])
def test_the_screenshot_stands_in_for_an_archive_that_cannot_be_used(check, shop, monkeypatch, trouble):
    monkeypatch.setattr(frozen_page, "MAX_BYTES", 100)
    page_alone = warc.write(Archive(shop.url, (Resource(shop.url, shop.html.encode(), "text/html"),)))
    archive = {"a damaged archive": b"\x1f\x8bwarc", "an unread sheet": page_alone, "too large": shop.warc}.get(trouble)
    check(dataclasses.replace(shop, warc=archive), block_on(shop, "menu"), WINDOWS[0], is_marked=False)


def test_the_window_that_a_layout_names_counts(shop):
    layout = layout_json.read(layout_json.write(dataclasses.replace(shop.layout, window=(1381, 950))))
    html = '<p style="height: 100vh; width: 100vw">'
    archive = warc.write(Archive(shop.url, (Resource(shop.url, html.encode(), "text/html"),)))
    page = exported(dataclasses.replace(shop, layout=layout, html=html, warc=archive), [])
    assert b"height: 950.0000px; width: 1381.0000px" in page
