"""With the server down or the login expired, work is kept and sent later, once."""

import contextlib

import pytest

from tests.support.extension.pages import news_page
from tests.support.extension.relay import Relay
from tests.support.extension.stored import Stored, own_work
from tests.support.server import wait_until

pytestmark = [pytest.mark.browser, pytest.mark.services]


@pytest.fixture
def relay(server):
    with contextlib.closing(Relay(server)) as running:
        yield running


def segment_and_keep(person, url, reason):
    person.visit(url)
    person.open_editor()
    person.pick("header", "h")
    person.review()
    person.confirm(reason)


def keep_work_while_down(person, name, relay, url):
    person.visit(url)
    person.log_in(name)
    person.open_editor()
    relay.state = "down"
    segment_and_keep(person, url, "The server cannot be reached.")


@pytest.mark.parametrize("name", ["chromium-1", "firefox-1"])
def test_work_waits_for_the_server_and_for_the_login(name, launch, relay, accounts, site):
    api, other = next(accounts), next(accounts)
    first, second = (site.add(path, news_page(paragraphs=1)) for path in ("/first", "/second"))
    with launch(name, relay) as person:
        keep_work_while_down(person, api.name, relay, first)
        assert own_work(api, first) == []
        relay.state = "deaf"
        person.click_toolbar().shows("Waiting to be sent")
        wait_until(lambda: relay.lost_answers and own_work(api, first))
        relay.state = "up"
        popup = person.click_toolbar()
        wait_until(lambda: "Your work at" in popup.text() and "Waiting" not in popup.text())
        assert relay.uploads >= 2
        assert Stored(api, first).segmentation["revision"] == 1

        for token in api.get("me/tokens").json()["results"]:
            if not api.token.endswith(token["ending"]):
                api.delete(f"me/tokens/{token['id']}")
        popup.close()
        person.visit(second)
        person.click_toolbar().shows("Your login has expired.")
        segment_and_keep(person, second, "Your login has expired.")
        person.log_in(other.name)
        person.click_toolbar().shows(f"Work waits for {api.name}")
        assert own_work(other, second) == own_work(api, second) == []
        person.log_in(api.name)
        wait_until(lambda: own_work(api, second))
        assert Stored(api, second).segmentation["revision"] == 1


def test_kept_work_outlives_the_browser_and_goes_out_by_itself(launch, relay, accounts, site, tmp_path):
    api, url = next(accounts), site.add("/news", news_page(paragraphs=1))
    with launch("chromium-1", relay, tmp_path) as person:
        keep_work_while_down(person, api.name, relay, url)
        assert person.worker.evaluate("chrome.alarms.getAll()")[0]["periodInMinutes"] == 1
    relay.state = "up"
    with launch("chromium-1", relay, tmp_path) as person:
        wait_until(lambda: own_work(api, url))
        wait_until(lambda: person.worker.evaluate("chrome.alarms.getAll()") == [])
    assert Stored(api, url).pixels.shape[1] > 1000


def test_send_now_reports_no_error_for_work_that_has_just_gone_out_by_itself(launch, relay, accounts, site):
    api, url = next(accounts), site.add("/late", news_page(paragraphs=1))
    with launch("chromium-1", relay) as person:
        keep_work_while_down(person, api.name, relay, url)
        relay.state = "deaf"
        popup = person.click_toolbar()
        popup.shows("Waiting to be sent")
        wait_until(lambda: relay.lost_answers)
        # The popup's own try holds the lock until it has failed.
        person.worker.evaluate("navigator.locks.request('outbox', () => {})")
        relay.state = "up"
        person.worker.evaluate("chrome.alarms.create('send-waiting', {when: Date.now()})")
        wait_until(lambda: person.worker.evaluate("chrome.action.getBadgeText({})") == "")
        popup.press("Send now")
        wait_until(lambda: "Your work at" in popup.text() and "Waiting" not in popup.text())
        assert "cannot be reached" not in popup.text()
    assert Stored(api, url).segmentation["revision"] == 1
