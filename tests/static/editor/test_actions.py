import pytest
from playwright.sync_api import expect

from tests.support.editor import open_core

pytestmark = [pytest.mark.browser, pytest.mark.sweep]


def block(x, y, width, height, label="nav"):
    return {"x": x, "y": y, "width": width, "height": height, "label": label}


@pytest.fixture
def overlapping(tab, capture):
    return open_core(tab, capture, blocks=[block(0, 0, 500, 200, "header"), block(0, 150, 500, 300)])


def test_adding_removes_the_blocks_inside_and_undo_and_redo_walk_the_history(editor):
    editor.add(300, 200, "s")
    editor.add(300, 350, "s")
    two = editor.blocks
    editor.add(660, 200, "a")
    assert editor.blocks == [(0, 100, 700, 400, "article")]
    editor.button("Undo").click()
    assert editor.blocks == two
    editor.press("Control+Shift+Z")
    assert editor.blocks == [(0, 100, 700, 400, "article")]


@pytest.mark.parametrize(
    ("tool", "clicks", "expected"),
    [
        ("Merge two blocks", [50, 400], [(0, 0, 500, 450, "header")]),
        ("Cut an overlap", [50, 400], [(0, 0, 500, 200, "header"), (0, 200, 500, 250, "nav")]),
        ("Cut an overlap", [400, 50], [(0, 0, 500, 150, "header"), (0, 150, 500, 300, "nav")]),
        ("Delete blocks", [50], [(0, 150, 500, 300, "nav")]),
    ],
)
def test_a_tool_acts_on_the_clicked_blocks(overlapping, tool, clicks, expected):
    overlapping.button(tool).click()
    for y in clicks:
        overlapping.click(250, y)
    assert overlapping.blocks == expected


def test_a_cut_that_would_leave_nothing_is_refused(tab, capture):
    editor = open_core(tab, capture, blocks=[block(0, 0, 500, 400), block(100, 100, 50, 50)])
    editor.press("Shift+X")
    editor.click(400, 300)
    editor.click(120, 120)
    expect(tab.get_by_role("status")).to_contain_text("Nothing would be left")
    assert len(editor.blocks) == 2


def test_errors_stop_the_sending_and_the_alert_offers_the_cut(overlapping, tab):
    assert overlapping.states == ["error", "error"]
    overlapping.button("Send").click()
    expect(tab.get_by_role("status")).to_contain_text("Block 2 overlaps block 1")
    assert tab.evaluate("sent") == []
    overlapping.button("Trim block 2").click()
    assert overlapping.states == ["ok", "ok"]


def test_colours_follow_the_rules_during_a_drag(editor):
    editor.add(800, 200, "s")
    editor.drag((100, 200), (400, 300), release=False)
    assert editor.states == ["ok", "warning"]
    editor.hover(850, 300)
    assert editor.states == ["error", "error"]


def test_an_alert_leads_to_its_block_and_the_inspector_edits_it(tab, capture):
    editor = open_core(tab, capture, blocks=[block(0, 1500, 1000, 100, None)])
    editor.button("Block 1 has no label.").click()
    expect(tab.locator(".mob-block")).to_be_in_viewport()
    expect(tab.locator(".mob-inspector")).to_contain_text("/HTML/BODY[1]/FOOTER[1]")
    tab.get_by_label("Width", exact=True).fill("")
    editor.press("7", "0", "0", "Enter")
    assert editor.blocks == [(0, 1500, 700, 100, None)]


def test_the_fitting_granularity_is_suggested_and_a_fixed_one_cannot_change(tab, capture):
    blocks = [block(0, y, 1000, 400) for y in (0, 400, 800)]
    editor = open_core(tab, capture, blocks=blocks, granularity=3)
    editor.button("Use 9, which fits these blocks").click()
    assert tab.evaluate("editor.granularity") == 9
    open_core(tab, capture, blocks=blocks, granularity=3, fixedGranularity=True)
    expect(tab.get_by_role("slider")).to_have_count(0)
    expect(tab.locator(".mob-suggestion")).to_be_hidden()


def test_ordinary_blocks_are_green_and_keep_the_granularity_of_the_others(tab, capture):
    heights = {0: 100, 100: 30, 130: 900, 1030: 300, 1500: 100}
    editor = open_core(tab, capture, blocks=[block(0, y, 1000, height) for y, height in heights.items()], granularity=5)
    assert editor.states == ["ok"] * 5
    expect(tab.locator(".mob-suggestion")).to_be_hidden()


def test_a_size_warning_says_what_to_do(tab, capture):
    blocks = [block(0, 0, 1000, 1500), block(0, 1500, 12, 12), block(0, 1550, 1000, 3)]
    open_core(tab, capture, blocks=blocks, granularity=5)
    expect(tab.locator(".mob-alert")).to_contain_text(["Divide it into its parts", "Widen it, merge it", "Resize it"])


def test_the_toolbox_moves_by_mouse_and_by_keys_and_stays_in_the_window(editor, tab):
    editor.button("Move the toolbox").hover()
    tab.mouse.down()
    tab.mouse.move(0, 0)
    tab.mouse.up()
    editor.button("Move the toolbox").press("ArrowDown")
    box = tab.locator(".mob-toolbox").bounding_box()
    assert (box["x"], box["y"]) == (0, 20)


def test_a_question_mark_lists_the_keys_and_they_rest_meanwhile(editor, tab):
    editor.hover(300, 200)
    editor.press("?", "a")
    expect(tab.get_by_role("dialog")).to_contain_text("Shift+M")
    assert editor.blocks == []
