"""The editor in a collection whose blocks may lie inside one another."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.accessibility import serious_faults
from tests.support.editor import open_core

pytestmark = pytest.mark.browser
MAIN, ARTICLE = (0, 100, 1000, 400, "section"), (0, 100, 700, 400, "article")
FIRST, SECOND = (20, 120, 600, 150, "item"), (20, 300, 600, 150, "item")


@pytest.fixture
def opened(tab, capture):
    def open_with(*boxes, **options):
        blocks = [dict(zip(("x", "y", "width", "height", "label"), box, strict=True)) for box in boxes]
        return open_core(tab, capture, blocks=blocks, nestedBlocks=True, **options)

    return open_with


def rows(editor):
    script = "rows => rows.map((row) => [row.children[1].textContent, Number(row.ariaLevel)])"
    return [tuple(row) for row in editor.tab.get_by_role("treeitem").evaluate_all(script)]


def selected(editor):
    return editor.rects(".mob-selection:not([hidden])")[0]


def test_one_click_selects_a_block_and_the_next_ones_add_inside_it(opened):
    editor = opened(ARTICLE)
    editor.click(300, 200)
    editor.click(302, 200)
    assert (editor.blocks, selected(editor)) == ([ARTICLE], ARTICLE[:4])
    editor.add(300, 350, "t")
    editor.add(300, 200, "t")
    assert editor.blocks == [ARTICLE, SECOND, FIRST]
    editor.click(660, 200)
    assert selected(editor) == ARTICLE[:4]


def test_a_widened_block_takes_the_next_label_and_keeps_those_inside(opened):
    editor = opened(FIRST)
    editor.hover(300, 350)
    editor.press("ArrowUp", "Enter", "a")
    assert editor.blocks == [FIRST, ARTICLE]
    assert rows(editor) == [("2 Article", 1), ("1 Item", 2)]


def test_keys_alone_add_inside_and_around(opened):
    editor = opened(ARTICLE)
    editor.press(".", "ArrowDown", "t", "ArrowUp", "ArrowUp", "s")
    assert editor.blocks == [ARTICLE, SECOND, MAIN]
    editor.press(".", ".", "Shift+Enter")
    assert [level for _, level in rows(editor)] == [1, 2, 3, 4]


def test_drawing_adds_inside_and_around_and_crossing_is_an_error(opened):
    editor = opened((100, 150, 200, 80, "nav"))
    editor.drag((60, 135), (400, 250))
    editor.press("Shift+D")
    editor.drag((150, 170), (250, 210))
    assert [level for _, level in rows(editor)] == [1, 2, 3]
    editor.drag((350, 200), (500, 240))
    expect(editor.tab.get_by_text("Block 4 crosses block 2.")).to_be_visible()
    editor.button("Trim block 4").click()
    assert "error" not in editor.states


def test_the_tree_is_walked_and_folded_with_keys(opened, tab):
    editor = opened(FIRST, MAIN, (0, 0, 1000, 100, None), ARTICLE, SECOND)
    everything = [("2 Section", 1), ("4 Article", 2), ("1 Item", 3), ("5 Item", 3), ("3 No label", 1)]
    assert rows(editor) == everything
    expect(tab.get_by_role("treeitem", name="3 No label with a warning")).to_be_visible()
    expect(tab.locator(".mob-count").first).to_have_text("2")
    tab.get_by_role("tree").focus()
    editor.press("ArrowDown", "ArrowRight", "ArrowRight", "ArrowDown")
    assert selected(editor) == SECOND[:4]
    assert serious_faults(tab) == []
    editor.press("ArrowLeft", "ArrowLeft")
    assert (len(rows(editor)), selected(editor)) == (3, ARTICLE[:4])
    editor.click(300, 200)
    assert rows(editor) == everything
    tab.get_by_role("treeitem", name="4 Article").click()
    editor.press("Delete")
    assert rows(editor)[:3] == [("2 Section", 1), ("1 Item", 2), ("4 Item", 2)]


def test_a_moved_block_takes_along_its_own_and_no_others(opened):
    inner, passed = (110, 160, 40, 40, "item"), (102, 210, 20, 20, "nav")
    editor = opened((103, 150, 200, 100, "section"), inner, (100, *passed[1:]))
    editor.press(".", *["Shift+ArrowLeft"] * 5)
    assert [box[0] for box in editor.blocks] == [98, 105, 100]
    editor.press("Control+z")
    editor.drag((250, 230), (450, 230))
    assert [box[0] for box in editor.blocks] == [303, 310, 100]


def test_a_merge_keeps_the_children_and_never_crosses(opened):
    inner, aside = (30, 130, 50, 50, "nav"), (720, 100, 280, 400, "nav")
    editor = opened(ARTICLE, FIRST, SECOND, inner, aside)
    editor.press("Shift+M")
    editor.click(300, 200)
    editor.click(300, 350)
    merged = [ARTICLE, inner, aside, (20, 120, 600, 330, "item")]
    assert editor.blocks == merged
    editor.press("Shift+M")
    editor.click(300, 200)
    editor.click(800, 300)
    expect(editor.tab.locator(".mob-toast")).to_contain_text("would cross another")
    assert editor.blocks == merged


def test_a_merge_with_the_block_around_is_refused(opened):
    editor = opened(ARTICLE, FIRST)
    editor.press("Shift+M")
    editor.click(300, 200)
    editor.click(660, 300)
    expect(editor.tab.locator(".mob-toast")).to_contain_text("lies inside the other")
    assert editor.blocks == [ARTICLE, FIRST]


@pytest.mark.parametrize("place", [0, 1])
def test_a_block_that_sticks_out_is_trimmed_to_its_part_inside(opened, place):
    boxes = [ARTICLE]
    boxes.insert(place, (20, 120, 690, 150, "item"))
    editor = opened(*boxes)
    editor.button(f"Trim block {place + 1}").click()
    assert sorted(editor.blocks) == [ARTICLE, (20, 120, 680, 150, "item")]
    assert editor.states == ["ok", "ok"]


def test_a_block_that_only_reaches_into_another_is_trimmed_to_lie_apart(opened):
    editor = opened(ARTICLE, (690, 120, 200, 150, "nav"))
    editor.button("Trim block 2").click()
    assert editor.blocks == [ARTICLE, (700, 120, 190, 150, "nav")]


def test_a_double_click_deletes_one_block(opened, tab):
    editor = opened(MAIN, FIRST, SECOND)
    editor.press("Shift+E")
    editor.click(300, 200, click_count=2)
    assert editor.blocks == [MAIN, SECOND]
    editor.press("Control+z")
    tab.get_by_role("treeitem", name="2 Item").dblclick()
    assert editor.blocks == [MAIN, SECOND]


def test_an_inner_blocks_edge_does_not_strike_through_its_parents_tag(opened, tab):
    opened(ARTICLE)
    alone = tab.locator(".mob-tag").first.screenshot()
    opened(ARTICLE, (8, 108, 600, 150, "item"))
    tag = tab.locator(".mob-tag").first.screenshot()
    # Away from the rounded corner, through which the page shows.
    before, after = (Image.open(BytesIO(each)).crop((0, 0, 50, 17)).tobytes() for each in (alone, tag))
    assert before == after


def test_a_cut_trims_the_children_with_their_parent(opened):
    editor = opened((0, 0, 1000, 150, "header"), ARTICLE, FIRST)
    editor.press("Shift+X")
    editor.click(800, 50)
    editor.click(660, 300)
    assert editor.blocks[1:] == [(0, 150, 700, 350, "article"), (20, 150, 600, 120, "item")]
    assert editor.states == ["ok"] * 3


def test_a_child_that_a_reflow_pushes_over_its_parents_edge_stays_inside(opened, tab):
    opened()
    kept = tab.evaluate(
        """async () => {
          const { keptNested } = await import("/static/editor/model/nesting.js");
          const boxes = (...all) => all.map(([y, height]) => ({ x: 0, y, width: 100, height }));
          const after = keptNested(boxes([0, 90], [10, 50], [20, 10]), boxes([0, 60], [10, 80], [10, 80]));
          return after.map(({ y, height }) => [y, height]);
        }"""
    )
    assert kept == [[0, 60], [10, 50], [10, 48]]
