"""Chromium scrolls through the page for its screenshot, which takes long enough to be interrupted."""

import pytest

from tests.support.extension.pages import news_page
from tests.support.server import wait_until

pytestmark = [pytest.mark.browser, pytest.mark.services]


@pytest.fixture
def photographing(person, site):
    person.visit(site.add("/news", news_page(style="body { height: 30000px }")))
    person.open_editor()
    person.pick("header", "h")
    person.scroll_to(40)
    person.press_button("Send")
    badge = "chrome.tabs.query({active: true}).then(([tab]) => chrome.action.getBadgeText({tabId: tab.id}))"
    wait_until(lambda: person.worker.evaluate(badge).endswith("%"))
    return person


def test_escape_stops_it_and_the_work_stays(photographing):
    photographing.press("Escape")
    photographing.sees("Send")
    assert "Share this page?" not in photographing.editor_text()
    assert (len(photographing.blocks()), photographing.on_page("scrollY")) == (1, 40)


def test_another_tab_is_never_photographed(photographing):
    other = photographing.worker.evaluate("chrome.tabs.create({url: 'about:blank'})")
    photographing.sees("The screenshot needs this tab in front.")
    photographing.worker.evaluate(f"chrome.tabs.remove({other['id']})")
