"""Drafts, revisions and logins lose no work and double no vote."""

import contextlib

import pytest

from tests.support.extension.pages import news_page
from tests.support.extension.relay import Relay
from tests.support.extension.stored import own_work
from tests.support.server import wait_until

pytestmark = [pytest.mark.browser, pytest.mark.slow]
BLOCK = {"x": 0, "y": 0, "width": 300, "height": 100, "label": "header"}


def levels(api, url):
    return sorted(work["granularity"] for work in own_work(api, url))


def set_granularity(person, granularity):
    person.in_editor(
        f"""((range) => {{
              range.value = {granularity};
              for (const type of ['input', 'change']) range.dispatchEvent(new Event(type, {{bubbles: true}}));
            }})(document.querySelector('input[type=range]'))"""
    )


def start(person, url):
    person.visit(url)
    person.open_editor()
    person.pick("header", "h")


def test_a_revision_replaces_unless_the_person_keeps_the_level(person, site):
    start(person, url := site.add("/revised", news_page(paragraphs=1)))
    person.send()
    person.press("Escape")
    set_granularity(person, 2)
    person.visit(url)
    person.open_editor()
    person.send()
    person.sees("This replaces what you sent at granularity 0")
    assert levels(person.api, url) == [2]
    person.press("Escape")
    set_granularity(person, 3)
    person.in_editor("document.querySelector('.mob-keep-level input').click()")
    person.send()
    assert levels(person.api, url) == [2, 3]
    person.visit(url)
    person.open_editor()
    set_granularity(person, 4)
    person.send()
    assert levels(person.api, url) == [2, 4]


def test_a_draft_of_another_tab_stays_until_the_person_chooses(person, site):
    start(person, url := site.add("/two-tabs", news_page(paragraphs=1)))
    key = f"draft {person.api.server.url} {person.api.name} {url} other"
    draft = {"sitting": "other", "blocks": [BLOCK], "granularity": 0, "time": "2020-01-01T00:00:00Z"}
    person.worker.evaluate("(all) => chrome.storage.local.set(all)", {key: draft})
    person.visit(url)
    person.click_toolbar().press("Segment this page")
    wait_until(person.has_editor)
    person.sees("Which version do you want?")
    person.in_editor("document.querySelector('.mob-choices li:last-child button').click()")
    assert person.blocks() == [[0, 0, 300, 100]]
    count = "async (url) => (await chrome.storage.local.getKeys()).filter((k) => /^draft/.test(k) && k.includes(url))"
    wait_until(lambda: len(person.worker.evaluate(count, url)) == 1)


def test_work_sent_from_elsewhere_is_revised_too(person, site):
    url = site.add("/from-elsewhere", news_page(paragraphs=1))
    upload = {"page": {"url": url, "width": 1366, "height": 900}, "granularity": 2, "blocks": [BLOCK]}
    assert person.api.post("segmentations", json=upload).status_code == 201
    person.visit(url)
    person.open_editor()
    wait_until(lambda: person.in_editor("Boolean(document.querySelector('.mob-reopeners button'))"))
    person.pick("header", "h")
    set_granularity(person, 3)
    person.send()
    assert levels(person.api, url) == [3]


@pytest.mark.services
def test_waiting_work_is_revised_in_the_outbox_and_goes_out_under_its_own_login(launch, server, accounts, site):
    api, other, url = next(accounts), next(accounts), site.add("/waiting", news_page(paragraphs=1))
    with contextlib.closing(Relay(server)) as relay, launch("chromium-1", relay) as person:
        person.visit(url)
        person.log_in(api.name)
        start(person, url)
        person.send()
        person.press("Escape")
        relay.state = "down"
        set_granularity(person, 2)
        person.review()
        person.confirm("The server cannot be reached.")
        person.press("Escape")
        person.worker.evaluate("chrome.alarms.clearAll()")
        relay.state = "up"
        person.worker.evaluate("chrome.storage.local.remove('account')")
        person.log_in(other.name)
        set_granularity(person, 3)
        person.review()
        person.confirm(f"log in as {api.name}")
        assert (levels(api, url), levels(other, url)) == ([0], [])
        person.log_in(api.name)
        wait_until(lambda: levels(api, url) == [3])
