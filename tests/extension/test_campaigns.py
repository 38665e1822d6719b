import uuid

import pytest

from tests.support.extension.pages import news_page
from tests.support.extension.stored import Stored
from tests.support.server import wait_until

pytestmark = [pytest.mark.browser, pytest.mark.services]


def test_next_page_opens_a_campaigns_page_with_its_collection_and_granularity(person, site, admin_api):
    slug, url = f"task-{uuid.uuid4().hex[:6]}", site.add("/task", news_page(paragraphs=2))
    admin_api.post("collections", json={"slug": slug}).raise_for_status()
    capture = admin_api.post("captures", json={"url": url, "collection": slug}).json()["id"]
    wait_until(lambda: admin_api.get(f"captures/{capture}").json()["status"] == "ready")
    campaign = admin_api.post("campaigns", json={"name": "Rivers", "collection": slug, "granularity": 4}).json()
    person.api.post("campaigns/join", json={"invitation": campaign["invitation_url"]}).raise_for_status()

    person.visit("about:blank")
    person.click_toolbar().press("Next page")
    wait_until(lambda: "/task" in person.address())
    person.click_toolbar().shows("This is your page in “Rivers”, at granularity 4.")
    person.open_editor()
    person.pick("article", "a")
    person.send()
    work = Stored(person.api, url).segmentation
    assert (work["capture"], work["granularity"]) == (capture, 4)
    popup = person.click_toolbar()
    popup.press("Next page")
    popup.shows("This campaign has no more pages for you.")
    popup.close()
