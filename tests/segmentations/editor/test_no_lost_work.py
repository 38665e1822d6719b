"""Tabs, browsers, logins and revisions, in Chromium against a real server."""

import json

import pytest
from playwright.sync_api import expect

from tests.segmentations.editor.test_sending import LAYOUT, PATIENCE, opened, send
from tests.support.accessibility import serious_faults
from tests.support.server import PASSWORD, wait_until

pytestmark = pytest.mark.browser
NAME = "drafter"
FOOTER = {"x": 0, "y": 450, "width": 1000, "height": 50, "label": "footer"}

_MAKE_CAPTURES = """
from pageseg.formats import layout_json
from tests.support.site import make_capture, png
parts = dict(width=1000, height=500, screenshot=png(1000, 500), layout=layout_json.read({layout!r}))
for number in range(20):
    print(make_capture(url=f"https://drafting.example/{{number}}", **parts).pk)
"""


class Work:
    """One person's, on one capture."""

    def __init__(self, api, capture_id, login):
        self.api, self.capture_id, self.login = api, capture_id, login

    def open(self, context, query=""):
        context.set_default_timeout(PATIENCE)
        if not context.cookies():
            context.add_cookies(self.login)
        return opened(context.new_page(), f"{self.api.server.url}/captures/{self.capture_id}/edit/{query}")

    def upload(self, granularity=0):
        body = {"capture": self.capture_id, "granularity": granularity, "blocks": [FOOTER]}
        assert self.api.post("segmentations", json=body).status_code == 201

    def drafts(self):
        return sorted(map(labels, self.api.get(f"captures/{self.capture_id}/drafts").json()["drafts"]))

    def votes(self):
        found = self.api.get(f"captures/{self.capture_id}/segmentations").json()["results"]
        return sorted((vote["author"], vote["granularity"], labels(vote)) for vote in found)

    def levels(self):
        return [granularity for _author, granularity, _labels in self.votes()]


def labels(work):
    return " ".join(block["label"] for block in work["blocks"])


def tops(editor):
    return [top for _x, top, _width, _height in editor.rects(".mob-block")]


def cards(editor):
    return editor.tab.locator(".mob-choices li")


def set_granularity(editor, granularity):
    editor.tab.locator("input[type=range]").fill(str(granularity))


def send_and_close(editor):
    send(editor)
    editor.press("Escape")


@pytest.fixture(scope="module")
def works(server, browser):
    api = server.add_users(NAME, "drafters-friend")[0]
    with browser.new_context() as context:
        server.log_in(context.new_page(), NAME)
        login = context.cookies()
    ids = server.python(_MAKE_CAPTURES.format(layout=json.dumps(LAYOUT))).split()
    return (Work(api, capture_id, login) for capture_id in ids)


@pytest.fixture
def work(works):
    return next(works)


@pytest.fixture
def here(tab):
    return tab.context


@pytest.fixture
def elsewhere(browser):
    with browser.new_context() as context:
        yield context


def test_two_tabs_keep_two_drafts_until_the_person_chooses(work, here):
    first, second = work.open(here), work.open(here)
    first.add(200, 25, "h")
    second.add(200, 75, "n")
    second.add(200, 125, "a")
    wait_until(lambda: work.drafts() == ["header", "nav article"])
    third = work.open(here)
    expect(cards(third)).to_contain_text(["Blocks: 2", "Blocks: 1"])
    assert serious_faults(third.tab) == []
    third.press("Escape")
    third.add(200, 175, "s")
    wait_until(lambda: work.drafts() == ["header", "nav article section"])
    third.button("Compare the versions").click()
    cards(third).last.get_by_role("button").click()
    assert tops(third) == [0]
    wait_until(lambda: work.drafts() == ["header"])
    send(third)
    wait_until(lambda: work.drafts() == [])


@pytest.mark.slow
def test_a_draft_follows_the_person_from_a_tab_that_closed_at_once(work, here, elsewhere):
    editor = work.open(here)
    editor.add(200, 25, "h")
    editor.tab.goto("about:blank")
    wait_until(work.drafts)
    other = work.open(elsewhere)
    assert tops(other) == [0]
    other.add(200, 75, "n")
    wait_until(lambda: work.drafts() == ["header nav"])
    back = work.open(here)
    assert (tops(back), cards(back).count()) == ([0, 50], 0)


@pytest.mark.slow
def test_a_draft_that_reaches_the_server_while_the_editor_loads_is_shown(work, here):
    def overtake(route):
        page = route.fetch()
        draft = {"sitting": "reloaded", "version": 1, "granularity": 0, "blocks": [FOOTER]}
        assert work.api.post(f"captures/{work.capture_id}/drafts", json=draft).status_code == 204
        route.fulfill(response=page)

    here.route("**/edit/", overtake)
    assert tops(work.open(here)) == [450]


@pytest.mark.slow
def test_edits_made_offline_reach_the_server_by_themselves(work, here):
    editor = work.open(here)
    here.set_offline(True)
    editor.add(200, 25, "h")
    expect(editor.tab.get_by_text("only in this browser")).to_be_visible()
    here.set_offline(False)
    wait_until(lambda: work.drafts() == ["header"])
    expect(editor.tab.get_by_text("only in this browser")).to_have_count(0)


