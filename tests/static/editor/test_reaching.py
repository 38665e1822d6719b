"""Every part of a page can be pointed at."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.editor import layout_of, open_core

pytestmark = pytest.mark.browser
BODY, ASIDE = (0, 0, 1000, 1600), (720, 100, 280, 400)


def test_the_highlight_follows_the_pointer_again_after_widening_to_the_body(editor):
    editor.hover(300, 200)
    editor.press(*["ArrowUp"] * 3)
    editor.hover(310, 205)
    assert editor.highlight == BODY
    editor.hover(800, 200)
    assert editor.highlight == ASIDE


def test_a_large_step_is_still_meant_once_the_pointer_has_reached_the_labels(editor, tab):
    editor.hover(300, 200)
    editor.press(*["ArrowUp"] * 3)
    mouse, started = tab.context.new_cdp_session(tab), time.time()
    labels = tab.locator(".mob-palette").bounding_box()
    for seconds, (x, y) in [(0, editor.on_screen(800, 450)), (0.1, (labels["x"], labels["y"] + 9))]:
        mouse.send("Input.dispatchMouseEvent", {"type": "mouseMoved", "x": x, "y": y, "timestamp": started + seconds})
    editor.button("Section").click()
    assert editor.blocks == [(*BODY, "section")]


def test_a_step_of_the_breadcrumb_is_given_up_when_the_pointer_heads_elsewhere(editor):
    editor.hover(300, 200)
    editor.press("ArrowUp")
    editor.button("p").click()
    editor.hover(300, 490)
    editor.hover(300, 400)
    assert editor.highlight == (20, 120, 600, 150)
    editor.hover(900, 400)
    assert editor.highlight == ASIDE


def test_a_toolbox_over_the_header_makes_way_and_comes_back(editor, tab):
    editor.button("Move the toolbox").hover()
    tab.mouse.down()
    tab.mouse.move(0, 0)
    tab.mouse.up()
    editor.hover(300, 350)
    tab.mouse.wheel(0, -100)
    expect(tab.locator(".mob-toolbox")).to_have_attribute("data-dodge", "bottom")
    editor.add(30, 30, "n")
    assert editor.blocks == [(20, 20, 100, 40, "nav")]
    tab.mouse.wheel(0, 100)
    expect(tab.locator(".mob-toolbox")).to_have_css("top", "0px")


def test_the_toolbox_stays_where_the_page_scrolls_clear_of_it(editor, tab):
    home = tab.locator(".mob-toolbox").bounding_box()
    editor.hover(300, 350)
    tab.mouse.wheel(0, 5000)
    tab.wait_for_function("document.querySelector('.mob-plane').getBoundingClientRect().bottom < innerHeight - 160")
    editor.add(500, 1590, "f")
    assert (editor.blocks, tab.locator(".mob-toolbox").bounding_box()) == ([(0, 1500, 1000, 100, "footer")], home)


def test_the_folded_toolbox_uncovers_the_page_and_the_keys_go_on(tab):
    layout = layout_of(1000, 1600, ("DIV", 0, 300, 1000, 900))
    editor = open_core(tab, {"width": 1000, "height": 1600, "layout": layout})
    covered = tab.locator(".mob-palette").bounding_box()
    editor.press("Shift+H")
    tab.mouse.move(covered["x"], covered["y"])
    editor.press("s")
    assert editor.blocks == [(0, 300, 1000, 900, "section")]
    editor.button("Hide or show the tools").click()
    expect(editor.button("Send")).to_be_visible()
