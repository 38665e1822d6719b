import pytest
from playwright.sync_api import expect

from tests.support.accessibility import serious_faults
from tests.support.site import BLOCKS, HEADER

pytestmark = [pytest.mark.browser, pytest.mark.sweep]


@pytest.fixture(scope="module")
def people(server):
    return server.add_users("viewer-1", "viewer-2")


def upload(client, name, blocks, granularity=5):
    page = {"url": f"https://viewer.example/{name}", "title": name, "width": 1000, "height": 2000}
    body = {"page": page, "granularity": granularity, "blocks": [block.to_json() for block in blocks]}
    return client.post("segmentations", json=body).json()


def test_the_page_updates_when_a_recomputation_ends(server, people, tab):
    capture = upload(people[0], "live", BLOCKS)["capture"]
    tab.goto(f"{server.url}/captures/{capture}/")
    expect(tab.locator(".overlay [data-block]")).to_have_count(4)
    upload(people[1], "live", [HEADER])
    expect(tab.locator(".overlay [data-block]")).to_have_count(1)
    expect(tab.locator("tr[data-block] td")).to_have_text(["1 Header", "2", "2"])


def test_two_segmentations_side_by_side_and_another_granularity(server, people, tab):
    upload(people[0], "pair", BLOCKS)
    upload(people[0], "pair", BLOCKS[:2], granularity=8)
    capture = upload(people[1], "pair", [HEADER])["capture"]
    people[0].settled_best(capture)
    tab.goto(f"{server.url}/captures/{capture}/")
    tab.get_by_label("Side by side with").select_option(label="viewer-1")
    expect(tab.locator('[data-pane="2"] [data-block]')).to_have_count(4)
    tab.reload()
    expect(tab.locator(".pane")).to_have_count(2)
    tab.get_by_label("Granularity").select_option("8")
    expect(tab.locator('[data-pane="1"] [data-block]')).to_have_count(2)
    expect(tab.locator("[data-pending]")).to_have_count(0)
    tab.get_by_role("button", name="2 Article").click()
    expect(tab.locator(".block-content")).to_contain_text("no layout")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 390)])
def test_the_main_pages_are_accessible_and_fit_the_window(server, people, tab, scheme, width):
    capture = upload(people[0], "accessible", BLOCKS)["capture"]
    tab.emulate_media(color_scheme=scheme)
    tab.set_viewport_size({"width": width, "height": 800})
    paths = ["", "collections/default/", f"captures/{capture}/", "leaderboard/", "people/viewer-1/", "accounts/signup/"]
    for path in paths:
        tab.goto(f"{server.url}/{path}")
        assert tab.evaluate("document.documentElement.scrollWidth") <= width, path
        assert serious_faults(tab) == [], path