def test_an_old_draft_does_not_hide_newer_sent_work(work, here):
    work.open(here).add(200, 25, "h")
    wait_until(work.drafts)
    work.upload()
    editor = work.open(here)
    expect(cards(editor)).to_contain_text(["Sent", "Draft"])
    assert tops(editor) == [450]
    cards(editor).first.get_by_role("button").click()
    wait_until(lambda: work.drafts() == [])


@pytest.mark.slow
def test_an_open_editor_asks_before_it_buries_work_sent_from_elsewhere(work, here):
    editor = work.open(here)
    editor.add(200, 25, "h")
    work.upload(granularity=2)
    send(editor, "Which version do you want?")
    assert work.votes() == [(NAME, 2, "footer")]
    cards(editor).first.get_by_role("button").click()
    send(editor)
    assert work.votes() == [(NAME, 0, "header")]


def test_a_draft_of_the_first_release_opens_and_moves_to_the_server(work, here):
    editor = work.open(here)
    person = json.loads(editor.tab.locator("#editor-setup").text_content())["person"]
    draft = json.dumps({"blocks": [FOOTER], "granularity": 2, "seconds": 5, "attempt": None})
    editor.tab.evaluate("(pair) => localStorage.setItem(...pair)", [f"mob:{person}:draft:{work.capture_id}:", draft])
    editor = work.open(here)
    assert tops(editor) == [450]
    wait_until(lambda: work.drafts() == ["footer"])
    send(editor)
    assert work.votes() == [(NAME, 2, "footer")]
    wait_until(lambda: work.drafts() == [])


@pytest.mark.slow
def test_nothing_is_sent_under_another_login_and_the_blocks_wait(work, here, server):
    editor = work.open(here)
    here.clear_cookies(name="sessionid")
    server.log_in(here.new_page(), "drafters-friend")
    editor.add(200, 25, "h")
    send(editor, "Somebody else is logged in")
    expect(editor.tab.get_by_role("dialog")).to_contain_text(f"Log in as {NAME}")
    assert (work.votes(), tops(work.open(here))) == ([], [])
    tab = editor.tab
    tab.get_by_role("link", name="Log out").click()
    tab.locator("main form button").click()
    tab.fill("[name=login]", NAME)
    tab.fill("[name=password]", PASSWORD)
    tab.press("[name=password]", "Enter")
    send(editor)
    assert work.votes() == [(NAME, 0, "header")]


def test_a_revision_replaces_after_a_reload_and_in_the_same_sitting(work, here):
    work.upload(granularity=1)
    editor = work.open(here)
    set_granularity(editor, 2)
    send_and_close(opened(editor.tab, editor.tab.url))
    assert work.levels() == [2]
    set_granularity(editor, 3)
    send(editor, "This replaces what you sent at granularity 2")
    assert work.levels() == [3]


@pytest.mark.slow
def test_the_wish_to_add_a_level_is_kept_with_the_draft_and_ends_with_the_sending(work, here, elsewhere):
    work.upload(granularity=1)
    editor = work.open(here)
    set_granularity(editor, 2)
    editor.tab.get_by_label("Keep it as another level").check()
    drafts = f"captures/{work.capture_id}/drafts"
    wait_until(lambda: any(draft["addsLevel"] for draft in work.api.get(drafts).json()["drafts"]))
    editor = work.open(elsewhere)
    send_and_close(editor)
    assert work.levels() == [1, 2]
    editor.button("Reopen what you sent at granularity 1").click()
    editor.press("Control+z")
    set_granularity(editor, 3)
    send(editor)
    assert work.levels() == [1, 3]


def test_reopening_another_level_keeps_the_unsent_blocks(work, here):
    work.upload(granularity=1)
    work.upload(granularity=2)
    editor = work.open(here)
    editor.add(200, 25, "h")
    editor.button("Reopen what you sent at granularity 1").click()
    editor.add(200, 75, "n")
    wait_until(lambda: "footer nav" in work.drafts())
    expect(editor.button("Compare the versions")).to_be_visible()
    assert work.drafts() == ["footer header", "footer nav"]


@pytest.mark.slow
def test_work_whose_answer_was_lost_is_replaced_by_its_revision(work, here):
    def lose_the_answer(route):
        assert route.fetch().status == 201
        route.abort()

    editor = work.open(here)
    editor.add(200, 25, "h")
    editor.tab.route("**/api/v1/segmentations", lose_the_answer, times=1)
    send(editor, "The server cannot be reached")
    set_granularity(editor, 2)
    send(opened(editor.tab, editor.tab.url))
    assert work.levels() == [2]


@pytest.mark.parametrize("code", ["not_blind", "assisted"])
def test_work_that_is_not_counted_and_a_hidden_score_are_told_plainly(work, here, code):
    def set_aside(route):
        warnings = [{"code": code, "message": "You have <b>looked</b>."}]
        route.fulfill(status=201, json={**route.fetch().json(), "warnings": warnings})

    editor = work.open(here)
    editor.add(200, 25, "h")
    editor.tab.route("**/api/v1/segmentations/*", lambda route: route.fulfill(json={"score_hidden": True}))
    send(editor, "Hidden while the campaign collects votes")
    editor.press("Escape")
    editor.add(200, 75, "n")
    editor.tab.route("**/api/v1/segmentations", set_aside)
    send(editor, "Stored, but not counted")
    expect(editor.tab.get_by_role("alert")).to_have_text("You have <b>looked</b>.")
