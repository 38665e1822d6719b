"""The editor over a live page."""

import pytest

from tests.support.extension.pages import edge_error, news_page
from tests.support.server import wait_until

pytestmark = pytest.mark.browser
BROWSERS = ["chromium-1", "firefox-1"]

UNRULY = """
<style>div, dialog, iframe, button { display: none !important; opacity: 0 !important } * { color: red !important }
.cover { position: fixed; inset: 0; z-index: 2147483647 } #late:modal { display: block !important }</style>
<a class="cover" href="/elsewhere"></a><dialog id="late">Subscribe</dialog>
<script>
  window.heard = [];
  for (const type of ["keydown", "keyup", "click", "mousedown", "pointerdown", "wheel", "contextmenu"]) {
    addEventListener(type, (event) => {
      heard.push(type);
      event.preventDefault();
      event.stopImmediatePropagation();
    }, {capture: true, passive: false});
  }
  HTMLDialogElement.prototype.close = Element.prototype.attachShadow = null;
</script>"""
APP_SHELL = """<!doctype html><title>App</title><body style="margin:0;overflow:hidden">
<div id="pane" style="position:fixed;inset:0;overflow:auto"><header style="height:3000px">Inbox</header></div>
<div id="cookies" style="position:fixed;bottom:0">We use cookies. <button>Accept</button></div><input id="field">"""


def is_on(person, *elements):
    blocks = person.blocks()
    return len(blocks) == len(elements) and all(
        edge_error(block, person.box_of(element)) <= 1 for block, element in zip(blocks, elements, strict=True)
    )


def test_the_page_cannot_disturb_the_editor_and_its_links_do_not_fire(person, site):
    url = site.add("/unruly", news_page(extra=UNRULY))
    person.visit(url)
    person.open_editor()
    person.pick("header", "h")
    x, y, *_ = person.box_of("nav a")
    person.click(x + 5, y + 5)
    person.turn_wheel(200)
    wait_until(lambda: person.on_page("scrollY") == 200, what="the wheel to scroll the page")
    person.on_page("document.querySelector('#late').showModal()")
    person.on_page("window.focus()")
    wait_until(lambda: person.in_editor("document.hasFocus()"), what="the editor to take the keys back")
    person.pick("footer", "f")
    assert is_on(person, "header", "nav a", "footer")
    assert person.on_page("[heard, location.href]") == [[], url]
    assert person.in_editor("getComputedStyle(document.querySelector('.mob-send')).color") == "rgb(255, 255, 255)"

    person.on_page("document.querySelector('[data-mob-overlay]').remove()")
    wait_until(person.has_editor)
    assert is_on(person, "header", "nav a", "footer")


def test_closing_leaves_the_page_as_it_was(person, site):
    person.visit(site.add("/app", APP_SHELL))
    person.on_page("(field.focus(), pane.scrollTo(0, 700))")
    state = "[document.documentElement.outerHTML, pane.scrollTop, scrollY, document.activeElement.id]"
    before = person.on_page(state)
    person.open_editor()
    assert person.on_page("[document.scrollingElement.scrollHeight, scrollY, cookies.checkVisibility()]") == [
        3000,
        700,
        False,
    ]
    person.press_button("Zoom out")
    person.press_button("Close the editor")
    wait_until(lambda: not person.has_editor())
    assert person.on_page(state) == before
    assert person.on_page("document.getAnimations().length") == 0


def test_blocks_follow_their_elements_through_reflows_and_a_reload(person, site):
    url = site.add("/news", news_page())
    person.visit(url)
    person.open_editor()
    person.pick("aside", "i")
    person.pick("footer", "f")
    person.scroll_to(0)
    first = person.blocks()

    person.on_page("document.body.insertAdjacentHTML('afterbegin', '<footer style=\"height: 90px\"></footer>')")
    wait_until(lambda: is_on(person, "aside", "main + footer"))
    person.resize(1000)
    wait_until(lambda: person.on_page("innerWidth") <= 1000 and is_on(person, "aside", "main + footer"))
    assert person.blocks() != first

    person.resize(1280)
    person.visit(url)
    person.open_editor()
    wait_until(lambda: person.blocks() == first)


def test_picking_is_exact_while_zoomed_out(person, site):
    person.visit(site.add("/news", news_page(paragraphs=2)))
    box = person.box_of("article")
    person.open_editor()
    person.press("-")
    person.sees("80%")
    x, y, *_ = person.box_of("article")
    assert x == pytest.approx(box[0] * 0.8, abs=1)
    person.point(x + 4, y + 4)
    person.press("a")
    person.press("+")
    person.sees("100%")
    assert is_on(person, "article")
