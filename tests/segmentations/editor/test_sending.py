"""The editor's page in Chromium, against a real server."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import serious_faults
from tests.support.editor import EditorTab, layout_of
from tests.support.server import PASSWORD

pytestmark = pytest.mark.browser
PATIENCE = 60_000
LAYOUT = layout_of(1000, 500, *(("SECTION", 0, top, 1000, 50) for top in range(0, 500, 50)))

_MAKE_CAPTURES = """
from pageseg.formats import layout_json
from repository.named_collections import get_or_add_collection
from repository.labels import ensure_label
from tests.support.site import make_capture, png
collection = get_or_add_collection("Editing", public=True)[0]
label = ensure_label(collection, "Fleeting")[0]
parts = dict(width=1000, height=500, screenshot=png(1000, 500), layout=layout_json.read({layout!r}))
for number in range(10):
    print(make_capture(collection, url=f"https://editing.example/{{number}}", title="<i>Rows</i>", **parts).pk)
"""


@pytest.fixture(scope="module")
def api(server):
    return server.add_users("editing-admin", role="admin")[0]


@pytest.fixture(scope="module")
def captures(server):
    return iter(server.python(_MAKE_CAPTURES.format(layout=json.dumps(LAYOUT))).split())


@pytest.fixture(scope="module")
def login(server, browser, api):
    with browser.new_context() as context:
        server.log_in(context.new_page(), "editing-admin")
        return context.cookies()


@pytest.fixture
def capture_id(captures):
    return next(captures)


def opened(tab, address):
    tab.goto(address)
    tab.locator(".mob-toolbox").wait_for()
    return EditorTab(tab, 1000)


@pytest.fixture
def editor(server, tab, login, capture_id):
    tab.context.set_default_timeout(PATIENCE)
    tab.context.add_cookies(login)
    return opened(tab, f"{server.url}/captures/{capture_id}/edit/")


@pytest.fixture
def stored(api, capture_id):
    """The labels of each stored revision."""

    def read():
        found = api.get(f"captures/{capture_id}/segmentations?revisions=true").json()["results"]
        return [[block["label"] for block in revision["blocks"]] for revision in found]

    return read


def add_rows(editor, keys):
    for row, key in enumerate(keys):
        editor.add(200, row * 50 + 25, key)


def send(editor, answer="Your blocks are stored"):
    editor.button("Send").click()
    editor.tab.get_by_text(answer).first.wait_for()


def test_eleven_inputs_send_ten_blocks_and_then_come_the_score_and_the_next_page(editor, tab, stored, capture_id):
    address = tab.url
    add_rows(editor, "hnasiodmcf")
    with tab.expect_request("**/api/v1/segmentations") as request:
        send(editor)
    assert request.value.post_data_json["seconds"] > 0
    assert stored() == [["header", "nav", "article", "section", "aside", "form", "ad", "media", "comments", "footer"]]
    expect(tab.locator(".site-score strong")).to_have_text("20", timeout=PATIENCE)
    editor.press("Enter")
    tab.wait_for_url(lambda url: url.endswith("/edit/") and capture_id not in url)

    opened(tab, address)
    assert editor.rects(".mob-block") == [(0, top, 1000, 50) for top in range(0, 500, 50)]
    expect(tab.get_by_text("Your draft is back")).to_have_count(0)


def test_the_draft_is_there_after_the_tab_closes_and_the_tour_is_not(editor, tab):
    tab.keyboard.press("Tab")
    expect(tab.get_by_role("region", name="Tour").get_by_role("button", name="Skip")).to_be_focused()
    add_rows(editor, "hn")
    address, again = tab.url, tab.context.new_page()
    tab.close()
    assert opened(again, address).rects(".mob-block") == [(0, 0, 1000, 50), (0, 50, 1000, 50)]
    expect(again.get_by_role("region", name="Tour")).to_have_count(0)


@pytest.mark.slow
def test_work_survives_a_dropped_network_and_a_lost_answer_and_is_stored_once(editor, tab, stored):
    tab.context.set_offline(True)
    add_rows(editor, "hn")
    send(editor, "The server cannot be reached")
    tab.context.set_offline(False)
    opened(tab, tab.url)

    def lose_the_answer(route):
        assert route.fetch().status == 201
        route.abort()

    tab.route("**/api/v1/segmentations", lose_the_answer, times=1)
    send(editor, "The server cannot be reached")
    send(opened(tab, tab.url))
    assert stored() == [["header", "nav"]]


@pytest.mark.slow
def test_after_the_login_expires_the_person_logs_in_and_sends(editor, tab, stored):
    add_rows(editor, "hn")
    tab.context.clear_cookies(name="sessionid")
    send(editor, "Your login has expired")
    tab.get_by_role("link", name="Log in").click()
    tab.fill("[name=login]", "editing-admin")
    tab.fill("[name=password]", PASSWORD)
    tab.press("[name=password]", "Enter")
    send(editor)
    assert stored() == [["header", "nav"]]


def test_a_label_retired_meanwhile_is_named_with_its_block_and_the_rest_stays(editor, tab, api, stored):
    add_rows(editor, "hn")
    editor.click(200, 125)
    editor.button("Fleeting").click()
    assert api.delete("labels/fleeting").status_code == 204
    send(editor, "Block 3 has the label “fleeting”")
    assert editor.states == ["ok", "ok", "error"]
    expect(editor.button("Fleeting")).to_have_count(0)
    editor.press("a")
    send(editor)
    assert stored() == [["header", "nav", "article"]]


def test_a_browser_that_stores_nothing_warns_only_while_the_server_is_away_too(editor, tab, stored):
    tab.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }")
    add_rows(opened(tab, tab.url), "h")
    expect(tab.get_by_text("Draft saved")).to_be_visible()
    tab.context.set_offline(True)
    editor.add(200, 75, "n")
    expect(tab.get_by_text("cannot save a draft")).to_be_visible()
    tab.context.set_offline(False)
    send(editor)
    assert stored() == [["header", "nav"]]


def test_an_answer_that_names_an_address_leads_there_and_ends_the_draft(editor, tab, server):
    tab.route("**/api/v1/segmentations", lambda route: route.fulfill(json={"redirect": "/collections/"}))
    add_rows(editor, "h")
    editor.button("Send").click()
    tab.wait_for_url(f"{server.url}/collections/")
    assert [key for key in tab.evaluate("Object.keys(localStorage)") if "draft" in key] == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_fault(editor, tab, scheme):
    tab.emulate_media(color_scheme=scheme)
    add_rows(editor, "hn")
    editor.drag((600, 180), (800, 70))
    assert serious_faults(tab) == []
    editor.press("?")
    assert serious_faults(tab) == []
