import pytest

from repository.capturing import capture_make
from tests.support.adding import StandInBrowser
from tests.support.loopback_site import site

__all__ = ["site"]


@pytest.fixture(scope="module", autouse=True)
def _close_the_browser():
    yield
    capture_make.browser.close()


@pytest.fixture
def stand_in(monkeypatch):
    browser = StandInBrowser()
    monkeypatch.setattr(capture_make.browser, "capture", browser.capture)
    return browser


@pytest.fixture
def loopback_allowed(settings):
    settings.MOB_ALLOW_PRIVATE_ADDRESSES = True
