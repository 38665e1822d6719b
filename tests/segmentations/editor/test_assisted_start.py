"""The editor with an assisting segmenter, in Chromium, against a real server."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import serious_faults
from tests.support.editor import EditorTab

pytestmark = [pytest.mark.browser, pytest.mark.slow]

_MAKE_CAPTURES = """
from repository.named_collections import get_or_add_collection
from tests.support.assistance import assist, news_capture
from tests.support.site import make_capture
collection = get_or_add_collection("Assisted", public=True)[0]
assist(collection, who_may_segment="anybody")
print(news_capture(collection).pk, make_capture(collection).pk)
"""


def test_a_person_starts_from_the_blocks_clears_them_and_stays_marked(server, tab):
    api = server.add_users("assisted-person")[0]
    capture, without_layout = server.python(_MAKE_CAPTURES).split()
    tab.context.set_default_timeout(60_000)
    server.log_in(tab, "assisted-person")
    editor, blocks, toast = EditorTab(tab, 1000), tab.locator(".mob-block"), tab.locator(".mob-toast")

    def open_editor(capture_id):
        tab.goto(f"{server.url}/captures/{capture_id}/edit/")
        tab.locator(".site-assistance").wait_for()

    open_editor(without_layout)
    expect(toast).to_contain_text("no layout")
    expect(blocks).to_have_count(0)
    tab.keyboard.press("Escape")

    open_editor(capture)
    expect(toast).to_contain_text("by the segmenter “vips”")
    assert blocks.count() > 1
    assert serious_faults(tab) == []
    editor.press("Control+z")
    expect(blocks).to_have_count(0)
    editor.press("Shift+Enter")

    open_editor(capture)
    expect(blocks).to_have_count(1)
    expect(tab.locator("[data-mark]")).to_be_visible()
    tab.get_by_role("slider").fill("9")
    tab.locator("[data-take]").click()
    expect(toast).to_contain_text("by the segmenter “vips”")
    assert 1 < blocks.count() <= 3
    editor.press("Control+z", "Control+Enter")
    expect(tab.get_by_role("dialog")).to_contain_text("marked as assisted")
    (sent,) = api.get(f"captures/{capture}/segmentations").json()["results"]
    assert (sent["assisted_by"], len(sent["blocks"])) == (["vips"], 1)
