"""Sidebars that scroll and bars along the window's foot, as parts of one long page."""

import pytest

from tests.support.extension.pages import painted_box

pytestmark = [pytest.mark.browser, pytest.mark.sweep]

RED, BLUE = "#e01010", "#1010e0"
MENU = f"""<aside><div id=brand style="height:60px">Brand</div><nav><a href=/ style="display:block;height:1100px">First
  </a><div style="height:40px;background:{RED}">Last</div></nav></aside>"""
BAR = f"<footer style='height:50px;background:{BLUE}'>Legal</footer>"
FIXED = "aside{position:fixed;top:0;bottom:0;width:200px} main{margin-left:200px}"
SCROLLS = "nav{height:calc(100vh - 60px);overflow:auto}"


def lines(count):
    return "".join(f"<div style='height:20px'>Line {number}</div>" for number in range(count))


def box_of(snapshot, tag):
    node = next(node for node in snapshot.layout.nodes if node.tag == tag)
    return [node.x, node.y, node.width, node.height]


@pytest.mark.parametrize(
    ("style", "count", "height"),
    [
        (FIXED + SCROLLS, 100, 2000),
        (FIXED + SCROLLS + "aside,nav{transition:all 60s}", 10, 1200),
        (FIXED + "aside{display:flex;flex-direction:column} nav{flex:1;overflow:hidden}", 100, 2000),
        (FIXED + SCROLLS + "#app{position:relative;overflow:hidden}", 10, 1200),
        ("#app{display:flex} aside{position:sticky;top:0;width:200px;max-height:100vh;overflow:auto}", 100, 2000),
        (
            SCROLLS + "body{overflow:hidden} #app{display:flex;height:100vh;overflow:hidden} aside{width:200px}",
            10,
            1200,
        ),
        (SCROLLS + "#app{display:flex;position:fixed;inset:0} aside{width:200px} main{flex:1;overflow:auto}", 45, 1200),
    ],
    ids=["fixed", "longer-than-the-page", "scripted", "clipped", "sticky", "shell", "beside-a-scroller"],
)
def test_a_sidebar_that_scrolls_is_whole(site, capture, pixels, texts, style, count, height):
    snapshot = capture(site.page(f"<style>{style}</style><div id=app>{MENU}<main>{lines(count)}</main></div>"))
    assert painted_box(pixels(snapshot.screenshot), RED) == [0, 1160, 200, 40]
    assert "Last" in texts(snapshot)
    assert (snapshot.height, box_of(snapshot, "MAIN")[:2]) == (height, [200, 0])


@pytest.mark.parametrize(
    ("style", "box"),
    [
        ("footer{position:fixed;inset:auto 0 0} main{padding-bottom:50px}", [0, 2000, 1366, 50]),
        ("footer{position:fixed;inset:auto 0 0}", [0, 2000, 1366, 50]),
        ("footer{position:fixed;inset:auto 0 0} #app{position:relative;overflow:hidden}", [0, 2000, 1366, 50]),
        ("footer{position:fixed;bottom:10px;left:50%;width:800px;translate:-50%}", [283, 1940, 800, 50]),
        ("footer{position:sticky;bottom:0}", [0, 2000, 1366, 50]),
        ("footer{position:fixed;inset:auto 0 0} main{height:718px;overflow:auto}", [0, 2000, 1366, 50]),
    ],
    ids=["with-room", "without-room", "clipped", "centred", "sticky", "under-a-scroller"],
)
def test_a_bar_at_the_foot_of_the_window_ends_the_page_and_covers_no_text(site, capture, pixels, tmp_path, style, box):
    snapshot = capture(site.page(f"<style>{style}</style><div id=app><main>{lines(100)}</main>{BAR}</div>"))
    assert painted_box(pixels(snapshot.screenshot), BLUE) == box_of(snapshot, "FOOTER") == box
    (archive := tmp_path / "page.warc.gz").write_bytes(snapshot.warc)
    assert (pixels(capture(archive).screenshot) == pixels(snapshot.screenshot)).all()


@pytest.mark.parametrize(
    "body",
    [
        f"<style>aside{{position:fixed;top:0;bottom:0;width:200px}} {SCROLLS}</style>{MENU}{lines(100)}",
        f"<style>aside{{width:200px}} {SCROLLS}</style>{MENU}{lines(100)}",
        f"<style>footer{{position:fixed;right:0;bottom:0;width:50px}}</style>{lines(100)}{BAR}",
        f"<style>footer{{position:fixed;inset:auto 0 0}}</style>{lines(10)}{BAR}",
    ],
    ids=["drawer-over-the-text", "list-in-the-flow", "button", "short-page"],
)
def test_what_is_no_sidebar_and_no_bar_across_the_page_stays_as_it_is(site, capture, body):
    url = site.page(body)
    assert capture(url, layout_only=True).html == capture(url, layout_only=True, unroll=False).html
