"""Nested blocks and like items on a live page."""

import uuid

import pytest

from tests.support.card_grids import shop_page
from tests.support.extension.pages import edge_error
from tests.support.extension.stored import Stored
from tests.support.server import wait_until

pytestmark = [pytest.mark.browser, pytest.mark.slow]
TREE = "[...document.querySelectorAll('[role=treeitem]')].map((row) => Number(row.ariaLevel))"


def is_on_the_cards(person):
    cards = [f"(document.querySelectorAll('[data-card]')[{number}])" for number in range(24)]
    blocks = sorted(person.blocks())
    boxes = sorted(person.box_of(element) for element in ("#grid", *cards))
    return len(blocks) == 25 and all(edge_error(*pair) <= 1 for pair in zip(blocks, boxes, strict=True))


def test_a_grid_of_24_cards_costs_three_actions_follows_a_reflow_and_joins_its_capture(person, site, admin_api):
    slug = f"c{uuid.uuid4().hex[:6]}"
    rights = {"who_may_add": "anybody", "who_may_segment": "anybody"}
    made = {"slug": slug, "public": True, "nested_blocks": True, **rights}
    admin_api.post("collections", json=made).raise_for_status()
    person.visit(url := site.add("/lamps", shop_page()))
    person.open_editor(collection=None)
    person.choose(0, slug)

    person.pick("#grid", "s")
    x, y, *_ = person.box_of("[data-card] h3")
    person.click(x + 5, y + 5)
    person.press("Shift+L")

    person.sees("Like items taken: 24.")
    assert is_on_the_cards(person)
    assert person.in_editor(TREE) == [1] + [2] * 24
    person.send()
    first = Stored(person.api, url)
    assert [block["label"] for block in first.segmentation["blocks"]] == ["section"] + ["item"] * 24

    person.press_button("Close")
    person.on_page("void (document.querySelector('#grid').style.padding = '30px 24px')")
    wait_until(lambda: is_on_the_cards(person), 30, "the blocks to follow")
    person.press("a")
    person.send()
    second = Stored(person.api, url)
    assert (second.capture["id"], second.blocks) == (first.capture["id"], first.blocks)
