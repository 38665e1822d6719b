"""Nothing typed in the panel is lost, and no control keeps the keys."""

import pytest

from tests.support.editor import open_core

pytestmark = [pytest.mark.browser, pytest.mark.sweep]
HEADER = {"x": 0, "y": 0, "width": 800, "height": 100, "label": "nav"}


@pytest.fixture
def editor(tab, capture):
    editor = open_core(tab, capture, blocks=[HEADER], granularity=5)
    editor.click(300, 50)
    return editor


def type_in(editor, field, text):
    editor.tab.get_by_label(field, exact=True).click()
    editor.press("Control+a", *text)


def test_a_typed_size_is_sent_with_the_keys(editor, tab):
    type_in(editor, "Width", "640")
    editor.press("Control+Enter")
    tab.wait_for_function("sent.length")
    assert tab.evaluate("sent[0].blocks") == [{**HEADER, "width": 640}]


@pytest.mark.parametrize(
    ("keys", "label"), [(("Enter", "7"), "other"), (("Escape", "h"), "header"), (("h",), "header")]
)
def test_the_label_keys_work_after_typing(editor, keys, label):
    type_in(editor, "Height", "90")
    editor.press(*keys)
    assert editor.blocks == [(0, 0, 800, 90, label)]


def test_a_typed_value_counts_at_once_and_is_undone_as_one(editor):
    type_in(editor, "Left", "900")
    assert editor.blocks == [(900, 0, 100, 100, "nav")]
    editor.press("Backspace")
    assert editor.blocks == [(90, 0, 800, 100, "nav")]
    editor.press("Enter", "Control+z")
    assert editor.blocks == [(0, 0, 800, 100, "nav")]


def test_a_size_that_is_none_leaves_the_block_as_it_was(editor, tab):
    type_in(editor, "Width", ["5", "Backspace", "0", "Enter"])
    assert editor.blocks == [(0, 0, 800, 100, "nav")]
    assert tab.get_by_label("Width", exact=True).input_value() == "800"


def test_the_slider_has_the_arrows_until_the_pointer_is_back_on_the_page(editor, tab):
    tab.get_by_role("slider").click()
    editor.press("ArrowLeft")
    editor.hover(300, 200)
    editor.press("ArrowUp", "a")
    assert (tab.evaluate("editor.granularity"), editor.blocks[-1]) == (4, (0, 100, 700, 400, "article"))


def test_a_hosts_list_and_tick_box_leave_the_label_keys_and_its_text_field_keeps_them(editor, tab):
    controls = "<select><option>Mine<option>Huge</select><input type=checkbox><input name=why>"
    tab.evaluate("(markup) => editor.slot.innerHTML = markup", controls)
    for selector, key, label in [("select", "h", "header"), ("[type=checkbox]", "f", "footer")]:
        tab.focus(selector)
        editor.press(key)
        assert editor.blocks[0][4] == label
    tab.focus("[name=why]")
    editor.hover(300, 50)
    editor.press("a", "n")
    assert (tab.input_value("select"), tab.input_value("[name=why]"), editor.blocks[0][4]) == ("Mine", "an", "footer")
