"""From the click on the toolbar to the best segmentation, and back out again."""

import uuid

import pytest

from tests.support.extension.pages import COLOURS, KEYS, box_of_block, edge_error, news_page, painted_box
from tests.support.extension.stored import Stored, own_work
from tests.support.server import wait_until

pytestmark = pytest.mark.browser
BROWSERS = ["chromium-1", "chromium-2", "chromium-1.25", "firefox-1", "firefox-2"]


def test_blocks_reach_the_best_segmentation_and_lie_on_their_elements(person, site):
    url = site.add("/news", news_page(paragraphs=9, style="header { position: sticky; top: 0 }"))
    person.visit(url)
    popup = person.click_toolbar()
    popup.shows("This page is not in the repository yet.")
    person.open_editor()
    for tag, key in KEYS.items():
        person.pick(tag, key)
    person.review()
    assert "Public: anybody who visits" in person.editor_text()
    assert own_work(person.api, url) == []
    person.confirm()

    stored = Stored(person.api, url)
    assert stored.capture["origin"] == "extension"
    assert site.requests.count("/news") == 1
    assert stored.pixels[:, :15].min() > 100, "only the page's own pale colours are along its edge"
    best = person.api.settled_best(stored.capture["id"])
    assert {block["label"] for block in best["blocks"]} == set(COLOURS)
    for block in best["blocks"]:
        assert edge_error(box_of_block(block), painted_box(stored.pixels, COLOURS[block["label"]])) <= 1, block

    popup = person.click_toolbar()
    popup.shows("In the repository, in “Default”")
    (score,) = person.api.get(f"pages/{stored.capture['page']}/scores").json()["results"]
    popup.shows(f"0\t1\t{score['best']}\t{score['mine']}")
    popup.press("Take back")
    popup.press("Yes, take it back")
    popup.shows("This page is not in the repository yet.")
    assert person.api.get(f"captures/{stored.capture['id']}/screenshot").status_code == 404
    popup.close()


@pytest.mark.services
def test_a_members_collection_is_chosen_with_its_category_and_labels(person, site, server, admin_api):
    slug = f"closed-{uuid.uuid4().hex[:6]}"
    made = {"slug": slug, "public": False, "labels": ["header", "article"], "categories": [{"name": "Rivers"}]}
    admin_api.post("collections", json=made).raise_for_status()
    server.python(
        "from accounts.models import User; from repository.models import Collection; "
        f"Collection.objects.get(slug={slug!r}).members.add(User.objects.get(username={person.api.name!r}))"
    )
    url = site.add("/news", news_page(paragraphs=1))
    person.visit(url)
    person.open_editor()
    person.choose(0, slug)
    person.choose(1, "rivers")
    assert "Navigation" not in person.editor_text()
    person.pick("header", "h")
    person.pick("article", "a")
    person.review()
    assert f"Only the members of “{slug}”" in person.editor_text()
    person.press_button("Cancel")
    wait_until(lambda: "Share this page?" not in person.editor_text())
    assert own_work(person.api, url) == []

    person.review()
    admin_api.patch(f"collections/{slug}", json={"labels": ["header"]}).raise_for_status()
    person.confirm("Block 2 has the label “article”")
    person.press("h")
    person.send()
    (page,) = person.api.get("pages", params={"url": url}).json()["results"]
    assert (page["collection"], page["category"], page["title"]) == (slug, "rivers", "River news")
    person.choose(0, "default")
