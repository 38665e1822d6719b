"""Working through a real campaign's queue from the popup and the overlay."""

import uuid

import pytest

from tests.support.extension.pages import news_page
from tests.support.extension.stored import Stored
from tests.support.server import wait_until

pytestmark = [pytest.mark.browser, pytest.mark.services]
BROWSERS = ["chromium-1", "firefox-1"]


@pytest.fixture
def start_campaign(person, admin_api, server):
    """Gives the campaign, which the person has joined, and its captures in the queue's order."""

    def start(*urls):
        slug, captures = f"task-{uuid.uuid4().hex[:6]}", []
        admin_api.post("collections", json={"slug": slug}).raise_for_status()
        for url in urls:
            captures.append(admin_api.post("captures", json={"url": url, "collection": slug}).json()["id"])
            wait_until(lambda: admin_api.get(f"captures/{captures[-1]}").json()["status"] == "ready", 200)
        settings = {"name": "Rivers", "collection": slug, "granularity": 4, "guidelines": "Keep each story whole."}
        campaign = admin_api.post("campaigns", json=settings).json()
        person.api.post("campaigns/join", json={"invitation": campaign["invitation_url"]}).raise_for_status()
        person.visit("about:blank")
        return campaign, captures

    yield start
    server.python("from campaigns.models import Campaign; Campaign.objects.update(is_running=False)")


def arrives(person, path):
    wait_until(lambda: person.address().endswith(path), what=path)
    wait_until(lambda: person.on_page("document.readyState") == "complete")


def test_a_person_works_blind_through_a_redirected_page_and_a_changed_one(person, site, admin_api, start_campaign):
    site.add("/moved", news_page(paragraphs=1))
    first, second = site.redirect("/first", "/moved"), site.add("/second", news_page(paragraphs=1))
    _, captures = start_campaign(first, second)
    block = {"x": 0, "y": 0, "width": 900, "height": 100, "label": "header"}
    others = admin_api.post("segmentations", json={"capture": captures[0], "granularity": 4, "blocks": [block]}).json()
    admin_api.settled_best(captures[0], granularity=4)

    person.click_toolbar().press("Next page")
    arrives(person, "/moved")
    popup = person.click_toolbar()
    popup.shows("This is your page in “Rivers”, at granularity 4.")
    popup.shows("In the repository")
    assert "Global" not in popup.text()
    assert person.api.get(f"segmentations/{others['id']}").status_code in (403, 404)
    popup.press("Segment this page")
    wait_until(person.has_editor)
    person.sees("Keep each story whole.")
    person.settle_in()
    person.pick("article", "a")
    person.send()
    work = Stored(person.api, first).segmentation
    assert (work["capture"], work["granularity"]) == (captures[0], 4)
    assert "differs from the campaign's copy" not in person.editor_text()
    assert person.api.get(f"segmentations/{others['id']}").status_code == 200

    site.page("<article style='height:400px'>A new design</article>", "/second")
    person.press_button("Next page")
    arrives(person, "/second")
    person.open_editor()
    person.pick("article", "a")
    person.send()
    person.sees("differs from the campaign's copy")
    assert Stored(person.api, second).capture["id"] != captures[1]
    person.press_button("Next page")
    person.sees("This campaign has no more pages for you.")


def test_a_page_is_held_until_it_is_skipped_or_reported(person, site, server, start_campaign):
    first, second = (site.page("<p>Some text", path) for path in ("/first", "/second"))
    campaign, captures = start_campaign(first, second)
    site.page("<p>Log in", "/login")
    site.redirect("/first", "/login")

    person.click_toolbar().press("Next page")
    arrives(person, "/login")
    popup = person.click_toolbar()
    popup.shows(f"Your page is {first}. This tab shows another")
    assert popup.evaluate("document.querySelector('.campaign a').href").endswith(f"/captures/{captures[0]}/edit/")
    assert person.api.post(f"campaigns/{campaign['id']}/next").json()["capture"] == captures[0]
    popup.press("Skip this page")
    arrives(person, "/second")
    popup = person.click_toolbar()
    popup.press("Report it as broken")
    popup.submit(reason="It is empty")
    popup.shows("This campaign has no more pages for you.")
    popup.close()
    turns = f"Turn.objects.filter(campaign={campaign['id']!r}).order_by('pk').values_list('outcome', 'reason')"
    printed = server.python(f"from campaigns.models import Turn; print(list({turns}))")
    assert printed.strip() == "[('skipped', ''), ('reported', 'It is empty')]"
