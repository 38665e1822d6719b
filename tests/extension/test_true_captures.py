"""A capture has what the person saw in the editor, or says that it does not."""

import pytest

from tests.support.extension.pages import edge_error, painted_box
from tests.support.extension.stored import Stored
from tests.support.server import wait_until

pytestmark = [pytest.mark.browser, pytest.mark.services]
BROWSERS = ["chromium-1", "firefox-1"]

RED, GREEN, BLUE = "#e01010", "#10a010", "#1010e0"
ROWS = """<style>.row { position: absolute; width: 90%; height: 90px; background: #def }</style>
<header style="height:80px">Tide log</header><div id="pane"><div id="list" style="position:relative;height:3000px">
</div></div><script>function draw() {
  const first = Math.floor((scrollY + pane.scrollTop) / 100);
  list.innerHTML = Array.from({length: Math.min(9, 30 - first)}, (_, at) =>
    `<div class="row" style="top:${100 * (first + at)}px">Reading ${first + at}</div>`).join("");
} addEventListener("scroll", draw, true); draw()</script>"""
SECTIONS = """<style>section { height: 700px; transition: opacity .4s } .away { opacity: 0 }</style>
<header style="height:80px">Manual</header><section>One</section><section>Two</section><section>Three</section>
<script>const seen = new IntersectionObserver((all) => all.forEach(({target, isIntersecting}) => { CHANGE }));
document.querySelectorAll("section").forEach((it) => seen.observe(it))</script>"""


def opened(person, url):
    person.visit(url)
    person.open_editor()
    person.pick("header", "h")
    return url


@pytest.mark.parametrize(
    "script",
    [
        "onscroll = () => { bar.classList.toggle('away', scrollY > last); last = scrollY }",
        "onscroll = () => { clearTimeout(last); last = setTimeout(() => bar.style.top = scrollY ? '-99px' : '', 600) }",
        "setInterval(() => document.body.classList.toggle('down', scrollY > 50), 300)",
        "onscroll = () => scrollY > 300 && bar.classList.add('away')",
    ],
    ids=["direction", "timer", "polled", "for-good"],
)
def test_a_header_that_hides_on_scrolling_is_in_the_capture(person, site, server, tab, script):
    body = f"""<style>header {{ position: fixed; inset: 0 0 auto; height: 70px; background: {RED}; transition: all .5s;
      text-align: center }} .away {{ transform: translateY(-100%) }} .down header {{ opacity: 0 }}</style>
      <header id="bar">Gazette</header><div style="height:1700px"></div><footer style="height:90px">End</footer>
      <script>let last = 0; {script}</script>"""
    url = opened(person, site.page(body))
    person.pick("footer", "f")
    person.send()
    stored = Stored(person.api, url)
    assert painted_box(stored.pixels, RED) == stored.blocks[0] == [0, 0, stored.capture["width"], 70]
    assert "Gazette" in stored.part("layout").decode()
    assert stored.notes == ""
    tab.goto(f"{server.url}/captures/{stored.capture['id']}/archive/file")
    header = tab.locator("header")
    assert (header.bounding_box()["y"], header.evaluate("it => getComputedStyle(it).opacity")) == (0, "1")


def test_a_header_that_shows_only_further_down_is_not_in_the_capture(person, site):
    body = f"""<header style="height:1700px;background:{GREEN}"></header>
      <nav id="bar" hidden style="position:fixed;inset:0 0 auto;height:70px;background:{RED}">Gazette</nav>
      <script>onscroll = () => bar.hidden = scrollY < 300</script>"""
    url = opened(person, site.page(body))
    person.scroll_to(500)
    wait_until(lambda: person.on_page("bar.getAnimations().length"), what="the editor to see the bar")
    person.send()
    stored = Stored(person.api, url)
    assert (painted_box(stored.pixels, GREEN), stored.notes) == (stored.blocks[0], "")


