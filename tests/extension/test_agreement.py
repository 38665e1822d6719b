"""People who see one page differently vote together."""

import pytest

from tests.support.editor import EditorTab
from tests.support.extension.pages import KEYS, box_of_block, news_page
from tests.support.extension.stored import Stored

pytestmark = [pytest.mark.browser, pytest.mark.services]


def segment(person, url, tags=KEYS):
    person.visit(url)
    person.open_editor()
    for tag in tags:
        person.pick(tag, KEYS[tag])
    person.send()


@pytest.mark.parametrize("wide_browser", ["chromium-1", "firefox-1"])
def test_two_window_widths_and_the_web_editor_agree(wide_browser, launch, server, accounts, site, tab):
    narrow, wide, on_site = next(accounts), next(accounts), next(accounts)
    url = site.add("/front", news_page("Monday 1 June", "<b>Buy boots</b>"))
    with launch("chromium-1", server, width=1280) as person:
        person.log_in(narrow.name)
        segment(person, url)
    first = Stored(narrow, url)

    site.add("/front", news_page("Wednesday 23 September", "<p>Fly south</p><p>Only <i>today</i></p><hr>"))
    with launch(wide_browser, server, width=1920) as person:
        person.log_in(wide.name)
        segment(person, url)
        assert person.on_page("innerWidth") == 1920
        assert Stored(wide, url).capture["id"] == first.capture["id"]

        server.log_in(tab, on_site.name)
        tab.goto(f"{server.url}/captures/{first.capture['id']}/edit/")
        editor = EditorTab(tab, first.capture["width"])
        editor.button("Skip").click()
        for (x, y, *_), key in zip(first.blocks, KEYS.values(), strict=True):
            tab.evaluate("top => document.querySelector('.mob-scroller').scrollTo(0, top)", y * 0.7 - 100)
            editor.add(x + 6, y + 6, key)
        editor.button("Send").click()
        tab.get_by_role("dialog").wait_for()

        best = narrow.settled_best(first.capture["id"])
        assert best["contributors"] == 3
        assert sorted(map(box_of_block, best["blocks"])) == sorted(first.blocks)
        assert {(block["geometric_score"], block["semantic_score"]) for block in best["blocks"]} == {(3, 3)}

        cards = "".join(f"<section style='height:200px'><h3>Story {number}</h3></section>" for number in range(5))
        site.page(f"<div><header style='padding:40px'><h1>River news</h1></header>{cards}</div>", "/front")
        person.visit(url)
        person.open_editor()
        person.press_button("Information panel")
        person.press_button("Delete all")
        person.pick("header", "h")
        person.send()
    (page,) = narrow.get("pages", params={"url": url}).json()["results"]
    assert page["captures"][1:] == [first.capture["id"]]
