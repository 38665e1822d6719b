"""One key takes every item like this one."""

import pytest
from playwright.sync_api import expect

from tests.support.card_grids import GRIDS, shop_page
from tests.support.editor import LABELS, ORIGIN, open_core, serve_files

pytestmark = [pytest.mark.browser, pytest.mark.sweep]
READ = """async () => {
    const { readLayout } = await import("/static/capture/layout-reader.js");
    const boxes = (selector) => [...document.querySelectorAll(selector)].map((found) => {
        const { x, y, right, bottom } = found.getBoundingClientRect();
        const [left, top, end, foot] = [x, y, right, bottom].map(Math.round);
        return [left, top, end - left, foot - top];
    });
    const parts = ["[data-card]", "[data-card] h3", "[data-card] a", "#grid", "header li"].map(boxes);
    return [readLayout({ maxHeight: 9000 }).layout, parts];
}"""


class Shop:
    def __init__(self, tab, grid=GRIDS["modifiers"]):
        serve_files(tab)
        tab.route("**/shop", lambda route: route.fulfill(body=shop_page(grid), content_type="text/html"))
        tab.goto(f"{ORIGIN}/shop")
        self.tab, (self.layout, parts) = tab, tab.evaluate(READ)
        self.cards, self.titles, self.links, (self.grid,), self.menu = ([tuple(box) for box in part] for part in parts)

    def open(self, **options):
        size = {side: self.layout[side] for side in ("width", "height")}
        return open_core(self.tab, {**size, "layout": self.layout}, **options)

    def strip(self):
        """Leaves what a data set of boxes gives."""
        for node in self.layout["nodes"]:
            for name in ("attributes", "text", "style"):
                node.pop(name, None)


def corner(box):
    return box[0] + 3, box[1] + 3


def labelled(boxes, label):
    return sorted((*box, label) for box in boxes)


def block(box, label="section"):
    return {**dict(zip(("x", "y", "width", "height"), box, strict=True)), "label": label}


def toast(editor):
    return expect(editor.tab.locator(".mob-toast"))


@pytest.fixture
def shop(tab):
    return Shop(tab)


def test_24_cards_cost_three_actions_and_one_undo_and_a_second_press_adds_nothing(shop):
    editor = shop.open()
    editor.click(*corner(shop.cards[3]))
    editor.press("a")
    editor.press("Shift+L")
    assert sorted(editor.blocks) == labelled(shop.cards, "article")
    toast(editor).to_have_text("Like items taken: 24.")
    editor.press("Shift+L")
    toast(editor).to_contain_text("is a block already")
    editor.press("Control+z")
    assert editor.blocks == [(*shop.cards[3], "article")]


def test_a_grid_and_its_cards_cost_three_actions_and_count_as_one_block(shop):
    editor = shop.open(nestedBlocks=True, granularity=8)
    editor.add(*corner(shop.grid), "s")
    editor.click(*corner(shop.titles[3]))
    editor.button("Take every item like this one").click()
    assert sorted(editor.blocks) == [(*shop.grid, "section"), *labelled(shop.cards, "item")]
    assert "error" not in editor.states
    expect(editor.tab.locator(".mob-count").first).to_have_text("1")
    editor.hover(*corner(shop.titles[3]))
    editor.press("Shift+L")
    assert len(editor.blocks) == 25


@pytest.mark.parametrize("name", GRIDS)
def test_any_card_or_part_of_one_leads_to_the_cards_and_nothing_else(tab, name):
    shop = Shop(tab, GRIDS[name])
    editor = shop.open()
    for box in (shop.cards[0], shop.cards[23], shop.titles[8], *shop.links[4:5]):
        editor.hover(*corner(box))
        editor.press("Shift+L")
        assert sorted(editor.blocks) == labelled(shop.cards, "item"), box
        editor.press("Control+z")


@pytest.mark.parametrize("name", ["no classes", "rows"])
def test_boxes_alone_are_enough(tab, name):
    shop = Shop(tab, GRIDS[name])
    shop.strip()
    editor = shop.open()
    editor.hover(*corner(shop.cards[2]))
    editor.press("Shift+L")
    assert sorted(editor.blocks) == labelled(shop.cards, "item")


@pytest.mark.parametrize(("margin", "stays"), [(4, True), (-4, True), (18, False)])
def test_a_drawn_box_stands_for_its_card_and_shrinks_only_if_it_crosses_the_next(shop, margin, stays):
    x, y, width, height = shop.cards[2]
    drawn = (x - margin, y - margin, width + 2 * margin, height + 2 * margin)
    editor = shop.open(blocks=[block(drawn, None)], nestedBlocks=True)
    editor.press(".", "Shift+L")
    expected = labelled([*shop.cards[:2], drawn if stays else shop.cards[2], *shop.cards[3:]], "item")
    assert sorted(editor.blocks) == expected
    editor.press(".", "Shift+L")
    assert sorted(editor.blocks) == expected


