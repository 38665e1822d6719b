import time

import pytest

from tests.support.editor import layout_of, open_core

pytestmark = pytest.mark.browser
PARAGRAPH, ARTICLE, MAIN = (20, 120, 600, 150), (0, 100, 700, 400), (0, 100, 1000, 400)


def test_hovering_and_a_key_add_a_labelled_block_and_another_key_relabels_it(editor):
    editor.hover(300, 200)
    assert editor.highlight == PARAGRAPH
    editor.press("a")
    assert editor.blocks == [(*PARAGRAPH, "article")]
    editor.press("7")
    assert editor.blocks == [(*PARAGRAPH, "other")]


def test_arrows_widen_past_equal_boxes_and_the_choice_survives_a_shaky_hand(editor):
    editor.hover(300, 200)
    editor.press("ArrowUp", "ArrowUp")
    assert editor.highlight == MAIN
    editor.press("ArrowDown")
    editor.hover(300, 350)
    assert editor.highlight == ARTICLE
    editor.hover(800, 200)
    assert editor.highlight == (720, 100, 280, 400)


@pytest.mark.parametrize("modifier", ["Alt", "Shift"])
def test_the_wheel_with_a_modifier_widens_and_a_click_adds(editor, tab, modifier):
    editor.hover(300, 200)
    tab.keyboard.down(modifier)
    tab.mouse.wheel(0, -100)
    tab.keyboard.up(modifier)
    tab.locator(".mob-crumb[aria-current=true]", has_text="article").wait_for()
    editor.click(300, 200)
    assert editor.blocks == [(*ARTICLE, None)]


def test_an_element_that_another_covers_can_be_reached(tab):
    layout = layout_of(1000, 600, ("DIV", 100, 100, 300, 300), ("DIV", 50, 50, 500, 400))
    editor = open_core(tab, {"width": 1000, "height": 600, "layout": layout})
    editor.hover(200, 200)
    assert editor.highlight == (100, 100, 300, 300)
    editor.press("ArrowUp")
    assert editor.highlight == (50, 50, 500, 400)


def test_the_mouse_alone_adds_widens_labels_and_sends(editor, tab):
    editor.click(300, 350, button="right")
    tab.get_by_role("dialog").get_by_role("button", name="Section").click()
    assert editor.blocks == [(20, 300, 600, 150, "section")]
    editor.click(300, 200)
    editor.hover(800, 450)
    tab.locator(".mob-trail").hover()
    editor.button("article").click()
    assert editor.blocks == [(*ARTICLE, None)]
    editor.button("Narrow").click()
    editor.button("Nav").click()
    editor.button("Send").click()
    tab.wait_for_function("sent.length")
    assert editor.blocks == [(20, 300, 600, 150, "section"), (*PARAGRAPH, "nav")]


def test_the_keyboard_alone_walks_the_page_adds_merges_and_sends(editor, tab):
    editor.press("ArrowDown", "ArrowDown", "h", "ArrowRight", "ArrowDown", "a", "ArrowRight", "s", "ArrowRight", "f")
    assert [block[4] for block in editor.blocks] == ["header", "article", "section", "footer"]
    assert tab.evaluate("surface.viewport().y") > 800
    editor.press("Shift+M", ",", "Enter", ",", "Enter", "Control+Enter")
    tab.wait_for_function("sent.length")
    assert editor.blocks == [(0, 0, 1000, 100, "header"), (0, 1500, 1000, 100, "footer"), (*MAIN, "section")]


def test_touch_adds_widens_and_draws_on_a_phone(browser, capture):
    with browser.new_context(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True) as context:
        tab = context.new_page()
        editor = open_core(tab, capture)
        assert tab.inner_text(".mob-hint") == "Tap a part of the page, then its label."
        tab.touchscreen.tap(*editor.on_screen(300, 200))
        for name in ("Widen", "Article", "Draw a rectangle"):
            editor.button(name).tap()
        finger = context.new_cdp_session(tab)
        for kind, point in [("touchStart", (100, 700)), ("touchMove", (400, 900)), ("touchMove", (800, 1100))]:
            x, y = editor.on_screen(*point)
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        tab.wait_for_function("editor.blocks.length === 2")
        assert editor.blocks == [(*ARTICLE, "article"), (100, 700, 700, 400, None)]
        assert tab.evaluate("document.documentElement.scrollWidth") == 390


def test_the_breadcrumb_widens_what_the_pointer_rested_on_and_not_what_it_crossed(editor, tab):
    editor.add(500, 50, "h")
    mouse, started = tab.context.new_cdp_session(tab), time.time()
    toolbox = tab.locator(".mob-trail").bounding_box()
    path = [(0, editor.on_screen(300, 200)), (2, editor.on_screen(800, 450)), (2.1, (toolbox["x"], toolbox["y"] + 9))]
    for seconds, (x, y) in path:
        mouse.send("Input.dispatchMouseEvent", {"type": "mouseMoved", "x": x, "y": y, "timestamp": started + seconds})
    editor.button("article").click()
    assert editor.highlight == ARTICLE
    editor.button("Article").click()
    assert editor.blocks == [(0, 0, 1000, 100, "header"), (*ARTICLE, "article")]


def test_a_key_chooses_in_the_label_menu(editor):
    editor.click(300, 200, button="right")
    editor.press("n")
    assert editor.blocks == [(*PARAGRAPH, "nav")]
