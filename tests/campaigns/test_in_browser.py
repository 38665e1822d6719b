"""A small campaign in Chromium, against a real server, from its creation to a frozen release."""

import io
import json
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import serious_faults
from tests.support.editor import EditorTab, layout_of
from tests.support.server import PASSWORD
from tests.support.site import png

pytestmark = [pytest.mark.browser, pytest.mark.slow]
PATIENCE = 90_000
TOPS = (0, 150, 300)
LAYOUT = layout_of(1000, 450, *(("SECTION", 0, top, 1000, 150) for top in TOPS))
LABELS = ("header", "article", "footer")
ROWS = [{"x": 0, "y": top, "width": 1000, "height": 150, "label": LABELS[row]} for row, top in enumerate(TOPS)]

_MAKE_PAGES = """
from pageseg.formats import layout_json
from repository.named_collections import get_or_add_collection
from tests.support.site import make_capture, png
collection = get_or_add_collection("Crowd", public=True)[0]
parts = dict(width=1000, height=450, screenshot=png(1000, 450), layout=layout_json.read({layout!r}))
for title in ("Golden", "Easy", "Hard"):
    make_capture(collection, url=f"https://crowd.example/{{title}}", title=title, **parts)
"""


def press(tab, name, role="button"):
    tab.get_by_role(role, name=name).first.click()


def see(tab, text):
    expect(tab.get_by_text(text).first).to_be_visible(timeout=PATIENCE)


def draw_and_send(tab, keys):
    """A key for each row of the page, or a space to leave it out."""
    tab.locator(".mob-toolbox").wait_for()
    editor = EditorTab(tab, 1000)
    for top, key in zip(TOPS, keys, strict=True):
        if key != " ":
            editor.add(300, top + 75, key)
    editor.press("Control+Enter")


def set_up(server, boss, tmp_path):
    """Starts the campaign with an example and a gold page, and gives the invitation."""
    server.log_in(boss, "crowd-boss")
    boss.goto(f"{server.url}/collections/crowd/campaigns/")
    press(boss, "Start a campaign", "link")
    settings = {"name": "Rows", "granularity": "0", "guidelines": "One block a row.", "people_per_page": "2"}
    for name, value in {**settings, "most_people": "2", "training_pages": "1"}.items():
        boss.fill(f"[name={name}]", value)
    press(boss, "Start it")
    invitation = boss.inner_text("#invitation")

    press(boss, "Settings", "link")
    (tmp_path / "example.png").write_bytes(png(300, 200, "teal"))
    boss.set_input_files("[name=picture]", tmp_path / "example.png")
    boss.fill("[name=caption]", "Three rows")
    press(boss, "Add the example")
    see(boss, "Three rows")

    press(boss, "Pages and review", "link")
    press(boss, "Golden", "link")
    press(boss, "Draw in the editor", "link")
    draw_and_send(boss, "haf")
    press(boss, "Use it as gold")
    see(boss, "Stop using it as gold")
    return invitation


def volunteer_in_the_editor(tab, invitation):
    tab.goto(invitation)
    press(tab, "Log in to join", "link")
    tab.fill("[name=login]", "crowd-first")
    tab.fill("[name=password]", PASSWORD)
    tab.press("[name=password]", "Enter")
    press(tab, "Join the campaign")
    see(tab, "Three rows")

    press(tab, "Next page", "link")
    see(tab, "This is a training page")
    draw_and_send(tab, "ha ")
    see(tab, "You found 2 of 3")
    assert serious_faults(tab) == []
    press(tab, "Next page", "link")
    for _ in range(2):
        see(tab, "One block a row.")
        draw_and_send(tab, "haf")
        with tab.expect_navigation():
            press(tab.get_by_role("dialog"), "Next page", "link")
    see(tab, "No page needs you now")


def volunteer_by_the_api(api, invitation):
    """As the extension does. They join the last page's lower rows."""
    campaign = api.post("campaigns/join", json={"invitation": invitation}).json()["id"]
    for blocks in (ROWS, ROWS, [ROWS[0], {**ROWS[1], "height": 300}]):
        offer = api.post(f"campaigns/{campaign}/next").json()
        assert api.get(f"captures/{offer['capture']}/best").status_code == 403
        api.post("segmentations", json={"capture": offer["capture"], "granularity": 0, "blocks": blocks})
    assert api.post(f"campaigns/{campaign}/next").status_code == 204
    return offer["capture"]


def review(boss):
    press(boss, "Rows", "link")
    press(boss, "Dashboard", "link")
    see(boss, "Pages settled: 2 of 3")
    assert serious_faults(boss) == []
    press(boss, "Disputed", "link")
    press(boss, "Hard", "link")
    middle, joined = (boss.locator(f"[name=pick][value$=' 0 150 1000 {height}']") for height in (150, 300))
    middle.check()
    joined.check()
    expect(middle).not_to_be_checked()
    expect(boss.locator(".variant.picked")).to_have_count(2)
    boss.locator(".option", has=joined).locator("select").select_option("section")
    assert serious_faults(boss) == []
    press(boss, "Approve the ticked blocks")
    see(boss, "“Hard” is approved.")


def test_a_campaign_from_its_creation_to_a_frozen_release(server, browser, tab, tmp_path):
    server.python(_MAKE_PAGES.format(layout=json.dumps(LAYOUT)))
    (boss_api,) = server.add_users("crowd-boss", role="evaluator")
    _, second = server.add_users("crowd-first", "crowd-second")
    tab.context.set_default_timeout(PATIENCE)
    tab.on("dialog", lambda dialog: dialog.accept())

    invitation = set_up(server, tab, tmp_path)
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(PATIENCE)
        volunteer_in_the_editor(context.new_page(), invitation)
    hard = volunteer_by_the_api(second, invitation)
    review(tab)

    press(tab, "Rows", "link")
    press(tab, "Dashboard", "link")
    press(tab, "Close the campaign")
    see(tab, "Reopen the campaign")
    press(tab, "Make a release", "link")
    tab.fill("[name=name]", "v1")
    press(tab, "Freeze it")
    download = tab.get_by_role("link", name="Download", exact=True).get_attribute("href")

    archive = zipfile.ZipFile(io.BytesIO(boss_api.get(server.url + download).content))
    (description,) = (json.loads(archive.read(name)) for name in archive.namelist() if name.endswith("release.json"))
    assert description["truth_sources"] == {"approved": 2, "weighted": 1}
    assert {credit["name"] for credit in description["credits"]} == {"crowd-boss", "crowd-first", "crowd-second"}
    stored = second.get(f"captures/{hard}/segmentations").json()["results"]
    (approved,) = (each["blocks"] for each in stored if each["name"] == "approved")
    assert approved == [ROWS[0], {**ROWS[1], "height": 300, "label": "section"}]