def test_the_review_names_the_blocks_that_lost_their_content_and_the_work_stays(person, site):
    body = """<header style="height:80px">Gazette</header><nav style="height:80px">World and sport</nav>
      <aside style="height:80px">Rain at noon</aside><div style="height:1200px"></div><script>onscroll = () => {
        if (scrollY < 400) return;
        document.querySelector("nav").style.visibility = "hidden";
        document.querySelector("aside").textContent = "Buy these boots";
      }</script>"""
    opened(person, site.page(body))
    person.pick("nav", "n")
    person.pick("aside", "i")
    blocks = person.blocks()
    person.review()
    text = person.editor_text()
    assert "The capture lacks what block 2 held. World and sport" in text
    assert "Block 3 no longer holds what it held. Rain at noon" in text
    assert "lock 1 " not in text
    person.press_button("Cancel")
    assert person.blocks() == blocks


def test_a_block_on_a_row_of_a_virtual_list_stays_there_and_is_named(person, site):
    url = opened(person, site.page(ROWS))
    person.scroll_to(1900)
    wait_until(lambda: person.on_page("list.textContent.includes('Reading 20')"))
    person.point(5, 185)
    wait_until(lambda: "div.row" in person.editor_text())
    person.press("a")
    person.review()
    assert "The capture lacks what block 2 held. Reading 20" in person.editor_text()
    person.confirm()
    stored = Stored(person.api, url)
    assert stored.blocks[1][1::2] == [2080, 90]
    assert "The capture lacks it." in stored.notes


@pytest.mark.parametrize(
    ("body", "is_lacking"),
    [
        (ROWS + "<style>#pane { height: calc(100vh - 80px); overflow: auto }</style>", True),
        (SECTIONS.replace("CHANGE", "target.textContent = isIntersecting ? 'Step' : ''"), True),
        (SECTIONS.replace("CHANGE", "target.classList.toggle('away', !isIntersecting)"), True),
        (SECTIONS.replace("CHANGE", "if (isIntersecting) target.textContent = 'Loaded'"), False),
    ],
    ids=["list-in-a-scroller", "emptied", "faded", "loaded-once"],
)
def test_content_that_shows_only_in_the_window_is_said_to_be_missing(person, site, body, is_lacking):
    url = opened(person, site.page(body))
    person.review()
    assert ("only while it is in the window" in person.editor_text()) == is_lacking
    person.confirm()
    assert ("The capture lacks it." in Stored(person.api, url).notes) == is_lacking


@pytest.mark.parametrize(
    ("step", "is_moving"),
    [("ticker.style.marginLeft = `${(++count * 3) % 900}px`", True), ("ticker.textContent = ++count", False)],
    ids=["moving", "rewritten-in-place"],
)
def test_a_box_in_no_block_that_keeps_moving_is_noted(person, site, step, is_moving):
    body = f"""<header style="height:80px">Gazette</header><p id="ticker" style="width:200px">Shares rise</p>
      <script>let count = 0; setInterval(() => {step}, 10)</script>"""
    url = opened(person, site.page(body))
    person.review()
    assert ("kept moving" in person.editor_text()) == is_moving
    person.confirm()
    assert ("kept moving while it was photographed" in Stored(person.api, url).notes) == is_moving


def test_a_sidebar_is_whole_and_a_fixed_footer_ends_the_page_until_the_editor_closes(person, site):
    body = f"""<aside style="position:fixed;inset:0 auto 0 0;width:200px;overflow:auto;background:{GREEN}">
      <div style="height:1300px"></div></aside><main style="margin-left:200px;height:1500px;padding-bottom:60px"></main>
      <footer style="position:fixed;inset:auto 0 0 200px;height:60px;background:{BLUE}"></footer>"""
    person.visit(url := site.page(body))
    person.on_page("document.querySelector('aside').scrollTo(0, 120)")
    state = "[document.querySelector('aside').scrollTop, document.querySelector('footer').style.cssText]"
    before = person.on_page(state)
    person.open_editor()
    person.pick("aside", "n")
    person.pick("footer", "f")
    person.on_page("void (document.querySelector('main').style.height = '1700px')")
    wait_until(lambda: person.blocks()[1][1] == 1700)
    person.send()
    stored = Stored(person.api, url)
    assert [block[1::2] for block in stored.blocks] == [[0, 1300], [1700, 60]]
    for block, colour in zip(stored.blocks, (GREEN, BLUE), strict=True):
        assert edge_error(block, painted_box(stored.pixels, colour)) <= 1
    person.press_button("Close the editor")
    wait_until(lambda: not person.has_editor())
    assert person.on_page(state) == before
