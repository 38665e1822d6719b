import pytest
from playwright.sync_api import expect, sync_playwright

from pageseg.chromium import launch_options

# The default of five seconds is too short for a busy machine.
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def playwright():
    """Per module, because its event loop bars the ORM and a second Playwright from this thread while it runs."""
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="module")
def browser(playwright):
    chromium = playwright.chromium.launch(**launch_options())
    yield chromium
    chromium.close()


@pytest.fixture
def tab(browser):
    """A fresh tab, 1366 px wide. An uncaught script error fails the test."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    page = context.new_page()
    errors = []
    # The oldest Playwright that MoB allows takes no built-in method.
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    context.close()
    assert errors == []
