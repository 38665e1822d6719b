import pytest

from tests.support.editor import open_core

pytestmark = [pytest.mark.browser, pytest.mark.sweep]


def test_a_drag_snaps_to_element_edges_unless_alt_is_held(editor, tab):
    editor.drag((23, 117), (617, 453))
    editor.press("s")
    assert editor.blocks == [(20, 120, 600, 330, "section")]
    editor.press("Control+z", "Control+z")
    tab.keyboard.down("Alt")
    editor.drag((23, 117), (617, 453))
    assert editor.blocks == [(23, 117, 594, 336, None)]


@pytest.mark.parametrize("device_scale", [1, 1.25, 1.6, 2])
def test_drawing_moving_and_resizing_are_exact_at_any_zoom_and_device_scale(browser, device_scale):
    with browser.new_context(viewport={"width": 1366, "height": 768}, device_scale_factor=device_scale) as context:
        editor = open_core(context.new_page(), {"width": 1366, "height": 20_000})
        for keys in (["-"], [], ["+", "+", "+", "+"]):
            editor.press("Control+0", *keys)
            editor.tab.evaluate("surface.scrollTo({x: 301, y: 15003})")
            editor.drag((411, 15_057), (633, 15_191))
            assert editor.blocks == [(411, 15_057, 222, 134, None)]
            editor.drag((633, 15_191), (700, 15_233))
            editor.drag((500, 15_100), (523, 15_117))
            assert editor.blocks == [(434, 15_074, 289, 176, None)]
            assert editor.rects(".mob-block") == [(434, 15_074, 289, 176)]
            editor.press("Delete")


def test_a_very_tall_page_opens_fitted_and_scrolls_by_wheel_and_minimap(tab):
    editor = open_core(tab, {"width": 1366, "height": 20_000})
    seen = tab.evaluate("surface.viewport()")
    assert 1366 <= seen["width"] <= 1420
    assert seen["x"] <= 0
    assert seen["y"] <= 0
    editor.hover(500, 300)
    tab.mouse.wheel(0, 900)
    tab.wait_for_function("surface.viewport().y > 900")
    minimap = tab.locator(".mob-minimap-page")
    minimap.click(position={"x": 10, "y": minimap.bounding_box()["height"] - 2})
    assert tab.evaluate("surface.viewport().y + surface.viewport().height") >= 20_000


def test_a_drag_at_the_edge_scrolls_on_and_escape_gives_it_up(editor, tab):
    editor.drag((100, 200), (400, 400), release=False)
    tab.mouse.move(400, 766)
    tab.wait_for_function("surface.viewport().y > 200")
    editor.press("Escape")
    tab.mouse.up()
    assert editor.blocks == []
    assert editor.states == []


def test_zooming_with_the_wheel_keeps_the_point_under_the_pointer(editor, tab):
    before = editor.on_screen(600, 400)
    editor.hover(600, 400)
    tab.keyboard.down("Control")
    tab.mouse.wheel(0, -100)
    tab.wait_for_function("surface.viewport().width < 900")
    assert editor.on_screen(600, 400) == pytest.approx(before, abs=1.5)


def test_keys_make_move_and_resize_a_rectangle_and_nudges_undo_together(tab):
    editor = open_core(tab, {"width": 1000, "height": 400})
    editor.press("Shift+Enter", "n", "Shift+ArrowRight", "Shift+ArrowRight", "Control+Shift+ArrowDown")
    assert editor.blocks == [(377, 150, 250, 101, "nav")]
    editor.press("Control+z")
    assert editor.blocks == [(375, 150, 250, 100, "nav")]


def test_a_layout_with_no_screenshot_is_sketched(editor, tab):
    inked = """(canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)"""
    assert tab.locator(".mob-sheet canvas").evaluate(inked)
