import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from pageseg.chromium import launch_options

# The default of five seconds is too short for a busy machine.
expect.set_options(timeout=60_000)

# For each fresh context, Chromium would render its address bar's popups, which takes longer than most tests.
_UNSEEN_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
_switches = []


def _lean_switches(playwright):
    """Chromium heeds only the last --disable-features, so ours repeats the one that it is started with."""
    if not _switches:
        with playwright.chromium.launch(**launch_options()) as first:
            processes = first.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
            [main] = (psutil.Process(each["id"]) for each in processes if each["type"] == "browser")
            given = [word for word in " ".join(main.cmdline()).split() if word.startswith("--disable-features=")]
        _switches.append(f"{given[-1]},{_UNSEEN_FEATURES}")
    return _switches


@pytest.fixture(scope="module")
def playwright():
    """Per module, because its event loop bars the ORM and a second Playwright from this thread while it runs."""
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="module")
def browser(playwright):
    options = launch_options()
    chromium = playwright.chromium.launch(**{**options, "args": [*options["args"], *_lean_switches(playwright)]})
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
