"""The core in a closed shadow root, over a page with hostile styles and a strict Content-Security-Policy."""

import pytest

from tests.support.editor import PAGES, EditorTab, serve_files

pytestmark = pytest.mark.browser


@pytest.fixture
def live(tab):
    serve_files(tab)
    tab.goto(f"{PAGES}/live.html")
    tab.evaluate("import('./live.js')")
    return EditorTab(tab, 1366)


def test_the_page_hears_nothing_and_styles_nothing(live, tab):
    tab.mouse.click(300, 200)
    live.press("n")
    assert live.blocks == [(0, 100, 1366, 300, "nav")]
    assert tab.evaluate("[heard, location.hash]") == [[], ""]
    look = """() => {
        const { fontSize, color, letterSpacing } = getComputedStyle(editor.root.querySelector(".mob-chip"));
        return [fontSize, color, letterSpacing];
    }"""
    assert tab.evaluate(look) == ["12px", "rgb(23, 26, 38)", "normal"]


def test_blocks_follow_their_elements_also_in_the_history(live, tab):
    tab.mouse.move(300, 200)
    live.press("n")
    tab.evaluate("document.querySelector('header').style.height = '180px'")
    tab.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert live.blocks == [(0, 180, 1366, 300, "nav")]
    live.press("Control+z")
    tab.set_viewport_size({"width": 900, "height": 700})
    live.press("Control+y")
    assert live.blocks == [(0, 180, 900, 300, "nav")]


def test_closing_gives_the_page_its_input_back(live, tab):
    tab.evaluate("editor.destroy()")
    live.press("n")
    tab.mouse.click(300, 200)
    assert tab.evaluate("[heard, location.hash]") == [["keydown", "keyup", "mousedown", "click"], "#followed"]
