"""Every page fits a phone in Spanish and French, whose words are longer than the English ones."""

import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from playwright.sync_api import sync_playwright

from pageseg.chromium import launch_options
from tests.support import full_site
from tests.support.routes import guarded_routes
from tests.support.site import pages_as

pytestmark = [pytest.mark.browser, pytest.mark.slow]

# A table of five or more columns may scroll in its frame. Only what people wrote may end in an ellipsis.
FAULTS = """(html) => {
  document.documentElement.innerHTML = html;
  for (const each of document.querySelectorAll("details:not(.menu)")) each.open = true;
  const faults = [], width = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, element = text.parentElement, range = new Range();
    if (!text.data.trim() || !element.checkVisibility()) continue;
    if (element.closest(".hidden, svg, option, textarea")) continue;
    if (element.closest(".cards strong, .cards .address, .viewer td > a, .schema")) continue;
    if (element.closest(":is(.table, .scrolls):has(tr > :nth-child(5))")) continue;
    range.selectNode(text);
    const box = range.getBoundingClientRect();
    for (let frame = element; frame; frame = frame.parentElement) {
      const style = getComputedStyle(frame), edge = frame.getBoundingClientRect();
      const sticksOut = box.right > edge.right + 1 || box.left < edge.left - 1;
      const isFrame = style.overflowX !== "visible" || style.borderRightWidth !== "0px" || frame === document.body;
      if (sticksOut && isFrame && style.display !== "inline") faults.push(text.data.trim().slice(0, 60));
      if (sticksOut && isFrame || style.position === "absolute") break;
    }
  }
  return faults;
}"""


def self_contained(html):
    """With its styles inside and no pictures to fetch, since loading a hundred pages takes minutes."""

    def styles(link):
        return f"<style>{Path(finders.find(link[1])).read_text(encoding='utf-8')}</style>"

    return re.sub(r' src="[^"]*"', "", re.sub(r'<link rel="stylesheet" href="/static/([^"]+)">', styles, html))


def pages_of(site, language):
    pages = {}
    for role, paths in (
        ("admin", [route.address(site.values) for route in guarded_routes() if not route.api_class]),
        ("contributor", ["/", "/people/contributor/", "/accounts/email/", "/accounts/password/change/"]),
        (None, ["/", "/accounts/login/", "/accounts/signup/", "/accounts/activation/"]),
    ):
        client = pages_as(site.people.get(role))
        for path in paths:
            answer = client.get(path, headers={"Accept-Language": language})
            if answer.status_code == 200 and not answer.streaming and 'class="top"' in answer.content.decode("latin-1"):
                pages[f"/{language}/{role}{path}"] = answer.text
    return pages


def test_nothing_is_cut_off_at_390_px(db):
    """The pages are fetched first, since Playwright's event loop bars the ORM."""
    site = full_site.build(public=True)
    pages = pages_of(site, "es") | pages_of(site, "fr")
    assert len(pages) > 100

    faults = {}
    with sync_playwright() as playwright, playwright.chromium.launch(**launch_options()) as browser:
        tab = browser.new_page(viewport={"width": 390, "height": 800})
        tab.set_content("<!doctype html>")
        for path, html in pages.items():
            if found := tab.evaluate(FAULTS, self_contained(html)):
                faults[path] = found
    assert faults == {}
