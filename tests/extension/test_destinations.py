"""The person chooses where a page goes, among the places that would take it."""

import uuid

import pytest

from tests.support.extension.pages import news_page
from tests.support.extension.stored import own_work
from tests.support.server import wait_until

pytestmark = [pytest.mark.browser, pytest.mark.services]
OFFERED = "[...document.querySelector('.live-destination select').options].map(({value}) => value)"


def collection_of(person, url):
    (page,) = person.api.get("pages", params={"url": url}).json()["results"]
    return person.api.get(f"collections/{page['collection']}").json()


def add_collection(admin_api, **rights):
    slug = f"c{uuid.uuid4().hex[:6]}"
    made = {"slug": slug, "public": True, "who_may_add": "anybody", "who_may_segment": "anybody", **rights}
    admin_api.post("collections", json=made).raise_for_status()
    return slug


def test_a_first_page_is_private_and_only_collections_that_take_it_are_offered(person, site, admin_api):
    closed = {add_collection(admin_api, **{right: "members"}) for right in ("who_may_add", "who_may_segment")}
    person.visit(url := site.add("/news", news_page(paragraphs=1)))
    person.open_editor(collection=None)
    assert person.in_editor(OFFERED)[:2] == ["~me", "default"]
    assert not closed & set(person.in_editor(OFFERED))
    person.pick("header", "h")
    person.review()
    person.sees("Only you and the server's admins can see it.")
    person.confirm()
    assert collection_of(person, url)["is_own"]
    person.click_toolbar().shows("In the repository, in “Your private pages”")


def test_work_that_a_collection_no_longer_takes_is_kept_and_sent_elsewhere(person, site, admin_api):
    slug = add_collection(admin_api)
    person.visit(url := site.add("/late", news_page(paragraphs=1)))
    person.open_editor(collection=None)
    person.choose(0, slug)
    person.pick("header", "h")
    person.review()
    admin_api.patch(f"collections/{slug}", json={"who_may_add": "nobody"}).raise_for_status()
    person.confirm("takes no new pages")
    person.sees("Your work is kept")
    popup = person.click_toolbar()
    popup.shows("Only you and the server's admins can see it.")
    assert own_work(person.api, url) == []
    popup.press("Send it there")
    wait_until(lambda: own_work(person.api, url))
    wait_until(lambda: "Waiting" not in popup.text())
    assert collection_of(person, url)["is_own"]


def test_a_draft_and_a_parcel_of_the_first_release_still_open(person, site):
    person.visit(url := site.add("/old", news_page(paragraphs=1)) + "?token=abc")
    server = person.api.server.url
    block = {"x": 0, "y": 0, "width": 300, "height": 100, "label": "header"}
    draft = {"blocks": [block], "granularity": 0, "seconds": 5, "attempt": None}
    person.worker.evaluate("(all) => chrome.storage.local.set(all)", {f"draft {server} {person.api.name} {url}": draft})
    page = {
        "url": site.url("/kept"),
        "title": "Kept",
        "width": 300,
        "height": 200,
        "collection": "gone",
        "category": "",
    }
    upload = {"page": page, "granularity": 0, "blocks": [block], "seconds": 5}
    parcel = {"key": "1-old", "server": server, "person": person.api.name, "upload": upload}
    keep = """async (parcel) => {
      const body = {tag: "BODY", xpath: "/HTML/BODY[1]", parent: -1, x: 0, y: 0, width: 300, height: 200};
      const layout = new Blob([JSON.stringify({version: 1, width: 300, height: 200, styles: [], nodes: [body]})]);
      await (await import("/shared/outbox.js")).keepParcel({...parcel, parts: {layout}, refusal: [{message: "No."}]});
    }"""
    person.click_toolbar().page.evaluate(keep, parcel)
    person.click_toolbar().press("Send it there")
    wait_until(lambda: own_work(person.api, site.url("/kept")))
    person.open_editor()
    person.waits_for_blocks([[0, 0, 300, 100]])