def test_a_part_with_a_label_of_its_own_takes_that_part_of_each_card(shop):
    editor = shop.open(blocks=[block(card, "item") for card in shop.cards], nestedBlocks=True)
    editor.click(*corner(shop.cards[1]))
    editor.add(*corner(shop.titles[1]), "h")
    editor.press("Shift+L")
    assert sorted(editor.blocks[24:]) == labelled(shop.titles, "header")


def test_the_selected_card_is_meant_though_the_pointer_has_strayed(shop):
    editor = shop.open(nestedBlocks=True)
    editor.add(*corner(shop.cards[1]), "a")
    for box in (shop.titles[1], shop.titles[2], shop.grid):
        editor.hover(*corner(box))
        editor.press("Shift+L")
        assert sorted(editor.blocks) == labelled(shop.cards, "article")
        editor.press("Control+z")


def test_a_menus_links_are_not_the_footers(shop):
    editor = shop.open(labels=[])
    editor.hover(*corner(shop.menu[1]))
    editor.press("Shift+L")
    assert [(x, label) for x, _, _, _, label in editor.blocks] == [(box[0], None) for box in shop.menu]


def test_a_heading_with_its_paragraph_is_an_item(tab):
    shop = Shop(tab, "<h3 data-card data-wide>Why?</h3><p data-wide>Because.</p>" * 4)
    pairs = [(x, y, width, height + 28) for x, y, width, height in shop.cards]
    editor = shop.open(blocks=[block(pairs[1], "item")])
    editor.press(".", "Shift+L")
    assert sorted(editor.blocks) == labelled(pairs, "item")


def test_cards_that_were_blocks_already_are_not_counted_as_taken(shop):
    editor = shop.open(blocks=[block(card) for card in shop.cards[:-1]])
    editor.press(".", "Shift+L")
    assert len(editor.blocks) == 24
    toast(editor).to_have_text("Like items taken: 1.")


def test_cards_that_were_taken_with_no_label_get_the_one_that_comes_later(shop):
    editor = shop.open(labels=[label for label in LABELS if label["slug"] != "item"], blocks=[block(shop.cards[0])])
    editor.click(*corner(shop.cards[3]))
    editor.press("Shift+L", "a", "Shift+L")
    assert sorted(editor.blocks) == sorted([(*shop.cards[0], "section"), *labelled(shop.cards[1:], "article")])


def test_cards_that_would_cross_a_block_are_left_out_and_counted(shop):
    x, y, width, _ = shop.cards[0]
    editor = shop.open(blocks=[block((x + 50, y + 20, width, 20))], nestedBlocks=True)
    editor.hover(*corner(shop.cards[9]))
    editor.press("Shift+L")
    assert sorted(editor.blocks[1:]) == labelled(shop.cards[2:], "item")
    toast(editor).to_contain_text("taken: 22. Left out because they would cross a block: 2.")


@pytest.mark.parametrize(
    ("options", "count", "said"),
    [
        ({"granularity": 7}, 24, "allows 13. Undo, and take them together as one block. Or choose granularity 4"),
        ({"granularity": 7, "nestedBlocks": True}, 24, "Add a block around them"),
        ({"mostBlocks": 20}, 0, "would pass the limit of 20, so none was added"),
    ],
)
def test_passing_a_limit_is_said_with_its_remedy(shop, options, count, said):
    editor = shop.open(**options)
    editor.hover(*corner(shop.cards[1]))
    editor.press("Shift+L")
    toast(editor).to_contain_text(said)
    assert len(editor.blocks) == count


def test_with_nothing_to_go_by_the_key_says_what_to_do(editor):
    editor.press("Shift+L")
    toast(editor).to_contain_text("Choose one item first")
    editor.hover(800, 300)
    editor.press("Shift+L")
    toast(editor).to_contain_text("Nothing else on the page is like this")
    assert editor.blocks == []


def test_in_a_flat_collection_a_block_over_the_cards_is_named_as_the_obstacle(shop):
    editor = shop.open(blocks=[block(shop.grid)])
    editor.hover(*corner(shop.cards[1]))
    editor.press("Shift+L")
    toast(editor).to_contain_text("delete it to take items inside it")
    assert editor.blocks == labelled([shop.grid], "section")
