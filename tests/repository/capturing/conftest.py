import pytest

from repository.capturing import making
from tests.support.adding import StandInBrowser
from tests.support.loopback_site import site

__all__ = ["site"]


@pytest.fixture(scope="module", autouse=True)
def _close_the_browser():
    yield
    making.browser.close()


@pytest.fixture
def stand_in(monkeypatch):
    browser = StandInBrowser()
    monkeypatch.setattr(making.browser, "capture", browser.capture)
    return browser


@pytest.fixture
def loopback_allowed(settings):
    settings.MOB_ALLOW_PRIVATE_ADDRESSES = True
